import { spoken } from "../plan/names.ts";
import type { PhysicalTable } from "../plan/physical.ts";
import type { Plan } from "../plan/plan.ts";
import { isImage } from "../plan/undo/images.ts";
import type { Comparison } from "./comparison.ts";
import type { Draft } from "./draft.ts";
import type { Lock } from "./lock.ts";
import type { ModelPair, TablePair } from "./matching.ts";
import type { TableMeaning } from "./meaning.ts";
import { snapshotTable, type TableSnapshot } from "./snapshot.ts";

/** The tables that only an undo needs. They come and go without a word in the summary, and without a waiver. */
export const isForUndo = (table: Pick<TableSnapshot, "role" | "owner">): boolean =>
  isImage(table) || (table.role === "system" && table.owner === "UndoPoint");

/** JSON that does not depend on the order of keys. Rules only decide about rows that are yet to come. */
const textOf = (value: TableMeaning | readonly TableSnapshot[]): string =>
  JSON.stringify(value, (key, part: unknown) => {
    if (key === "rules" || key === "renamedFrom") return undefined;
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([left], [right]) => (left < right ? -1 : 1)));
  });

function groupByOwner<T extends Pick<TableSnapshot, "role" | "owner">>(tables: readonly T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const table of tables.filter(isImage)) groups.set(table.owner, [...(groups.get(table.owner) ?? []), table]);
  return groups;
}

/** Images are not migrated. A table keeps them only while they, and what its rows mean, stay as they are. */
export function tablesThatKeepImages(lock: Lock, plan: Plan, models: ReadonlyMap<string, ModelPair>): Set<string> {
  if (lock.timeZone !== plan.settings.timeZone) return new Set();
  const [had, has] = [groupByOwner(lock.tables), groupByOwner<PhysicalTable>(plan.physical)];
  const isSame = ({ before, after }: ModelPair): boolean =>
    textOf(before) === textOf(after) &&
    textOf(had.get(before.name) ?? []) === textOf((has.get(after.name) ?? []).map(snapshotTable));
  return new Set([...models].flatMap(([name, pair]) => (isSame(pair) ? [name] : [])));
}

const undoPointsIn = (lock: Lock): TableSnapshot | undefined =>
  lock.tables.find((table) => isForUndo(table) && !isImage(table));

/** Drops the images that cannot be kept, before anything takes their names. */
export function dropImages({ lock, tables, models, draft }: Comparison): void {
  const kept = new Set([...tables.values()].map(({ before }: TablePair) => before));
  const dropped = lock.tables.filter((table) => isImage(table) && !kept.has(table));
  const points = undoPointsIn(lock);
  if (!points || dropped.length === 0) return;
  const names = [...new Set(dropped.map(({ owner }) => owner))];
  draft.add("forgetUndo", { kind: "forget-tables", tables: [points], names });
  for (const table of dropped) draft.add("forgetUndo", { kind: "drop-table", table });
  const staying = [...models.values()].filter(({ before, table }) => table.load && names.includes(before.name));
  if (staying.length > 0)
    draft.addRisk(`Earlier loads of ${spoken(staying.map(({ after }) => after))} can no longer be undone.`);
}

/** A hand-written step may have changed any row. */
export function endUndo(lock: Lock, draft: Draft): void {
  const points = undoPointsIn(lock);
  if (!points) return;
  draft.add("forgetUndo", { kind: "empty-table", table: points });
  draft.addRisk("No earlier load can be undone after a hand-written step.");
}
