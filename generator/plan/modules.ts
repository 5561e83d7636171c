import type { Module } from "./physical.ts";
import type { TablePlan } from "./plan.ts";
import type { Context } from "./settings.ts";

export function planModules(context: Context, tables: readonly TablePlan[]): Module[] {
  return context && tables ? [] : [];
}
