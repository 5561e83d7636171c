import type { ForeignKey, Index, ObjectName, PhysicalTable } from "../plan/physical.ts";
import { treatmentOf } from "./column-treatment.ts";
import type { Comparison } from "./comparison.ts";
import { fold, objectKey, type TablePair } from "./matching.ts";
import { temporaryName } from "./renames.ts";
import { defaultOf, type IndexSnapshot, snapshotIndex } from "./snapshot.ts";
import { isRelocated } from "./storage-changes.ts";

/** What identifies an index besides its name, with its columns under the names that `rename` gives. */
function definitionOf(
  { kind, clustered, columns, include = [], filter = [] }: IndexSnapshot,
  rename: (column: string) => string | undefined,
): string {
  return JSON.stringify([
    kind,
    clustered,
    columns.map(rename),
    include.map(rename),
    filter.map(({ column, equals }) => [rename(column), equals]),
  ]);
}

/** For each index that can stay as it is, but for its name, the index that it was. */
export function survivingIndexes(comparison: Comparison, pair: TablePair): Map<Index, IndexSnapshot> {
  const { before, after, columns } = pair;
  const survivors = new Map<Index, IndexSnapshot>();
  const { supportsRenamingIndexes } = comparison.plan.settings.target;
  if (isRelocated(pair) || before.compression !== after.compression) return survivors;
  const treatments = new Map(
    after.columns.map((column) => [
      column.name,
      columns.has(column.name) && treatmentOf(comparison, columns.get(column.name)!, column),
    ]),
  );
  // Babelfish cannot rename an index, and finds one by its table's name.
  if (!supportsRenamingIndexes && before.name !== after.name) return survivors;

  const free = new Set(before.indexes);
  for (const sameName of supportsRenamingIndexes ? [true, false] : [true]) {
    for (const index of after.indexes.filter((candidate) => !survivors.has(candidate))) {
      const allowsLengthening = index.kind !== "primary" && index.filter.length === 0;
      const mustRebuild =
        [...index.columns, ...index.include].some(
          (name) => treatments.get(name) !== "kept" && !(allowsLengthening && treatments.get(name) === "lengthened"),
        ) ||
        index.filter.some(({ column }) => treatments.get(column) !== "kept" || columns.get(column)?.name !== column);
      const wanted = definitionOf(snapshotIndex(index), (name) => columns.get(name)?.name);
      const former = [...free].find(
        (candidate) =>
          (!sameName || candidate.name === index.name) && definitionOf(candidate, (name) => name) === wanted,
      );
      if (former && !mustRebuild && free.delete(former)) survivors.set(index, former);
    }
  }
  return survivors;
}

/** Drops, renames and creates the indexes, primary keys and foreign keys of the tables that stay. */
export class KeyChanges {
  private readonly comparison: Comparison;
  private readonly survivors = new Map<TablePair, Map<Index, IndexSnapshot>>();
  private readonly byName = new Map<string, TablePair>();
  /** The constraints of the plan, whose names are unique in a schema. */
  private readonly constraints: Set<string>;

  constructor(comparison: Comparison) {
    this.comparison = comparison;
    for (const pair of comparison.tables.values()) {
      this.survivors.set(pair, survivingIndexes(comparison, pair));
      this.byName.set(objectKey(pair.after), pair);
    }
    const constraintsOf = (table: PhysicalTable): { name: string }[] => [
      ...table.indexes.filter(({ kind }) => kind === "primary"),
      ...table.foreignKeys,
      ...table.columns.flatMap((column) => defaultOf(table, column) ?? []),
    ];
    this.constraints = new Set(
      comparison.plan.physical.flatMap((table) =>
        constraintsOf(table).map(({ name }) => objectKey({ schema: table.schema, name })),
      ),
    );
  }

  /** Whether a foreign key can be declared at any time: its target is new, or keeps its primary key. */
  keepsPrimaryKey(target: ObjectName): boolean {
    const pair = this.byName.get(objectKey(target));
    return !pair || [...this.survivors.get(pair)!.keys()].some(({ kind }) => kind === "primary");
  }

  isConstraintName(name: ObjectName): boolean {
    return this.constraints.has(objectKey(name));
  }

  /** The columnstore index of a table, if it stays as it is. */
  keptColumnstore(pair: TablePair): Index | undefined {
    return [...this.survivors.get(pair)!.keys()].find(({ kind }) => kind === "columnstore");
  }

  plan(pair: TablePair): void {
    this.changeIndexes(pair);
    this.changeForeignKeys(pair);
  }

  private rename(table: PhysicalTable, kind: "rename-index" | "rename-constraint", from: string, to: string): void {
    if (from === to) return;
    const { draft } = this.comparison;
    const isTaken =
      kind === "rename-index"
        ? table.indexes.some(({ name }) => fold(name) === fold(from))
        : this.isConstraintName({ schema: table.schema, name: from });
    if (isTaken) draft.add("freeNames", { kind, table, from, to: temporaryName(from) });
    draft.add("rename", { kind, table, from: isTaken ? temporaryName(from) : from, to });
  }

  private changeIndexes(pair: TablePair): void {
    const { before, after: table, columns } = pair;
    const { draft } = this.comparison;
    const survivors = this.survivors.get(pair)!;
    const kept = new Set(survivors.values());
    const byLayout = <I extends { clustered?: boolean }>(indexes: readonly I[]): I[] =>
      [...indexes].sort((left, right) => Number(!left.clustered) - Number(!right.clustered));
    const dropped = byLayout(before.indexes.filter((index) => !kept.has(index))).reverse();
    const created = byLayout(table.indexes.filter((index) => !survivors.has(index)));
    for (const { kind, name } of dropped)
      draft.add("dropIndexes", { kind: kind === "primary" ? "drop-constraint" : "drop-index", table: before, name });
    for (const [{ kind, name }, former] of survivors)
      this.rename(table, kind === "primary" ? "rename-constraint" : "rename-index", former.name, name);
    // A clustered index takes on the compression of the rows that it finds, unless it is told otherwise.
    const losesCompression = before.compression !== undefined && table.compression === undefined;
    for (const index of created) {
      const decompresses = losesCompression && index.clustered && index.kind !== "columnstore";
      draft.add("index", { kind: "create-index", table, index, decompresses });
    }
    const compressed = table.indexes.filter(
      (index) => index.compression && survivors.has(index) && !survivors.get(index)!.compression,
    );
    for (const index of compressed) draft.add("index", { kind: "compress-index", table, index });
    if (table.role !== "main") return;

    const place = `${table.schema}.${table.name}`;
    const oldShapes = new Set(before.indexes.map((index) => definitionOf(index, (name) => name)));
    const newShapes = new Map(
      table.indexes.map((index) => [index, definitionOf(snapshotIndex(index), (name) => columns.get(name)?.name)]),
    );
    const shapes = new Set(newShapes.values());
    for (const index of dropped)
      if (!shapes.has(definitionOf(index, (name) => name)))
        draft.addSummary(`Drop the index ${index.name}, on ${place}.`);
    for (const index of created)
      if (!oldShapes.has(newShapes.get(index)!)) draft.addSummary(`Add the index ${index.name}, on ${place}.`);
    if (before.compression !== table.compression)
      draft.addSummary(`Change the compression of ${table.owner}, to ${table.compression ?? "none"}.`);
    if (compressed.length > 0) {
      draft.addSummary(`Compress the indexes of ${table.owner}.`);
      draft.addRisk(`${place} is locked to rebuild ${compressed.map(({ name }) => name).join(", ")} with compression.`);
    }
    if (created.length > 0)
      draft.addRisk(`Building ${created.map(({ name }) => name).join(", ")} reads all of ${place}.`);
  }

  private changeForeignKeys({ before, after: table, columns }: TablePair): void {
    const { draft, plan } = this.comparison;
    const kept = new Set<ForeignKey>();
    for (const key of table.foreignKeys) {
      const column = columns.get(key.column);
      const target = this.byName.get(objectKey(key.target));
      const former =
        target &&
        before.foreignKeys.find(
          (candidate) => candidate.column === column?.name && objectKey(candidate.target) === objectKey(target.before),
        );
      const isUntouched =
        column &&
        treatmentOf(
          this.comparison,
          column,
          table.columns.find(({ name }) => name === key.column)!,
        ) === "kept";
      if (
        former &&
        isUntouched &&
        this.keepsPrimaryKey(key.target) &&
        (plan.settings.target.supportsRenamingIndexes || (former.name === key.name && before.name === table.name))
      ) {
        kept.add(former);
        this.rename(table, "rename-constraint", former.name, key.name);
      } else {
        draft.add("link", { kind: "add-foreign-key", table, key });
        if (table.role === "main")
          draft.addRisk(`Checking the new foreign keys reads all of ${table.schema}.${table.name}.`);
      }
    }
    for (const { name } of before.foreignKeys.filter((key) => !kept.has(key)))
      draft.add("dropForeignKeys", { kind: "drop-constraint", table: before, name });
  }
}
