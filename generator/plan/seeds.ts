import { familyOf, type Value } from "../model/sql-type.ts";
import { emptyGroupKey } from "./bridge.ts";
import { distinct, endOfTime, fits, standIn, startOfTime } from "./columns.ts";
import { specialKeysOf, type HierarchyPlan } from "./hierarchy.ts";
import type { IntakeOptions } from "./intake.ts";
import type { Condition } from "./loads/conditions.ts";
import { planLookup } from "./loads/lookup.ts";
import {
  planFactIdentifiersView,
  planMemberIdentifiersView,
  type FactIdentifiersView,
  type MemberIdentifiersView,
} from "./loads/matching.ts";
import { fromLiteral, type Written } from "./loads/printed.ts";
import { sharedModule, tableModule, type Content, type EmptyView, type Module } from "./module.ts";
import { stemOf } from "./names.ts";
import { chunksOf } from "./operations/chunks.ts";
import type { ObjectName, PhysicalColumn, PhysicalTable } from "./physical.ts";
import type { BridgePlan, CalendarPlan, DimensionPlan, JunkPlan, SpecialRowPlan, TablePlan } from "./plan.ts";
import type { Context } from "./settings.ts";

interface SpecialRowView {
  readonly key: number;
  /** Every column, and those that a deployment may change. */
  readonly columns: readonly Written[];
  readonly values: readonly Written[];
}

interface FormatView {
  readonly screen: string;
  readonly name: string;
  readonly mask: string;
  readonly source: string | undefined;
  readonly isRetired: boolean;
}

interface ConditionsView extends Readonly<Record<"columns" | "key" | "values", readonly PhysicalColumn[]>> {
  readonly stem: string;
  readonly chunks: readonly (readonly { readonly table: TablePlan; readonly condition: Condition }[])[];
  readonly catalog: PhysicalTable;
}

export interface SeedViews {
  auditRows: EmptyView;
  specialRows: {
    readonly table: DimensionPlan | CalendarPlan | JunkPlan;
    readonly rows: readonly SpecialRowView[];
    readonly hasIdentity: boolean;
    /** The procedure that adds a calendar's days. */
    readonly fill: ObjectName | undefined;
  };
  identifiers: MemberIdentifiersView;
  hierarchy: {
    readonly stem: string;
    readonly table: DimensionPlan;
    readonly hierarchy: HierarchyPlan;
    readonly specialKeys: string;
  };
  factIdentifiers: FactIdentifiersView;
  emptyGroup: { readonly table: BridgePlan; readonly groupKey: PhysicalColumn; readonly emptyGroupKey: number };
  conditions: ConditionsView;
  formats: { readonly table: TablePlan; readonly formats: readonly FormatView[] };
}

/** The audit row of rows that a deployment wrote. */
const deploymentAuditKey = -1;

function specialValue(
  table: DimensionPlan | CalendarPlan | JunkPlan,
  row: SpecialRowPlan,
  index: number,
  column: PhysicalColumn,
): Value | null {
  const { role, of } = column.id;
  if (column.name === table.key.name) return row.key;
  if (table.naturalKey.some(({ name }) => name === column.name) || role === "previous" || role === "source")
    return null;
  const given = table.kind === "junk" ? undefined : table.options.specialRows?.[row.name]?.values?.[of];
  if (given !== undefined) return given;
  const reference =
    table.kind === "dimension" && role === "key" ? table.references.find(({ name }) => name === of) : undefined;
  if (reference) return row.key === table.unknownKey ? reference.target.unknownKey : reference.target.notApplicableKey;
  const fixed: Record<string, Value> = {
    ValidFrom: startOfTime,
    ValidTo: endOfTime,
    IsCurrent: true,
    AuditKey: deploymentAuditKey,
    SortOrder: 100_000_000 + index,
  };
  if (role === "system" && !column.id.part && of in fixed) return fixed[of] as Value;
  return familyOf(column.type) === "text" && fits(row.label, column.type) ? row.label : standIn(column, row.label);
}

function specialRowsOf(table: DimensionPlan | CalendarPlan | JunkPlan): SpecialRowView[] {
  return table.specialRows.map((row, index) => {
    const columns = table.main.columns.map((column) => fromLiteral(column, specialValue(table, row, index, column)));
    return { key: row.key, columns, values: columns.slice(1 + table.naturalKey.length) };
  });
}

function formatsOf(table: TablePlan): FormatView[] {
  return Object.entries((table.options as IntakeOptions).screens ?? {}).flatMap(([screen, declared]) =>
    Object.entries(declared.check === "format" ? declared.formats : {}).map(([name, { mask, source, active }]) => ({
      screen,
      name,
      mask,
      source,
      isRetired: active === false,
    })),
  );
}

/** One seed for the conditions of all loads, since each seed costs a deployment a temp table. */
export function planConditionsSeed(
  context: Context,
  loads: readonly { readonly table: TablePlan; readonly conditions: readonly Condition[] }[],
): Module[] {
  const rows = loads.flatMap(({ table, conditions }) => conditions.map((condition) => ({ table, condition })));
  if (rows.length === 0) return [];
  const catalog = context.system.condition;
  const { columns } = catalog;
  const [key, values] = [columns.slice(0, 2), columns.slice(2)];
  const view = { stem: "Seed", chunks: chunksOf(rows, 1000), catalog, columns, key, values };
  return [
    sharedModule(context, "Conditions", "What the loads can find.", { kind: "seed", purpose: "conditions", view }),
  ];
}

/** The rows that a table needs before its first load. Every deployment writes them again, and deletes none. */
export function planSeeds(table: TablePlan, fill: ObjectName | undefined): Module[] {
  const kind = "seed";
  const seed = (suffix: string, content: Content): Module =>
    tableModule(table, { schema: table.main.schema, name: `${table.name} ${suffix}` }, undefined, content);
  const formats = formatsOf(table);
  return distinct([
    "specialRows" in table &&
      seed("special rows", {
        kind,
        purpose: "specialRows",
        view: { table, rows: specialRowsOf(table), hasIdentity: table.key.identity !== undefined, fill },
      }),
    table.kind === "dimension" &&
      table.identifierTable &&
      seed("identifiers", { kind, purpose: "identifiers", view: planMemberIdentifiersView(table) }),
    table.kind === "dimension" &&
      table.hierarchy &&
      seed("hierarchy", {
        kind,
        purpose: "hierarchy",
        view: { stem: stemOf(table.name), table, hierarchy: table.hierarchy, specialKeys: specialKeysOf(table) },
      }),
    ...table.references.map(
      (reference) =>
        table.kind === "fact" &&
        reference.identifiers.length > 0 &&
        seed(`${reference.name} identifiers`, {
          kind,
          purpose: "factIdentifiers",
          view: planFactIdentifiersView(table, planLookup(reference)),
        }),
    ),
    table.kind === "bridge" &&
      seed("empty group", { kind, purpose: "emptyGroup", view: { table, groupKey: table.groupKey, emptyGroupKey } }),
    formats.length > 0 && seed("formats", { kind, purpose: "formats", view: { table, formats } }),
  ]);
}
