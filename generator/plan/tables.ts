import type { TableOptions } from "../model/table-options.ts";
import type { SchemaRole } from "../model/warehouse.ts";
import { nullable, systemColumn } from "./columns.ts";
import { fitted } from "./names.ts";
import type { ForeignKey, Index, ObjectName, PhysicalColumn, PhysicalTable } from "./physical.ts";
import { timeType } from "./plan.ts";
import type { Context } from "./settings.ts";

type Named = { readonly name: string };

/** An index before it has its table's name. */
export interface IndexDraft extends Partial<Pick<Index, "kind" | "clustered" | "filter" | "compression" | "origin">> {
  readonly purpose?: string;
  readonly columns: readonly Named[];
  readonly include?: readonly Named[];
}

export interface TableDraft extends Omit<PhysicalTable, "indexes" | "foreignKeys"> {
  readonly indexes?: readonly IndexDraft[];
  /** Each column with the table whose first column it refers to. */
  readonly foreignKeys?: readonly (readonly [Named, PhysicalTable])[];
}

const prefixes = { primary: "PK", unique: "UX", plain: "IX", columnstore: "CCI" } as const;

export const primaryKey = (...columns: Named[]): IndexDraft => ({ kind: "primary", clustered: true, columns });

/** Names a table's indexes and foreign keys, and drops what is not physical from its columns. */
export function physicalTable({ indexes = [], foreignKeys = [], ...table }: TableDraft): PhysicalTable {
  const names = (columns: readonly Named[]): string[] => columns.map((column) => column.name);
  return {
    ...table,
    columns: table.columns.map(
      ({ id, name, type, nullable, caseSensitive, identity, default: fill, description, origin }) => ({
        id,
        name,
        type,
        nullable,
        caseSensitive,
        identity,
        default: fill,
        description,
        origin,
      }),
    ),
    indexes: indexes.map(
      ({
        kind = "plain",
        clustered = false,
        purpose,
        columns,
        include = [],
        filter = [],
        compression,
        origin = table.origin,
      }): Index => {
        const name = fitted([prefixes[kind], table.name, purpose].filter(Boolean).join("_"));
        return { name, kind, clustered, columns: names(columns), include: names(include), filter, compression, origin };
      },
    ),
    foreignKeys: foreignKeys.map(([column, target]): ForeignKey => {
      const name = fitted(`FK_${table.name}_${column.name}`);
      return { name, column: column.name, target: objectName(target), targetColumn: target.columns[0]?.name ?? "" };
    }),
  };
}

export const objectName = ({ schema, name }: ObjectName): ObjectName => ({ schema, name });

function ownTimeColumn(owner: string): PhysicalColumn {
  const description = "Set on the row that ends a history in load time: when the source dated the change that it has.";
  return nullable(systemColumn("_OwnTime", timeType, [owner, "changedAt"], description));
}

/** A table in the `etl` schema that a model table's load keeps for itself. */
export function sideTable(
  context: Context,
  owner: string,
  suffix: string,
  draft: Omit<TableDraft, "schema" | "name" | "owner" | "origin">,
): PhysicalTable {
  const hasLoadTimes = draft.role === "changeLog" && context.loadTimed.has(owner);
  return physicalTable({
    schema: context.settings.schemas.etl,
    name: fitted(owner + suffix),
    owner,
    origin: [owner],
    ...draft,
    columns: hasLoadTimes ? [...draft.columns, ownTimeColumn(owner)] : draft.columns,
  });
}

/** Where a model wants a table stored, as far as the target can do it. */
export function storageOf(context: Context, options: TableOptions): Pick<PhysicalTable, "filegroup" | "compression"> {
  const { supportsFilegroups, supportsCompression } = context.settings.target;
  return {
    filegroup: supportsFilegroups ? options.filegroup : undefined,
    compression: supportsCompression ? options.compression : undefined,
  };
}

/** What the table that reports read has, whatever its kind. */
export function mainTableOf(
  context: Context,
  schema: SchemaRole,
  name: string,
  options: TableOptions,
): Omit<TableDraft, "columns"> {
  const origin = [name];
  return {
    role: "main",
    schema: context.settings.schemas[schema],
    name,
    owner: name,
    origin,
    description: context.describe(origin),
    ...storageOf(context, options),
  };
}

export function extraIndexes(table: string, options: TableOptions): IndexDraft[] {
  const named = (names: readonly string[]): Named[] => names.map((name) => ({ name }));
  return Object.entries(options.indexes ?? {}).map(([purpose, { columns, include = [] }]) => ({
    purpose,
    columns: named(columns),
    include: named(include),
    origin: [table, "indexes", purpose],
  }));
}
