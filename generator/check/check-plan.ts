import type { Plan } from "../plan/plan.ts";
import type { Finding, Report } from "../diagnostic.ts";
import { checkExtracts } from "./rules/extracts.ts";
import { checkPersonalColumns } from "./rules/personal.ts";
import { checkPhysicalLimits } from "./rules/physical-limits.ts";
import { checkPlannedNames } from "./rules/planned-names.ts";
import { checkCalendarValues } from "./rules/special-rows.ts";
import { checkTargetNames } from "./rules/target-names.ts";
import { checkViewOrder } from "./rules/views.ts";

/**
 * Applies the rules that need the derived names and the physical tables. One fault in a model shows in several
 * tables, so each place gets one finding of a kind, and none that repeats one of `earlier`.
 */
export function checkPlan(plan: Plan, earlier: readonly Finding[] = []): Finding[] {
  const findings: Finding[] = [];
  const seen = new Set(earlier.map(({ code, path }) => JSON.stringify([code, path])));
  const report: Report = (code, path, message, remedy) => {
    const key = JSON.stringify([code, path]);
    if (!seen.has(key)) findings.push({ code, path, message, remedy });
    seen.add(key);
  };
  checkPlannedNames(plan, report);
  checkTargetNames(plan, report);
  checkViewOrder(plan, report);
  for (const table of plan.tables) {
    checkPhysicalLimits(table, report);
    checkPersonalColumns(table, report);
    checkExtracts(table, report);
    if (table.kind === "calendar") checkCalendarValues(table, report);
  }
  return findings;
}
