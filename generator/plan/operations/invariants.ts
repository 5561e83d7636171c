import { distinct } from "../columns.ts";
import type { FactKey } from "../fact-keys.ts";
import { specialKeysOf } from "../hierarchy.ts";
import { planLogCheck, type LogCheck } from "../loads/log-check.ts";
import { planOutriggerLookup } from "../loads/lookup.ts";
import { sharedModule, type Module } from "../module.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type {
  BridgePlan,
  DimensionPlan,
  FactPlan,
  GroupReferencePlan,
  HistoryBridgePlan,
  ReferencePlan,
  TablePlan,
} from "../plan.ts";
import type { Context } from "../settings.ts";
import { chunksOf } from "./chunks.ts";

/** The queries in `templates/operations/checks`, each with what it needs beyond its table. */
type Query =
  | { readonly kind: "current" | "gaps" | "key-map" | "audit" }
  | ({ readonly kind: "orphans" } & FactKey)
  | { readonly kind: "unlogged"; readonly logCheck: LogCheck }
  | { readonly kind: "outrigger" | "version"; readonly reference: ReferencePlan }
  | {
      readonly kind: "hierarchy";
      readonly reference: ReferencePlan;
      readonly bridge: PhysicalTable;
      readonly specialKeys: string;
    }
  | { readonly kind: "member-version"; readonly reference: GroupReferencePlan; readonly groupKey: PhysicalColumn }
  | { readonly kind: "group-total"; readonly groupKey: PhysicalColumn; readonly isWeight: boolean }
  | { readonly kind: "running-total"; readonly owner: ReferencePlan; readonly isWeight: boolean }
  | { readonly kind: "span"; readonly owner: ReferencePlan; readonly reference: ReferencePlan };

/** A built-in row of `etl.QualityCheck`. */
type Invariant = Query & { readonly table: TablePlan; readonly name: string };

export interface QualityChecksView {
  readonly stem: string;
  readonly chunks: readonly (readonly Invariant[])[];
}

const versionCheck = ({ name }: ReferencePlan): string => `${name} on the right version`;

/** No foreign key guards `AuditKey`. */
const auditCheck = (table: TablePlan): Invariant => ({ table, name: "Audit rows exist", kind: "audit" });

/** Without history, the unique index on the natural key already allows one row a member. */
function dimensionInvariants(table: DimensionPlan): Invariant[] {
  const logCheck = planLogCheck(table);
  return distinct<Invariant>([
    table.hasHistory && { table, name: "One current row", kind: "current" },
    table.hasHistory && { table, name: "No gaps or overlaps", kind: "gaps" },
    table.keySource === "keyMap" && { table, name: "Key map agrees", kind: "key-map" },
    logCheck && { table, name: "Members are in the change log", kind: "unlogged", logCheck },
    table.hierarchy && {
      table,
      name: "Members are in the hierarchy",
      kind: "hierarchy",
      reference: table.hierarchy.parent,
      bridge: table.hierarchy.today,
      specialKeys: specialKeysOf(table),
    },
    auditCheck(table),
    ...table.references
      .filter(({ target }) => target.hasHistory)
      .map((reference): Invariant => ({
        table,
        name: versionCheck(reference),
        kind: "outrigger",
        reference: planOutriggerLookup(reference, table.hasHistory),
      })),
  ]);
}

function bridgeInvariants(table: BridgePlan): Invariant[] {
  const { groupKey } = table;
  return [
    { table, name: "Weights add up to 1", kind: "group-total", groupKey, isWeight: true },
    { table, name: "One primary member", kind: "group-total", groupKey, isWeight: false },
  ];
}

function historyBridgeInvariants(table: HistoryBridgePlan): Invariant[] {
  const { owner, member } = table;
  return [
    { table, name: "Weights add up to 1 at every instant", kind: "running-total", owner, isWeight: true },
    { table, name: "One primary member at every instant", kind: "running-total", owner, isWeight: false },
    ...[owner, member]
      .filter(({ target }) => target.hasHistory)
      .map((reference): Invariant => ({ table, name: versionCheck(reference), kind: "span", reference, owner })),
  ];
}

/** A reference to "the current version" has no time to check. */
function factInvariants(table: FactPlan): Invariant[] {
  return [
    auditCheck(table),
    ...table.unguardedKeys.map((key): Invariant => ({
      ...key,
      table,
      name: `${key.name} has no orphans`,
      kind: "orphans",
    })),
    ...table.references
      .filter(({ at }) => at.length > 0)
      .map((reference): Invariant => ({ table, name: versionCheck(reference), kind: "version", reference })),
    ...table.groupReferences
      .filter(({ at }) => at.length > 0)
      .map((reference): Invariant => ({
        table,
        name: `${reference.name} members on the right version`,
        kind: "member-version",
        reference,
        groupKey: reference.bridge.groupKey,
      })),
  ];
}

function invariantsOf(table: TablePlan): Invariant[] {
  switch (table.kind) {
    case "calendar":
      return [];
    case "dimension":
      return dimensionInvariants(table);
    case "junk":
      return [auditCheck(table)];
    case "bridge":
      return bridgeInvariants(table);
    case "historyBridge":
      return historyBridgeInvariants(table);
    case "fact":
      return factInvariants(table);
  }
}

/** The seed that brings the built-in checks up to date. */
export function planInvariants(context: Context, tables: readonly TablePlan[]): Module {
  const view = { stem: "Seed", chunks: chunksOf(tables.flatMap(invariantsOf), 100) };
  return sharedModule(context, "Quality checks", "The model's invariants.", {
    kind: "seed",
    purpose: "qualityChecks",
    view,
  });
}
