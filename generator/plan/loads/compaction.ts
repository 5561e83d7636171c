import { sharedModule, tableModule, type Module } from "../module.ts";
import { fitted } from "../names.ts";
import type { ObjectName } from "../physical.ts";
import type { Context } from "../settings.ts";
import type { LoadedTable } from "./load.ts";

/** `etl.Load<Table>_Compact`. */
export interface CompactView {
  readonly description: string;
  readonly load: ObjectName;
  readonly stagings: readonly ObjectName[];
}

/** The procedure that frees the pages of a load's staging tables, where the server does not. */
export function compactionOf({ settings }: Context, { load }: LoadedTable): ObjectName | undefined {
  const { schema, name } = load.procedure;
  return settings.target.needsMaintenance ? { schema, name: fitted(`${name}_Compact`) } : undefined;
}

function compactModules(context: Context, table: LoadedTable): Module[] {
  const name = compactionOf(context, table);
  if (!name) return [];
  const load = table.load.procedure;
  const description = `Frees the pages that deleted rows have left in the staging of ${table.name}.`;
  const view = { description, load, stagings: table.intakes.map(({ staging }) => staging) };
  return [
    tableModule(table, name, `${description} Only ${load.name} calls it.`, {
      kind: "procedure",
      purpose: "compact",
      view,
    }),
  ];
}

/** Each table's procedure, after the one that they share. */
export function planCompactions(context: Context, tables: readonly LoadedTable[]): Module[] {
  const own = tables.flatMap((table) => compactModules(context, table));
  const count = sharedModule(context, "CountEmptyPages", "Says how many pages of a heap must be empty.", {
    kind: "procedure",
    purpose: "countEmptyPages",
    view: {},
  });
  return own.length > 0 ? [count, ...own] : [];
}
