import type { Module } from "../plan/physical.ts";
import type { Plan } from "../plan/plan.ts";
import { renderTemplate } from "./templates.ts";

/** A procedure, view or seed as one batch of T-SQL. */
export function renderModule(plan: Plan, { template, view, schema, name }: Module): string {
  return renderTemplate(template, { ...view, self: { schema, name }, warehouse: plan.settings });
}
