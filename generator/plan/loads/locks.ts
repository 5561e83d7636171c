import type { ReferencePlan, TablePlan } from "../plan.ts";

/** A table's lock. It goes into EXEC, which takes no expression, so it cannot hold the `$(` that would have to be split. */
export const lockOf = (table: TablePlan): string => table.name.replaceAll("$(", "$ (");

export interface TableLock {
  readonly name: string;
  readonly isShared: boolean;
}

/** The tables that a load may write, and others that it only reads. */
export interface TableUse {
  readonly written: readonly TablePlan[];
  readonly read: readonly TablePlan[];
}

/** A lookup only reads its dimension, unless it may add placeholders. */
export const useOf = (references: readonly ReferencePlan[], written: readonly TablePlan[] = []): TableUse => ({
  written: [...written, ...references.filter(({ onUnknown }) => onUnknown === "infer").map(({ target }) => target)],
  read: references.map(({ target }) => target),
});

/**
 * Each lock once, in the strongest mode that it needs, and in the order of every other load: so none can deadlock.
 * A calendar needs none, since only a deployment changes it.
 */
export function planLocks(table: TablePlan, { written, read }: TableUse): TableLock[] {
  const namesOf = (tables: readonly TablePlan[]): string[] =>
    tables.filter(({ kind }) => kind !== "calendar").map(lockOf);
  const exclusive = new Set(namesOf([table, ...written]));
  return [...new Set([...exclusive, ...namesOf(read)])]
    .sort()
    .map((name) => ({ name, isShared: !exclusive.has(name) }));
}
