import { distinct } from "../columns.ts";
import type { Holder } from "../holders.ts";
import { planFollow, planFollowers, type Followers } from "../loads/followers.ts";
import { planLookup, type Lookup } from "../loads/lookup.ts";
import { planIdentify } from "../loads/matching.ts";
import type { Written } from "../loads/printed.ts";
import type { Step } from "../loads/step.ts";
import type { Merges } from "../member-tables.ts";
import { tableModule, type Module } from "../module.ts";
import { stemOf } from "../names.ts";
import type { ObjectName, PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { BridgePlan, DimensionPlan, FactPlan, Field, HistoryBridgePlan, TablePlan } from "../plan.ts";
import { clearNameOf } from "./erase.ts";
import type { Planner, Repairs } from "./index.ts";
import { commandModule, keyParameters, planMemberCommand, type MemberCommand } from "./member-command.ts";

export interface SurvivorsView {
  readonly table: DimensionPlan;
  readonly merges: Merges;
  /** What a lookup reads of a version, besides its natural key. */
  readonly columns: readonly PhysicalColumn[];
}

export interface MergeView extends MemberCommand {
  readonly stem: string;
  readonly merges: Merges;
  readonly from: readonly Written<Field>[];
  readonly into: readonly Written<Field>[];
  /** The tables in which a renumbered member takes its new key. */
  readonly renumbered: readonly PhysicalTable[];
  /** Those of them that may have a row of the new key already. */
  readonly notes: readonly PhysicalTable[];
  readonly hasKeyMap: boolean;
  readonly facts: readonly { readonly fact: FactPlan; readonly lookup: Lookup }[];
  readonly groups: Followers["groups"];
  readonly bridges: readonly { readonly stem: string; readonly bridge: BridgePlan }[];
  /** The bridges that it owns. */
  readonly owned: readonly HistoryBridgePlan[];
  readonly follow: Step | undefined;
  readonly rematches: readonly Step[];
  /** Erases both members when one of them is erased. */
  readonly clear: ObjectName | undefined;
}

function planMerge(table: DimensionPlan, merges: Merges, holders: readonly Holder[]): Repairs {
  const [from, into] = [keyParameters(table, "From"), keyParameters(table, "Into")];
  const summary = `Merges one member of ${table.name} into another, or gives it a new natural key.`;
  const command = planMemberCommand("Merge", table, [...from, ...into], summary);
  const followers = planFollowers(holders);
  const hasKeyMap = table.keySource === "keyMap";
  const notes = distinct([table.load.lastDelivery, table.load.lastOrder]);
  const view: MergeView = {
    ...command,
    stem: stemOf(table.name),
    merges,
    from,
    into,
    renumbered: distinct([table.main, table.lookup, table.changeLog, ...notes]),
    notes,
    hasKeyMap,
    facts: holders.flatMap((holder) =>
      holder.kind === "fact" ? { fact: holder.table, lookup: planLookup(holder.reference) } : [],
    ),
    groups: followers.groups,
    bridges: holders.flatMap((holder) =>
      holder.kind === "bridge" ? { stem: stemOf(holder.table.name), bridge: holder.table } : [],
    ),
    owned: followers.histories.flatMap(({ bridge }) => (bridge.owner.target === table ? bridge : [])),
    follow: planFollow(table, followers, false)?.procedure,
    rematches: planIdentify(table, followers)?.rematches ?? [],
    clear: table.erased && clearNameOf(table),
  };
  const description = `Does the work of ${command.entry.name}, which alone calls it.`;
  return {
    inner: [tableModule(table, command.write, description, { kind: "procedure", purpose: "merge", view })],
    entries: [commandModule(command)],
  };
}

const merging = (tables: readonly TablePlan[]): [DimensionPlan, Merges][] =>
  tables.flatMap((table) => (table.kind === "dimension" && table.merges ? [[table, table.merges]] : []));

export const planMergeCommands: Planner = (_context, tables, holdersOf) => {
  const all = merging(tables).map(([table, merges]) => planMerge(table, merges, holdersOf(table)));
  return { inner: all.flatMap(({ inner }) => inner), entries: all.flatMap(({ entries }) => entries) };
};

/** The views through which a lookup of a merged member finds its survivor. */
export function planSurvivorViews(tables: readonly TablePlan[]): Module[] {
  return merging(tables).flatMap(([table, merges]) => {
    const others = ["Key", "ValidFrom", "ValidTo", "IsCurrent", "IsInferred"];
    const columns = table.lookup.columns.filter(({ id }) => id.role === "system" && others.includes(id.of));
    const view = { table, merges, columns };
    return distinct([
      tableModule(table, merges.members, `The versions of ${table.name} that each natural key stands for.`, {
        kind: "view",
        purpose: "survivors",
        view,
      }),
      table.identifierTable &&
        tableModule(table, merges.identifiers, `The other identifiers of ${table.name}, each with its survivor.`, {
          kind: "view",
          purpose: "survivorIdentifiers",
          view,
        }),
    ]);
  });
}
