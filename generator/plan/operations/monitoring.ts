import { unmatchedTableOf } from "../fact.ts";
import type { TableLock } from "../loads/locks.ts";
import { planLookup, type Lookup } from "../loads/lookup.ts";
import { sharedModule, type Content, type EmptyView, type Module } from "../module.ts";
import type { ObjectName, PhysicalTable } from "../physical.ts";
import type { DimensionPlan, FactPlan, IntakePlan, TablePlan } from "../plan.ts";
import type { Context } from "../settings.ts";
import { chunksOf } from "./chunks.ts";
import type { HeldTable } from "./held-tables.ts";

interface UnmatchedBranch {
  readonly table: FactPlan | DimensionPlan;
  readonly lookup: Lookup;
  /** Where a fact has its source keys. A dimension has them in its rows. */
  readonly unmatched: PhysicalTable | undefined;
  readonly isCaseSensitive: boolean;
}

export interface MonitoringViews {
  heldTables: { readonly heldTables: readonly HeldTable[] };
  heldRows: { readonly branches: readonly HeldTable[] };
  placeholders: { readonly branches: readonly TablePlan[] };
  unknownKeys: { readonly branches: readonly UnmatchedBranch[] };
  waitingDeliveries: { readonly branches: readonly IntakePlan[] };
  allParts: { readonly parts: readonly ObjectName[]; readonly summary: string; readonly columns: readonly string[] };
  concurrentLoads: { readonly loads: readonly { readonly name: string; readonly locks: readonly TableLock[] }[] };
  tableHealth: EmptyView;
  qualityByDay: EmptyView;
}

/** A view with a branch for each table. */
interface Union<Branch> {
  readonly name: string;
  readonly description: string;
  readonly columns: readonly string[];
  readonly branches: readonly Branch[];
  readonly contentOf: (branches: readonly Branch[]) => Content;
}

/** The most tables in one UNION. A server's parser and optimiser can run out of room on thousands. */
const branchesAView = 200;

/** In a large warehouse the view joins numbered parts, which can also be read alone. */
function unionViews<Branch>(
  context: Context,
  { name, description, columns, branches, contentOf }: Union<Branch>,
): Module[] {
  if (branches.length <= branchesAView) return [sharedModule(context, name, description, contentOf(branches))];
  const parts = chunksOf(branches, branchesAView).map((chunk, index) =>
    sharedModule(context, `${name}Part${index + 1}`, `${name} for some of the tables.`, contentOf(chunk)),
  );
  return [
    ...parts,
    sharedModule(context, name, description, {
      kind: "view",
      purpose: "allParts",
      view: { parts, summary: description, columns },
    }),
  ];
}

function unmatchedOf(table: TablePlan): UnmatchedBranch[] {
  if (table.kind !== "fact" && table.kind !== "dimension") return [];
  return table.references.flatMap((reference) => {
    const unmatched = table.kind === "fact" ? unmatchedTableOf(table, reference) : undefined;
    const isCaseSensitive = reference.source.some(({ caseSensitive }) => caseSensitive);
    const canBeUnknown = unmatched !== undefined || reference.onUnknown === "unknown";
    return canBeUnknown ? [{ table, lookup: planLookup(reference), unmatched, isCaseSensitive }] : [];
  });
}

/** The views that an operator watches, each after those that it reads. */
export function planMonitoringViews(
  context: Context,
  tables: readonly TablePlan[],
  heldTables: readonly HeldTable[],
  entries: readonly Module[] = [],
): Module[] {
  const kind = "view";
  const loads = entries.flatMap((entry) =>
    entry.purpose === "load" ? [{ name: entry.view.table.name, locks: entry.view.locks }] : [],
  );
  return [
    sharedModule(context, "HeldTables", "Every held table, with the model table whose load takes its rows.", {
      kind,
      purpose: "heldTables",
      view: { heldTables },
    }),
    ...unionViews(context, {
      name: "HeldRows",
      description: "Held rows by table, reason and age.",
      columns: ["TableName", "HeldTable", "HeldStatus", "Reason", "AgeDays", "Rows", "OldestSince"],
      branches: heldTables,
      contentOf: (branches) => ({ kind, purpose: "heldRows", view: { branches } }),
    }),
    ...unionViews(context, {
      name: "Placeholders",
      description: "Placeholder members that are still unfilled, by dimension, cause and age.",
      columns: ["TableName", "InferredBy", "AgeDays", "Members", "OldestSince"],
      branches: tables.filter((table) => table.kind === "dimension"),
      contentOf: (branches) => ({ kind, purpose: "placeholders", view: { branches } }),
    }),
    ...unionViews(context, {
      name: "UnknownKeys",
      description: "The source keys whose facts, or rows of a dimension, are still on the unknown row.",
      columns: ["TableName", "Reference", "SourceKey", "AgeDays", "Facts", "OldestSince"],
      branches: tables.flatMap(unmatchedOf),
      contentOf: (branches) => ({ kind, purpose: "unknownKeys", view: { branches } }),
    }),
    ...unionViews(context, {
      name: "WaitingDeliveries",
      description: "The deliveries that wait in staging.",
      columns: ["TableName", "StagedFrom", "StagedUntil", "Rows", "MemberRows", "EndedBy", "AsOf", "Problem"],
      branches: tables.filter(({ load }) => load),
      contentOf: (loaded) => ({
        kind,
        purpose: "waitingDeliveries",
        view: { branches: loaded.flatMap(({ intakes }) => intakes) },
      }),
    }),
    sharedModule(context, "ConcurrentLoads", "Each pair of loads, and whether they can run side by side.", {
      kind,
      purpose: "concurrentLoads",
      view: { loads },
    }),
    sharedModule(context, "TableHealth", "Each table's last load, failures and held rows.", {
      kind,
      purpose: "tableHealth",
      view: {},
    }),
    sharedModule(
      context,
      "QualityByDay",
      "Each table's loads, held rows, events and lowest quality score, day by day.",
      { kind, purpose: "qualityByDay", view: {} },
    ),
  ];
}
