import type { HoldersOf } from "./holders.ts";
import { distinct } from "./columns.ts";
import { planDimensionViews } from "./dimension-views.ts";
import { journalTable } from "./journal.ts";
import { planCalendarFill } from "./loads/calendar-fill.ts";
import { planDimensionLoad } from "./loads/dimension-load.ts";
import { planFactLoad } from "./loads/fact-load.ts";
import { planFollowers } from "./loads/followers.ts";
import { planHistoryBridgeLoad } from "./loads/history-bridge-load.ts";
import type { LoadModules } from "./loads/load.ts";
import { sharedModule, type Module } from "./module.ts";
import { planDeliveries } from "./operations/deliveries.ts";
import { planOperations } from "./operations/index.ts";
import { planMonitoringViews } from "./operations/monitoring.ts";
import { ownViewNames, planOwnViews } from "./own-views.ts";
import type { ObjectName, PhysicalTable } from "./physical.ts";
import type { TablePlan } from "./plan.ts";
import { planPersonalSeeds } from "./repairs/erase.ts";
import { planRepairs } from "./repairs/index.ts";
import { planSurvivorViews } from "./repairs/merge.ts";
import { planLoadAll, planRuntime } from "./runtime.ts";
import { planConditionsSeed, planSeeds } from "./seeds.ts";
import type { Context } from "./settings.ts";
import { planViews } from "./views.ts";
import { planKeeping } from "./undo/index.ts";

function planProcedures(context: Context, table: TablePlan, holdersOf: HoldersOf): LoadModules {
  switch (table.kind) {
    case "calendar":
      return { ...planCalendarFill(context, table, planFollowers(holdersOf(table))), conditions: [] };
    case "dimension":
      return planDimensionLoad(context, table, planFollowers(holdersOf(table)));
    case "junk":
    case "bridge":
      return { inner: [], entry: undefined, conditions: [] };
    case "historyBridge":
      return planHistoryBridgeLoad(context, table);
    case "fact":
      return planFactLoad(context, table);
  }
}

/** The generated views for reports, and the model's own. */
function planReportViews(
  context: Context,
  tables: readonly TablePlan[],
  procedures: readonly Module[],
): Record<"views" | "ownViews", Module[]> {
  const physical: PhysicalTable[] = [
    journalTable(context.settings.schemas.etl),
    ...Object.values(context.system),
    ...tables.flatMap((table) => table.tables),
  ];
  const constraints = physical.flatMap(({ schema, indexes, foreignKeys }) =>
    [...indexes, ...foreignKeys].map(({ name }): ObjectName => ({ schema, name })),
  );
  const fixed = planViews(tables);
  const readable = [...physical, ...fixed, ...planMonitoringViews(context, [], [])];
  const yielding = planDimensionViews(tables, [...readable, ...constraints, ...procedures, ...ownViewNames(context)]);
  return { views: [...fixed, ...yielding], ownViews: planOwnViews(context, [...readable, ...yielding]) };
}

/** Every procedure, view and seed, in the order to deploy them. */
export function planModules(context: Context, tables: readonly TablePlan[], holdersOf: HoldersOf): Module[] {
  const loads = tables.map((table) => ({ table, ...planProcedures(context, table, holdersOf) }));
  const loadAll = planLoadAll(context, tables);
  const deliveries = planDeliveries(context, tables);
  // A dimension's procedures call those of the facts and bridges that follow it, which therefore come first.
  const calledByLoads = [
    ...planRuntime(context),
    ...deliveries.inner,
    ...planKeeping(context, tables, holdersOf),
    ...loads.toReversed().flatMap(({ inner }) => inner),
  ];
  const repairs = planRepairs(context, tables, holdersOf);
  const entries = distinct(loads.map(({ entry }) => entry));
  const procedures = [...calledByLoads, ...entries, loadAll];
  const { views, ownViews } = planReportViews(context, tables, procedures);
  const operations = planOperations(context, tables, {
    entries,
    forLoaders: [loadAll, ...deliveries.entries],
    calledByLoads,
    repairs,
    views: [...views, ...ownViews],
  });
  return [
    ...procedures,
    ...deliveries.entries,
    ...operations.procedures,
    ...repairs.inner,
    ...repairs.entries,
    ...planSurvivorViews(tables),
    ...views,
    ...operations.views,
    ...ownViews,
    sharedModule(context, "Audit special rows", "The special rows of the audit dimension.", {
      kind: "seed",
      purpose: "auditRows",
      view: {},
    }),
    ...loads.flatMap(({ table, entry }) => planSeeds(table, table.kind === "calendar" ? entry : undefined)),
    ...planConditionsSeed(context, loads),
    ...planPersonalSeeds(tables),
    ...operations.seeds,
  ];
}
