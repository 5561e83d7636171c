import { sharedModule, type Module } from "../module.ts";
import type { TablePlan } from "../plan.ts";
import type { Repairs } from "../repairs/index.ts";
import type { Context } from "../settings.ts";
import { planGrants } from "./grants.ts";
import { heldTablesOf, planHeldProcedures } from "./held-tables.ts";
import { planInvariants } from "./invariants.ts";
import { planMaintenance } from "./maintenance.ts";
import { planMonitoringViews } from "./monitoring.ts";

/** The modules that are planned already, and that the roles get rights on. */
interface Planned {
  /** Each table's own load. */
  readonly entries: readonly Module[];
  readonly forLoaders: readonly Module[];
  readonly calledByLoads: readonly Module[];
  readonly repairs: Repairs;
  readonly views: readonly Module[];
}

/** What runs a warehouse besides its loads: held rows, monitoring, the quality manager and the roles' rights. */
export function planOperations(
  context: Context,
  tables: readonly TablePlan[],
  planned: Planned,
): Record<"procedures" | "views" | "seeds", Module[]> {
  const heldTables = tables.flatMap(heldTablesOf);
  const { inner, entries } = planHeldProcedures(context, heldTables);
  const views = planMonitoringViews(context, tables, heldTables, planned.entries);
  const manager = sharedModule(
    context,
    "RunQualityChecks",
    "Runs the active rows of QualityCheck, and logs what fails.",
    { kind: "procedure", purpose: "runQualityChecks", view: {} },
  );
  const purge = sharedModule(context, "PurgeEvents", "Deletes old rows of ErrorEvent.", {
    kind: "procedure",
    purpose: "purgeEvents",
    view: {},
  });
  const maintenance = planMaintenance(context, tables);
  const access = {
    monitoring: views,
    loading: [...planned.forLoaders, ...entries, ...maintenance],
    checking: [manager],
    repairs: planned.repairs,
    inner: [...planned.calledByLoads, ...inner],
  };
  return {
    procedures: [...inner, ...entries, manager, purge, ...maintenance],
    views,
    seeds: [planInvariants(context, tables), ...planGrants(context, tables, planned.views, access)],
  };
}
