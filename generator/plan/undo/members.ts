import { currentOf, previousOf } from "../change-types.ts";
import { distinct } from "../columns.ts";
import { unmatchedTableOf } from "../fact.ts";
import { isParent } from "../hierarchy.ts";
import type { Holder, HoldersOf } from "../holders.ts";
import { planFollow, planFollowers } from "../loads/followers.ts";
import { planParentSteps, type ParentSteps } from "../loads/hierarchy-load.ts";
import { planOutriggerLookup, type Lookup } from "../loads/lookup.ts";
import { planIdentify } from "../loads/matching.ts";
import { fromLiteral, systemColumns, type Written } from "../loads/printed.ts";
import { countsOf, stepModule, type Step, type StepView } from "../loads/step.ts";
import type { Module } from "../module.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { DimensionPlan, FactPlan, GroupReferencePlan, ReferencePlan } from "../plan.ts";
import type { CountName } from "../system-tables.ts";
import { planGroupUsers, type GroupUsers } from "./groups.ts";
import { planHoldBackCall, type HoldBackCall } from "./hold-back.ts";
import { repairStep } from "./steps.ts";

/** `etl.Repair<Dimension>_Resettle`. */
export interface ResettleView extends StepView {
  readonly table: DimensionPlan;
  readonly counts: readonly CountName[];
  /** What makes a row a placeholder. */
  readonly emptied: readonly Written[];
  readonly hasKeyMap: boolean;
  readonly mapState: readonly PhysicalColumn[];
  readonly parent: ParentSteps | undefined;
  readonly lookups: readonly Lookup[];
  readonly identify: Step | undefined;
  readonly follow: Step | undefined;
  readonly removesVersions: boolean;
  readonly vacate: Step | undefined;
  readonly holdBacks: readonly HoldBackCall[];
}

/** `etl.Repair<Dimension>_Vacate`. What has no list here stays on a placeholder. */
export interface VacateView extends StepView {
  readonly table: DimensionPlan;
  readonly unknownKeys: readonly Written[];
  readonly facts: readonly {
    readonly fact: FactPlan;
    readonly reference: ReferencePlan;
    readonly unmatched: PhysicalTable | undefined;
  }[];
  readonly outriggers: readonly { readonly dimension: DimensionPlan; readonly reference: ReferencePlan }[];
  readonly groups: readonly { readonly fact: FactPlan; readonly reference: GroupReferencePlan }[];
  readonly bridges: readonly GroupUsers[];
  readonly holdBacks: readonly HoldBackCall[];
}

/** `etl.Repair<Dimension>_DropUnused`. */
export interface DropUnusedView extends StepView {
  readonly table: DimensionPlan;
  readonly rowTables: readonly PhysicalTable[];
  /** The places that need a member: by its surrogate key, or by its natural key, to rebuild rows from. */
  readonly places: readonly {
    readonly table: PhysicalTable;
    readonly columns: readonly PhysicalColumn[];
    readonly equal: readonly PhysicalColumn[];
  }[];
}

/** The tables that have a row for each of a dimension's rows. */
export const rowTablesOf = ({ tables }: DimensionPlan): PhysicalTable[] =>
  tables.filter(({ role }) => role === "main" || role === "keyMap");

export const resettleStep = ({ load, name }: DimensionPlan): Step =>
  repairStep(load, "Resettle", `Takes rows of ${name} away, closes the gaps, and moves whatever referred to them.`);

export const dropUnusedStep = ({ load, name }: DimensionPlan): Step =>
  repairStep(load, "DropUnused", `Deletes the placeholders of ${name} that a repair has left, and nothing needs.`);

function planVacate(table: DimensionPlan, holdersOf: HoldersOf): VacateView | undefined {
  const holders = holdersOf(table);
  const leaving = holders.filter((holder) => holder.kind !== "self" && holder.reference.onUnknown === "unknown");
  const ofKind = <Kind extends Holder["kind"]>(
    some: readonly Holder[],
    kind: Kind,
  ): Extract<Holder, { kind: Kind }>[] =>
    some.filter((holder): holder is Extract<Holder, { kind: Kind }> => holder.kind === kind);
  const holdBacks = distinct(
    [...ofKind(holders, "fact"), ...ofKind(holders, "groupMember")].map((holder) => holder.table),
  ).map((fact) => planHoldBackCall(fact, table));
  const emptied = ofKind(holders, "bridge").filter(({ reference }) =>
    ["unknown", "hold"].includes(reference.onUnknown),
  );
  const lists = {
    unknownKeys: table.references.map(({ key, target }) => fromLiteral(key, target.unknownKey)),
    facts: ofKind(leaving, "fact").map(({ table: fact, reference }) => ({
      fact,
      reference,
      unmatched: unmatchedTableOf(fact, reference),
    })),
    outriggers: ofKind(leaving, "outrigger").map(({ table: dimension, reference }) => ({ dimension, reference })),
    groups: ofKind(leaving, "groupMember").map(({ table: fact, through: reference }) => ({ fact, reference })),
    bridges: emptied.map((holder) => planGroupUsers(holder.table, holdersOf)),
    holdBacks: distinct(holdBacks),
  };
  if (Object.values(lists).every((list) => list.length === 0)) return undefined;
  const description = `Treats the rows that refer to a member of ${table.name} that has gone as their onUnknown says.`;
  return { ...lists, procedure: repairStep(table.load, "Vacate", description), stem: stemOf(table.name), table };
}

/** The procedures that take a dimension's rows away, callees first. */
export function resettleModules(table: DimensionPlan, holdersOf: HoldersOf): Module[] {
  const { main, hasHistory, load } = table;
  const followers = planFollowers(holdersOf(table));
  const identify = planIdentify(table, followers)?.procedure;
  const loadFollow = planFollow(table, followers, hasHistory);
  // Without source time a load never removes a version, so its own procedure would not move the facts of one.
  const ownFollow =
    loadFollow && hasHistory && !load.changedAt
      ? {
          ...loadFollow,
          procedure: {
            ...repairStep(load, "FollowUndo", loadFollow.procedure.description),
            parameters: loadFollow.procedure.parameters,
          },
        }
      : undefined;
  const follow = (ownFollow ?? loadFollow)?.procedure;
  const vacate = planVacate(table, holdersOf);
  const view: ResettleView = {
    procedure: resettleStep(table),
    stem: stemOf(table.name),
    table,
    counts: distinct([table.hierarchy && "MembersInferred", ...countsOf(identify, follow)]),
    parent: planParentSteps(table),
    emptied: [
      ...table.attributes.flatMap((field) => {
        const [current, previous] = [currentOf(field), previousOf(field)];
        return distinct([
          fromLiteral(field, field.placeholder),
          current && fromLiteral(current, field.placeholder),
          previous && fromLiteral(previous, null),
        ]);
      }),
      ...systemColumns(main, "IsDeleted").map((column) => fromLiteral(column, false)),
      ...systemColumns(main, "IsInferred").map((column) => fromLiteral(column, true)),
    ],
    hasKeyMap: table.keySource === "keyMap",
    mapState: systemColumns(main, "ValidTo", "IsCurrent", "IsInferred"),
    lookups: table.references.map((reference) => planOutriggerLookup(reference, hasHistory)),
    identify,
    follow,
    removesVersions: hasHistory,
    vacate: vacate?.procedure,
    holdBacks: vacate?.holdBacks ?? [],
  };
  return distinct([
    ownFollow && stepModule(table, { kind: "procedure", purpose: "follow", view: ownFollow }),
    vacate && stepModule(table, { kind: "procedure", purpose: "vacate", view: vacate }),
    stepModule(table, { kind: "procedure", purpose: "resettle", view }),
  ]);
}

/** The tables from which rows are rebuilt without inferring their members again. A fact's image infers them, as does a child. */
function isRebuiltFrom(holder: Holder, { role }: PhysicalTable): boolean {
  const { kind } = holder;
  if (kind === "outrigger" && isParent(holder.reference)) return false;
  return ["changeLog", "undo:changeLog", "undo:members"].includes(role) || (role === "undo:main" && kind !== "fact");
}

export function dropUnusedModule(table: DimensionPlan, holdersOf: HoldersOf): Module {
  const places = holdersOf(table).flatMap((holder): DropUnusedView["places"] => {
    if (holder.kind === "self") {
      const survivors = table.merges?.table;
      return survivors
        ? [{ table: survivors, columns: systemColumns(survivors, "_MemberKey"), equal: [table.key] }]
        : [];
    }
    const { key, source, onUnknown } = holder.reference;
    const named = holder.places
      .filter((place) => onUnknown !== "unknown" && isRebuiltFrom(holder, place.table))
      .filter(({ values }) => source.every((part) => values.some(({ name }) => name === part.name)))
      .map((place) => ({ table: place.table, columns: source, equal: table.naturalKey }));
    if (holder.kind === "groupMember") return named;
    return [{ table: holder.table.main, columns: [key], equal: [table.key] }, ...named];
  });
  const view = {
    procedure: dropUnusedStep(table),
    stem: stemOf(table.name),
    table,
    rowTables: rowTablesOf(table),
    places,
  };
  return stepModule(table, { kind: "procedure", purpose: "dropUnused", view });
}
