import { distinct } from "../columns.ts";
import { unmatchedTableOf } from "../fact.ts";
import { isParent } from "../hierarchy.ts";
import type { Holder } from "../holders.ts";
import { mergesOf } from "../member-tables.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type {
  BridgePlan,
  DimensionPlan,
  FactPlan,
  Field,
  GroupReferencePlan,
  HistoryBridgePlan,
  ReferencePlan,
  TablePlan,
} from "../plan.ts";
import type { TableUse } from "./locks.ts";
import { keptGroupKeysOf, keptGroupsOf, keptVersionsOf } from "../undo/moves.ts";
import { planLookup, planOutriggerLookup, type Lookup } from "./lookup.ts";
import { planStep, type StepView } from "./step.ts";

/** A fact's reference that points at a version, or that may be on the unknown row. */
interface FactFollower {
  readonly stem: string;
  readonly fact: FactPlan;
  readonly lookup: Lookup;
  /** The source keys to look up again. A reference with identifiers has a procedure of its own for that. */
  readonly unmatched: PhysicalTable | undefined;
}

/** The stored members of a fact's bridge. */
interface GroupFollower {
  readonly fact: FactPlan;
  readonly reference: GroupReferencePlan;
  readonly member: ReferencePlan;
  readonly canBeUnknown: boolean;
}

/** What must follow when a dimension's members change, or a calendar grows. */
export interface Followers {
  readonly facts: readonly FactFollower[];
  readonly outriggers: readonly { readonly dimension: DimensionPlan; readonly lookup: Lookup }[];
  readonly groups: readonly GroupFollower[];
  /** Bridges with history, each with the source keys under which its log names the dimension. */
  readonly histories: readonly {
    readonly bridge: HistoryBridgePlan;
    readonly sources: readonly (readonly Field[])[];
  }[];
  /** Bridges on facts, whose groups may hold a version that is removed. */
  readonly bridges: readonly {
    readonly stem: string;
    readonly bridge: BridgePlan;
    readonly groupKey: PhysicalColumn;
  }[];
  /** The tables to lock. */
  readonly uses: TableUse;
  readonly writes: readonly PhysicalTable[];
}

export interface FollowView extends StepView {
  readonly table: DimensionPlan;
  readonly followers: Followers;
  readonly removesVersions: boolean;
  /** Whether a step finds rows by the keys of the changed members, and must take their old keys too. */
  readonly listsKeys: boolean;
}

type Referrer = Exclude<Holder, { kind: "self" }>;

/** A key moves when its member gets another version, arrives after the row that names it, or is merged. */
function canMove(holder: Referrer): boolean {
  const { target, onUnknown } = holder.reference;
  if (target.hasHistory || isParent(holder.reference)) return true;
  if (holder.kind === "fact") return unmatchedTableOf(holder.table, holder.reference) !== undefined;
  return (onUnknown === "unknown" || mergesOf(target) !== undefined) && holder.kind !== "bridge";
}

const writtenFor = (holder: Referrer): TablePlan[] =>
  holder.kind === "groupMember" ? [holder.table, holder.through.bridge] : [holder.table];

/** The holders that a dimension's load, or a calendar's fill, must keep right. */
export function planFollowers(holders: readonly Holder[]): Followers {
  const moving = holders.filter((holder): holder is Referrer => holder.kind !== "self" && canMove(holder));
  const ofKind = <Kind extends Referrer["kind"]>(kind: Kind): Extract<Referrer, { kind: Kind }>[] =>
    moving.filter((holder): holder is Extract<Referrer, { kind: Kind }> => holder.kind === kind);
  const ends = ofKind("historyBridge");
  return {
    facts: ofKind("fact").map(({ table, reference }) => ({
      stem: stemOf(table.name + reference.name),
      fact: table,
      lookup: planLookup(reference),
      unmatched: reference.identifiers.length > 0 ? undefined : unmatchedTableOf(table, reference),
    })),
    outriggers: ofKind("outrigger").map(({ table, reference }) => ({
      dimension: table,
      lookup: planOutriggerLookup(reference, table.hasHistory),
    })),
    groups: ofKind("groupMember").map(({ table, reference, through }) => ({
      fact: table,
      reference: through,
      member: reference,
      canBeUnknown: reference.onUnknown === "unknown",
    })),
    histories: distinct(ends.map(({ table }) => table)).map((bridge) => ({
      bridge,
      sources: ends.filter(({ table }) => table === bridge).map(({ reference }) => reference.source),
    })),
    bridges: ofKind("bridge").map(({ table }) => ({
      stem: stemOf(table.name),
      bridge: table,
      groupKey: table.groupKey,
    })),
    uses: {
      written: moving.flatMap(writtenFor),
      read: ends.flatMap(({ table }) => [table.owner.target, table.member.target]),
    },
    writes: moving.map(({ table }) => table.main),
  };
}

/** Whether an undo needs something of what the followers had before they moved. */
const keepsMoves = ({ facts, groups, bridges }: Followers): boolean =>
  facts.some(({ fact, lookup }) => keptVersionsOf(fact, lookup)) ||
  groups.some(({ fact, reference }) => keptGroupKeysOf(fact, reference)) ||
  bridges.some(({ bridge }) => keptGroupsOf(bridge));

/** The procedure that moves a dimension's followers, if it has a step to take. A fact that took the current version moves only when that is removed. */
export function planFollow(
  table: DimensionPlan,
  followers: Followers,
  removesVersions: boolean,
): FollowView | undefined {
  const { facts, outriggers, groups, histories, bridges } = followers;
  const movesFacts = facts.some(
    ({ lookup, unmatched }) => lookup.version === "at" || unmatched !== undefined || removesVersions,
  );
  const movesOthers =
    outriggers.length + groups.length + histories.length > 0 || (removesVersions && bridges.length > 0);
  if (!movesFacts && !movesOthers) return undefined;
  const listsKeys =
    table.merges !== undefined &&
    (outriggers.length + histories.length > 0 || groups.some(({ canBeUnknown }) => canBeUnknown));
  const description = `Keeps the rows that refer to ${table.name} on the right member and version.`;
  const procedure = planStep(
    table.load.procedure,
    "Follow",
    description,
    [keepsMoves(followers) && "LoadRunId"],
    [(movesFacts || groups.length > 0) && "FactsRekeyed"],
  );
  return { procedure, stem: stemOf(table.name), table, followers, removesVersions, listsKeys };
}
