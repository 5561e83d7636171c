import {
  type Column,
  columnNamed,
  type Constraint,
  constraintType,
  displayName,
  type Index,
  sameName,
  schemaObjects,
  type Table,
} from "../catalog.ts";
import { SqlError } from "../errors.ts";
import { bindTable, Context, EMPTY_SCOPE } from "../print/context.ts";
import { convert, quote } from "../print/convert.ts";
import { printCondition, printValue } from "../print/expression.ts";
import type {
  ColumnDefinition,
  ConstraintDefinition,
  Expression,
  IndexDefinition,
  TableDefinition,
} from "../syntax/ast.ts";
import { maxLength, storage, traits, type Typed } from "../types.ts";
import type { Session } from "./session.ts";
import { placeRows } from "./storage.ts";

/** A table's next form, with the PostgreSQL statements that give it that form. */
export interface Alteration {
  readonly table: Table;
  readonly sql: readonly string[];
}

const columnList = (ids: readonly number[]): string => ids.map((id) => `c${id}`).join(", ");
const columnSql = ({ id, type }: Column): string => `c${id} ${storage(type)}`;

export function restartIdentity({ physical, columns }: Table): string[] {
  return columns.flatMap(({ identity }) =>
    identity ? [`SELECT setval('${physical}_identity', ${identity.seed}, false)`] : [],
  );
}

export function requireFreeName(session: Session, schema: string, name: string): void {
  if (schemaObjects(session.catalog).some((object) => sameName(object.schema, schema) && sameName(object.name, name))) {
    throw new SqlError(2714, `There is already an object named '${name}' in the database.`, "transaction");
  }
}

function addColumn(table: Table, definition: ColumnDefinition, constraints: readonly ConstraintDefinition[]): Table {
  const { name, type, identity } = definition;
  if (table.columns.some((column) => sameName(column.name, name))) {
    throw new SqlError(
      2705,
      `Column names in each table must be unique. Column name '${name}' in table '${table.name}' is specified more than once.`,
    );
  }
  const keyed = constraints.some(
    (item) => item.kind === "index" && item.constraint === "PK" && item.columns.some((key) => sameName(key.name, name)),
  );
  const id = Math.max(0, ...table.columns.map((column) => column.id)) + 1;
  const column = {
    id,
    name,
    identity,
    type: { ...type, firmness: 1 },
    nullable: definition.nullable ?? !(keyed || identity),
  };
  return { ...table, columns: [...table.columns, column] };
}

function sequenceFor({ physical }: Table, { id, identity, type }: Column): string[] {
  if (!identity) return [];
  const [least, greatest] = traits(type).range ?? ["-9223372036854775808", "9223372036854775807"];
  const bounds = `MINVALUE ${least} MAXVALUE ${greatest}`;
  return [
    `CREATE UNLOGGED SEQUENCE ${physical}_identity ${bounds} START ${identity.seed} INCREMENT ${identity.step} OWNED BY ${physical}.c${id}`,
  ];
}

export function defineTable(session: Session, schema: string, name: string, definition: TableDefinition): Alteration {
  const id = session.newId();
  const empty: Table = {
    kind: "table",
    id,
    schema,
    name,
    physical: `${session.schema}.t${id}`,
    columns: [],
    constraints: [],
  };
  const table = definition.columns.reduce((grown, column) => addColumn(grown, column, definition.constraints), empty);
  const columns = table.columns.map((column) => columnSql(column) + (column.nullable ? "" : " NOT NULL"));
  const sql = [
    `CREATE UNLOGGED TABLE ${table.physical} (${columns.join(", ")})`,
    ...table.columns.flatMap((column) => sequenceFor(table, column)),
  ];
  return addConstraints(session, { table: placeRows(table, definition), sql }, definition.constraints, true);
}

/** ALTER TABLE ... ADD. Existing rows take a new column's default when it is NOT NULL or says WITH VALUES. */
export function extendTable(
  session: Session,
  original: Table,
  definition: TableDefinition,
  validate: boolean,
): Alteration {
  const table = definition.columns.reduce(
    (grown, column) => addColumn(grown, column, definition.constraints),
    original,
  );
  const alter = `ALTER TABLE ${table.physical}`;
  const sql = table.columns.slice(original.columns.length).flatMap((column) => {
    const statements = [`${alter} ADD ${columnSql(column)}`, ...sequenceFor(table, column)];
    const fallback = definition.constraints.find(
      (item) => item.kind === "default" && sameName(item.column, column.name),
    );
    let filler = column.identity && `nextval('${table.physical}_identity')`;
    if (fallback?.kind === "default" && (fallback.withValues || !column.nullable)) {
      filler = inline(
        session,
        (context) => convert(printValue(fallback.value, EMPTY_SCOPE, context), column.type, { mode: "column" }).sql,
      );
    }
    const refusal =
      "ALTER TABLE only allows columns to be added that can contain nulls, or have a DEFAULT definition specified.";
    if (filler) statements.push(`UPDATE ${table.physical} SET c${column.id} = ${filler}`);
    else if (!column.nullable)
      statements.push(`SELECT reject(false, 4901, '${refusal}') FROM ${table.physical} LIMIT 1`);
    return column.nullable ? statements : [...statements, `${alter} ALTER c${column.id} SET NOT NULL`];
  });
  return addConstraints(session, { table, sql }, definition.constraints, validate);
}

/** Prints an expression with the present values of the session's variables in it. */
function inline(session: Session, print: (context: Context) => string): string {
  const context = new Context(session);
  return withValues(
    print(context),
    context.parameters.map((name) => quote(session.valueOf(name))),
  );
}

export function withValues(sql: string, values: readonly string[]): string {
  return values.length === 0
    ? sql
    : sql.replace(/'[^']*'|\$(\d+)/g, (text, number?: string) => (number ? `(${values[Number(number) - 1]})` : text));
}

function printRowCondition(session: Session, table: Table, condition: Expression): { sql: string; columns: number[] } {
  const columns: number[] = [];
  const through = (column: Typed): Typed => {
    columns.push(Number(column.sql.slice(1)));
    return column;
  };
  const scope = { bindings: [bindTable(table, [table.name], "")], through };
  return { sql: inline(session, (context) => printCondition(condition, scope, context)), columns };
}

export function addConstraints(
  session: Session,
  start: Alteration,
  definitions: readonly ConstraintDefinition[],
  validate: boolean,
): Alteration {
  // Keys come first: a foreign key may refer to its own table.
  const ordered = definitions.toSorted(
    (left, right) => Number(left.kind === "foreignKey") - Number(right.kind === "foreignKey"),
  );
  return ordered.reduce(({ table, sql }, definition) => {
    const [constraint, statement] = defineConstraint(session, table, definition, validate);
    if (table.constraints.some(({ name }) => sameName(name, constraint.name))) {
      throw new SqlError(
        1913,
        `An index or constraint named '${constraint.name}' already exists on table '${displayName(table)}'.`,
      );
    }
    if (definition.name && constraintType(constraint)) requireFreeName(session, table.schema, constraint.name);
    const isClustered = definition.kind === "index" && constraint.kind === "index" && constraint.clustered;
    const placed = isClustered ? placeRows(table, definition, definition.columnstore) : table;
    const compression = definition.kind === "index" && !isClustered && { compression: definition.compression };
    return {
      table: { ...placed, constraints: [...table.constraints, { ...constraint, ...compression }] },
      sql: statement ? [...sql, statement] : sql,
    };
  }, start);
}

function defineConstraint(
  session: Session,
  table: Table,
  definition: ConstraintDefinition,
  validate: boolean,
): [Constraint, string?] {
  const id = session.newId();
  const name = definition.name ?? `${definition.kind}__${table.name.slice(0, 8)}__${id}`;
  const add = (clause: string): string =>
    `ALTER TABLE ${table.physical} ADD CONSTRAINT k${id} ${clause}${validate ? "" : " NOT VALID"}`;
  if (definition.kind === "index") return defineIndex(session, table, definition, id, name);
  if (definition.kind === "check") {
    const { sql, columns } = printRowCondition(session, table, definition.condition);
    return [{ kind: "check", id, name, columns, text: definition.text }, add(`CHECK (${sql})`)];
  }
  if (definition.kind === "default") {
    const column = columnNamed(table, definition.column);
    if (table.constraints.some(({ kind, columns }) => kind === "default" && columns[0] === column.id)) {
      throw new SqlError(1781, "Column already has a DEFAULT bound to it.");
    }
    return [{ kind: "default", id, name, columns: [column.id], value: definition.value, text: definition.text }];
  }
  const itself =
    sameName(definition.table.at(-1)!, table.name) && sameName(definition.table.at(-2) ?? "dbo", table.schema);
  const parent = itself ? table : session.findObject(definition.table);
  if (parent?.kind !== "table")
    throw new SqlError(1767, `Foreign key '${name}' references invalid table '${definition.table.join(".")}'.`);
  const keys = parent.constraints
    .filter((item) => item.kind === "index")
    .filter(({ unique, filterText }) => unique && !filterText);
  const referenced =
    definition.referenced?.map((column) => columnNamed(parent, column).id) ??
    keys.find(({ constraint }) => constraint === "PK")?.key.map((column) => column.id) ??
    [];
  const key = keys.find((candidate) => candidate.key.map((column) => column.id).join() === referenced.join());
  if (!key)
    throw new SqlError(
      1776,
      `There are no keys in the referenced table that match the column list in the foreign key '${name}'.`,
    );
  const columns = definition.columns.map((column) => columnNamed(table, column));
  if (
    columns.some(
      ({ type }, place) => type.name !== parent.columns.find((column) => column.id === referenced[place])?.type.name,
    )
  ) {
    throw new SqlError(
      1778,
      `A referenced column is not the same data type as its referencing column in foreign key '${name}'.`,
    );
  }
  const ids = columns.map((column) => column.id);
  // PostgreSQL lets a foreign key refer only to an index that is checked row by row.
  const immediate =
    key.constraint === "PK"
      ? ""
      : `CREATE UNIQUE INDEX IF NOT EXISTS k${key.id}_now ON ${parent.physical} (${columnList(referenced)}); `;
  const sql =
    immediate + add(`FOREIGN KEY (${columnList(ids)}) REFERENCES ${parent.physical} (${columnList(referenced)})`);
  return [{ kind: "foreignKey", id, name, columns: ids, table: parent.id, referenced }, sql];
}

function defineIndex(
  session: Session,
  table: Table,
  definition: IndexDefinition,
  id: number,
  name: string,
): [Index, string?] {
  const { constraint, unique, columnstore, filterText } = definition;
  const others = table.constraints.filter((item) => item.kind === "index");
  const hasClustered = others.some((other) => other.clustered);
  const clustered = definition.clustered ?? (constraint === "PK" && !hasClustered);
  if (clustered && hasClustered)
    throw new SqlError(1902, `Cannot create more than one clustered index on table '${displayName(table)}'.`);
  const columns = definition.columns.map((column) => columnNamed(table, column.name));
  const unbounded = columns.find(({ type }) => maxLength(type) < 0);
  if (unbounded)
    throw new SqlError(
      1919,
      `Column '${unbounded.name}' is of a type that is invalid for use as a key column in an index.`,
    );
  const nullable = columns.some((column) => column.nullable);
  if (constraint === "PK" && nullable)
    throw new SqlError(8111, `Cannot define PRIMARY KEY constraint on nullable column in table '${table.name}'.`);
  const key = columns.map((column, place) => ({ id: column.id, descending: definition.columns[place]!.descending }));
  const include = definition.include.map((column) => columnNamed(table, column).id);
  const filter = definition.filter && printRowCondition(session, table, definition.filter);
  const ids = key.map((column) => column.id);
  const index: Index = {
    kind: "index",
    id,
    name,
    constraint,
    unique,
    clustered,
    columnstore,
    key,
    include,
    filterText,
    columns: [...ids, ...include, ...(filter?.columns ?? [])],
  };
  if (columnstore) return [index];
  const list = columnList(ids);
  const where = filter ? ` WHERE (${filter.sql})` : "";
  const add = `ALTER TABLE ${table.physical} ADD CONSTRAINT k${id}`;
  if (constraint === "PK") return [index, `${add} PRIMARY KEY (${list})`];
  // DEFERRABLE checks at the end of a statement, as SQL Server does, and not after each row.
  if (unique && !filter) return [index, `${add} UNIQUE NULLS NOT DISTINCT (${list}) DEFERRABLE`];
  if (unique && !nullable)
    return [index, `${add} EXCLUDE (${ids.map((column) => `c${column} WITH =`).join(", ")})${where} DEFERRABLE`];
  return [
    index,
    `CREATE ${unique ? "UNIQUE " : ""}INDEX k${id} ON ${table.physical} (${list}) NULLS NOT DISTINCT${where}`,
  ];
}

/** An index may be either a constraint or a bare index in PostgreSQL. */
export function dropConstraint(session: Session, table: Table, { id }: Constraint): string {
  return `ALTER TABLE ${table.physical} DROP CONSTRAINT IF EXISTS k${id}; DROP INDEX IF EXISTS ${session.schema}.k${id}, ${session.schema}.k${id}_now`;
}
