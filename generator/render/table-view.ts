import { isStamp } from "../migrate/column-order.ts";
import { defaultOf } from "../migrate/snapshot.ts";
import type { Index, PhysicalTable } from "../plan/physical.ts";
import { quoteName, quoteValue } from "./quote.ts";

const names = (columns: readonly string[]): string => columns.map((column) => quoteName(column)).join(", ");

/** What follows ON. Only the table's own rows lie on its partition scheme. */
function placeOf(table: PhysicalTable, holdsRows: boolean): string | undefined {
  if (!table.partitioning) return table.filegroup === undefined ? undefined : quoteName(table.filegroup);
  const { schemeName, column } = table.partitioning;
  return holdsRows ? `${quoteName(schemeName)} (${quoteName(column)})` : quoteName(table.filegroup ?? "PRIMARY");
}

function compressionOf(table: PhysicalTable, isColumnstore: boolean): string | undefined {
  if (table.compression === "archive") return isColumnstore ? "COLUMNSTORE_ARCHIVE" : undefined;
  return isColumnstore ? undefined : table.compression?.toUpperCase();
}

/** What `schema/index` and `schema/primary-key` see. */
export function indexView(table: PhysicalTable, index: Index): object {
  const filter = index.filter.map(({ column, equals }) => {
    const { type } = table.columns.find(({ name }) => name === column)!;
    return `${quoteName(column)} ${equals === undefined ? "IS NOT NULL" : `= ${quoteValue(equals, type)}`}`;
  });
  return {
    table,
    name: index.name,
    isPrimary: index.kind === "primary",
    isUnique: index.kind === "unique",
    isColumnstore: index.kind === "columnstore",
    layout: index.clustered ? "CLUSTERED" : "NONCLUSTERED",
    columns: names(index.columns),
    include: names(index.include),
    filter: filter.join(" AND "),
    compression: index.compression?.toUpperCase() ?? compressionOf(table, index.kind === "columnstore"),
    place: placeOf(table, index.clustered),
  };
}

/** What `schema/table` sees. The clustered index comes first, so that the others are built once. */
export function tableView(table: PhysicalTable): object {
  const others = table.indexes
    .filter(({ kind }) => kind !== "primary")
    .sort((left, right) => Number(right.clustered) - Number(left.clustered));
  return {
    table,
    columns: table.columns.map((column) => ({
      column,
      isIdentity: column.identity !== undefined,
      constraint: defaultOf(table, column),
    })),
    primaryKeys: table.indexes.filter(({ kind }) => kind === "primary").map((index) => indexView(table, index)),
    indexes: others.map((index) => indexView(table, index)),
    place: placeOf(table, true),
  };
}

/** The lines of a bcp format file: fields in the model's order, each with its column's place in the deployed `order`. */
export function formatFields(table: PhysicalTable, order: readonly string[]): object[] {
  const columns = table.columns.filter((column) => !isStamp(column));
  // bcp goes by position alone. It wants one word for the name, and reads the file in no particular encoding.
  const labels = columns.map(({ name }) => name.replace(/\W/gu, "_"));
  const width = Math.max(...labels.map(({ length }) => length));
  return columns.map(({ name }, index) => ({
    number: String(index + 1).padEnd(4),
    position: String(order.indexOf(name) + 1).padEnd(4),
    label: labels[index]!.padEnd(width),
  }));
}
