import type { Module } from "../physical.ts";
import type { TablePlan } from "../plan.ts";
import { sharedModule } from "../runtime.ts";
import type { Context } from "../settings.ts";
import { planGrants } from "./grants.ts";
import { heldTablesOf, planHeldProcedures } from "./held-tables.ts";
import { planInvariants } from "./invariants.ts";
import { planMonitoringViews } from "./monitoring.ts";

/** What runs a warehouse besides its loads: held rows, monitoring, the quality manager and the roles' rights. */
export function planOperations(context: Context, tables: readonly TablePlan[], loadAll: Module, reportViews: readonly Module[]): Record<"procedures" | "views" | "seeds", Module[]> {
  const heldTables = tables.flatMap(heldTablesOf);
  const { inner, entries } = planHeldProcedures(context, heldTables);
  const views = planMonitoringViews(context, tables, heldTables);
  const manager = sharedModule(context, "procedure", "RunQualityChecks", "operations/run-quality-checks", "Runs the active rows of QualityCheck, and logs what fails.");
  const purge = sharedModule(context, "procedure", "PurgeEvents", "operations/purge-events", "Deletes old rows of ErrorEvent.");
  return {
    procedures: [...inner, ...entries, manager, purge],
    views,
    seeds: [planInvariants(context, tables), ...planGrants(context, tables, reportViews, { monitoring: views, loading: [loadAll, ...entries], checking: [manager] })],
  };
}
