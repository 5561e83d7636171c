import { collationNamed } from "../types.ts";
import type {
  ColumnDefinition,
  ConstraintDefinition,
  IndexDefinition,
  KeyColumn,
  SchemaStatement,
  Storage,
  TableDefinition,
} from "./ast.ts";
import { parseCondition, parseValue } from "./parse-expression.ts";
import type { Reader } from "./reader.ts";

const CONSTRAINT_STARTS = ["CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "REFERENCES", "CHECK", "DEFAULT", "INDEX"];

/** Every statement that changes the schema, except those that define a procedure or a view. */
export function parseSchemaStatement(reader: Reader): SchemaStatement {
  if (reader.accept("CREATE")) return parseCreate(reader);
  if (reader.accept("DROP")) return parseDrop(reader);
  if (reader.accept("ALTER", "TABLE")) return parseAlterTable(reader);
  if (reader.accept("ALTER", "PARTITION")) return parseAlterPartitioning(reader);
  if (reader.accept("UPDATE", "STATISTICS"))
    return { kind: "maintain", what: "STATISTICS", table: reader.name(), index: reader.optionalColumns()?.[0] };
  if (reader.accept("ALTER", "INDEX")) {
    const index = reader.identifier();
    reader.expect("ON");
    const table = reader.name();
    if (reader.accept("REBUILD"))
      return { kind: "maintain", what: "INDEX", table, index, compression: parseStorage(reader).compression };
    reader.expect("REORGANIZE");
    const partition = reader.accept("PARTITION", "=") ? Number(reader.integer()) : undefined;
    return { kind: "maintain", what: "INDEX", table, index, partition };
  }
  if (reader.accept("TRUNCATE", "TABLE")) return { kind: "truncate", table: reader.name() };
  if (reader.accept("ALTER", "SCHEMA")) {
    const schema = reader.identifier();
    reader.expect("TRANSFER");
    return { kind: "transfer", schema, name: reader.name() };
  }
  return parsePermission(reader);
}

function parseCreate(reader: Reader): SchemaStatement {
  if (reader.accept("TABLE")) {
    const name = reader.name();
    const definition = reader.parenthesized(() => parseTableElements(reader));
    return { kind: "createTable", name, definition: { ...definition, ...parseStorage(reader) } };
  }
  if (reader.accept("PARTITION")) return parsePartitioning(reader);
  const what = reader.acceptAny("SCHEMA", "ROLE");
  if (what) {
    const name = reader.identifier();
    if (reader.accept("AUTHORIZATION")) reader.identifier();
    return { kind: "createNamed", what, name };
  }
  const traits = parseIndexTraits(reader);
  reader.expect("INDEX");
  const name = reader.identifier();
  reader.expect("ON");
  return { kind: "createIndex", table: reader.name(), index: parseIndexBody(reader, { ...traits, name }) };
}

function parsePartitioning(reader: Reader): SchemaStatement {
  const what = reader.expectAny("FUNCTION", "SCHEME");
  const name = reader.identifier();
  const created = { kind: "createNamed", what: `PARTITION ${what}`, name } as const;
  if (what === "FUNCTION") {
    reader.parenthesized(() => reader.type());
    reader.expect("AS", "RANGE", "RIGHT", "FOR", "VALUES");
    return { ...created, partitions: { boundaries: reader.group(() => Number(reader.integer())) } };
  }
  reader.expect("AS", "PARTITION");
  const functionName = reader.identifier();
  reader.accept("ALL");
  reader.skipOptions("TO");
  return { ...created, partitions: { functionName } };
}

function parseAlterPartitioning(reader: Reader): SchemaStatement {
  const what = reader.expectAny("FUNCTION", "SCHEME");
  const altered = { kind: "alterNamed", what: `PARTITION ${what}`, name: reader.identifier() } as const;
  if (what === "FUNCTION") {
    reader.expect("(", ")", "SPLIT", "RANGE");
    return { ...altered, split: Number(reader.parenthesized(() => reader.integer())) };
  }
  reader.expect("NEXT", "USED");
  reader.identifier();
  return altered;
}

function parseDrop(reader: Reader): SchemaStatement {
  if (reader.accept("PARTITION")) {
    return {
      kind: "drop",
      what: `PARTITION ${reader.expectAny("FUNCTION", "SCHEME")}`,
      ifExists: false,
      names: [[reader.identifier()]],
    };
  }
  const what = reader.expectAny("TABLE", "VIEW", "PROCEDURE", "PROC", "INDEX", "SCHEMA", "ROLE");
  const ifExists = reader.accept("IF", "EXISTS");
  if (what !== "INDEX") {
    return {
      kind: "drop",
      what: what === "PROC" ? "PROCEDURE" : what,
      ifExists,
      names: reader.list(() => reader.name()),
    };
  }
  const names = [reader.identifier()];
  reader.expect("ON");
  return { kind: "dropFromTable", what, names, table: reader.name(), ifExists };
}

function parseAlterTable(reader: Reader): SchemaStatement {
  const table = reader.name();
  if (reader.accept("REBUILD")) return { kind: "maintain", what: "INDEX", table };
  const validate = !reader.accept("WITH") || reader.expectAny("CHECK", "NOCHECK") === "CHECK";
  if (reader.accept("ADD")) return { kind: "addToTable", table, validate, definition: parseTableElements(reader) };
  if (reader.accept("ALTER", "COLUMN")) return { kind: "alterColumn", table, column: parseColumn(reader, []) };
  reader.expect("DROP");
  const what = reader.expectAny("COLUMN", "CONSTRAINT");
  const ifExists = reader.accept("IF", "EXISTS");
  return { kind: "dropFromTable", what, table, ifExists, names: reader.list(() => reader.identifier()) };
}

function parsePermission(reader: Reader): SchemaStatement {
  const state = reader.expectAny("GRANT", "DENY", "REVOKE");
  const permissions = reader.list(() => {
    if (reader.accept("VIEW", "DEFINITION")) return "VIEW DEFINITION";
    return reader.expectAny("SELECT", "INSERT", "UPDATE", "DELETE", "EXECUTE", "ALTER", "CONTROL", "REFERENCES");
  });
  reader.expect("ON");
  const schema = reader.accept("SCHEMA", "::") ? reader.identifier() : undefined;
  reader.accept("OBJECT", "::");
  const object = schema === undefined ? reader.name() : undefined;
  reader.expectAny("TO", "FROM");
  const principals = reader.list(() => (reader.accept("PUBLIC") ? "public" : reader.identifier()));
  return { kind: "permission", state, permissions, schema, object, principals };
}

export function parseTableElements(reader: Reader): TableDefinition {
  const definition: TableDefinition = { columns: [], constraints: [] };
  reader.list(() => {
    if (CONSTRAINT_STARTS.includes(reader.peek().key)) definition.constraints.push(parseConstraint(reader));
    else definition.columns.push(parseColumn(reader, definition.constraints));
  });
  return definition;
}

function parseColumn(reader: Reader, constraints: ConstraintDefinition[]): ColumnDefinition {
  const column: ColumnDefinition = { name: reader.identifier(), type: reader.type() };
  for (;;) {
    if (reader.accept("COLLATE")) column.type = { ...column.type, collation: collationNamed(reader.identifier()) };
    else if (reader.accept("NULL")) column.nullable = true;
    else if (reader.accept("NOT", "NULL")) column.nullable = false;
    else if (reader.accept("IDENTITY")) {
      const [seed = "1", step = "1"] = reader.at("(") ? reader.group(() => reader.integer()) : [];
      column.identity = { seed, step };
    } else if (CONSTRAINT_STARTS.includes(reader.peek().key)) constraints.push(parseConstraint(reader, column.name));
    else return column;
  }
}

/** A constraint or inline index, of the table or, when one is given, of a column. */
function parseConstraint(reader: Reader, column?: string): ConstraintDefinition {
  const name = reader.accept("CONSTRAINT") ? reader.identifier() : undefined;
  if (reader.accept("DEFAULT")) {
    const [value, text] = reader.withText(() => parseValue(reader));
    if (column === undefined) reader.expect("FOR");
    const target = column ?? reader.identifier();
    return { kind: "default", name, value, text, column: target, withValues: reader.accept("WITH", "VALUES") };
  }
  if (reader.accept("CHECK")) {
    const [condition, text] = reader.withText(() => reader.parenthesized(() => parseCondition(reader)));
    return { kind: "check", name, condition, text };
  }
  if (reader.accept("FOREIGN", "KEY") || reader.at("REFERENCES")) {
    const columns = reader.optionalColumns() ?? (column === undefined ? [] : [column]);
    reader.expect("REFERENCES");
    return { kind: "foreignKey", name, columns, table: reader.name(), referenced: reader.optionalColumns() };
  }
  if (reader.accept("INDEX")) {
    return parseIndexBody(reader, { name: reader.identifier(), ...parseIndexTraits(reader) }, column);
  }
  const primary = reader.accept("PRIMARY", "KEY");
  if (!primary) reader.expect("UNIQUE");
  const traits = parseIndexTraits(reader);
  return parseIndexBody(reader, { ...traits, name, unique: true, constraint: primary ? "PK" : "UQ" }, column);
}

type IndexHead = Pick<IndexDefinition, "name" | "constraint" | "unique" | "clustered" | "columnstore">;

function parseIndexTraits(reader: Reader): IndexHead {
  const unique = reader.accept("UNIQUE");
  const layout = reader.acceptAny("CLUSTERED", "NONCLUSTERED");
  return { unique, clustered: layout && layout === "CLUSTERED", columnstore: reader.accept("COLUMNSTORE") };
}

function parseIndexBody(reader: Reader, head: IndexHead, column?: string): IndexDefinition {
  const key = (): KeyColumn => ({ name: reader.identifier(), descending: reader.acceptAny("ASC", "DESC") === "DESC" });
  const implied = column === undefined ? [] : [{ name: column, descending: false }];
  const columns = reader.at("(") ? reader.group(key) : implied;
  const include = reader.accept("INCLUDE") ? reader.group(() => reader.identifier()) : [];
  const [filter, filterText] = reader.accept("WHERE") ? reader.withText(() => parseCondition(reader)) : [];
  return { ...head, kind: "index", columns, include, filter, filterText, ...parseStorage(reader) };
}

function parseStorage(reader: Reader): Storage {
  const parseCompression = (): string | undefined => {
    const [, options] = reader.withText(() => reader.skipOptions("WITH"));
    return /DATA_COMPRESSION\s*=\s*(\w+)/i.exec(options)?.[1]?.toUpperCase();
  };
  const compression = parseCompression();
  const on = reader.accept("ON") ? { name: reader.identifier(), column: reader.optionalColumns()?.[0] } : undefined;
  return { compression: compression ?? parseCompression(), on };
}
