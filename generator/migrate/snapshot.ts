import { type Value, typeText } from "../model/sql-type.ts";
import type { SchemaRole } from "../model/warehouse.ts";
import { fitted } from "../plan/names.ts";
import type {
  ColumnId,
  ColumnRole,
  ForeignKey,
  Index,
  ObjectName,
  Partitioning,
  PhysicalColumn,
  PhysicalTable,
  TableRole,
} from "../plan/physical.ts";

/** A column's default constraint. */
export interface DefaultSnapshot {
  readonly name: string;
  readonly value: NonNullable<PhysicalColumn["default"]>;
}

/** A column in the lock. What is usual is left out. */
export interface ColumnSnapshot {
  readonly name: string;
  readonly type: string;
  readonly required?: true;
  readonly caseSensitive?: true;
  readonly identity?: number;
  readonly default?: DefaultSnapshot;
  /** Left out for a model column. */
  readonly role?: ColumnRole;
  /** Left out when it is the column's name. */
  readonly of?: string;
  readonly part?: string;
}

export interface IndexSnapshot {
  readonly name: string;
  readonly kind: Index["kind"];
  readonly clustered?: true;
  readonly columns: readonly string[];
  readonly include?: readonly string[];
  readonly filter?: readonly { readonly column: string; readonly equals?: Value }[];
  readonly compression?: Index["compression"];
}

export interface TableSnapshot extends ObjectName {
  readonly role: TableRole;
  readonly owner: string;
  readonly reference?: string;
  readonly filegroup?: string;
  readonly compression?: PhysicalTable["compression"];
  readonly partitioning?: Partitioning;
  readonly derivation?: string;
  /** In the model's order. */
  readonly columns: readonly ColumnSnapshot[];
  /** For staging: the order of the columns in a database, where migrations have made it differ from the model's. */
  readonly order?: readonly string[];
  readonly indexes: readonly IndexSnapshot[];
  readonly foreignKeys: readonly ForeignKey[];
}

export function columnIdOf(column: ColumnSnapshot): ColumnId {
  return { role: column.role ?? "value", of: column.of ?? column.name, part: column.part };
}

export function defaultOf(table: ObjectName, column: PhysicalColumn): DefaultSnapshot | undefined {
  return column.default && { name: fitted(`DF_${table.name}_${column.name}`), value: column.default };
}

function snapshotColumn(table: ObjectName, column: PhysicalColumn): ColumnSnapshot {
  const { id, name, type, nullable, identity } = column;
  return {
    name,
    type: typeText(type),
    required: nullable ? undefined : true,
    caseSensitive: column.caseSensitive || undefined,
    identity,
    default: defaultOf(table, column),
    role: id.role === "value" ? undefined : id.role,
    of: id.of === name ? undefined : id.of,
    part: id.part,
  };
}

export function snapshotIndex({ name, kind, clustered, columns, include, filter, compression }: Index): IndexSnapshot {
  return {
    name,
    kind,
    clustered: clustered || undefined,
    columns,
    include: include.length > 0 ? include : undefined,
    filter: filter.length > 0 ? filter.map(({ column, equals }) => ({ column, equals })) : undefined,
    compression,
  };
}

/** What the lock keeps of a table: all that a migration or a drift check compares. */
export function snapshotTable(table: PhysicalTable): TableSnapshot {
  const { schema, name, role, owner, reference, filegroup, compression, partitioning, derivation } = table;
  return {
    ...{ schema, name, role, owner, reference, filegroup, compression, partitioning, derivation },
    columns: table.columns.map((column) => snapshotColumn(table, column)),
    indexes: table.indexes.map(snapshotIndex),
    foreignKeys: table.foreignKeys.map(({ name, column, target, targetColumn }) => ({
      name,
      column,
      target: { schema: target.schema, name: target.name },
      targetColumn,
    })),
  };
}

/** Records the order in which a database has a table's columns, if it is staging and that is not the model's. */
export function withOrder(table: TableSnapshot, order: readonly string[]): TableSnapshot {
  const differs = table.role === "staging" && table.columns.some(({ name }, index) => name !== order[index]);
  return differs ? { ...table, order } : table;
}

/** The schemas that a warehouse must create: each once, and not `dbo`. */
export function ownSchemas(schemas: Readonly<Record<SchemaRole, string>>): string[] {
  const byName = new Map(Object.values(schemas).map((name) => [name.toLowerCase(), name]));
  byName.delete("dbo");
  return [...byName.values()];
}
