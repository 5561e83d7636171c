import { NULL } from "../types.ts";
import { compileError } from "../errors.ts";
import type { Argument, BareStatement, Batch, Expression, ModuleBody, Parameter, Statement } from "./ast.ts";
import { parseDataStatement } from "./parse-data.ts";
import { parseAssignedValue, parseCondition, parseValue } from "./parse-expression.ts";
import { parseCommonTables, parseQuery } from "./parse-query.ts";
import { parseSchemaStatement, parseTableElements } from "./parse-schema.ts";
import { Reader } from "./reader.ts";

const CACHE_LIMIT = 500;
const cache = new Map<string, Batch>();

/** Parses one batch. The same text gives the same tree, so what is printed from it can be cached too. */
export function parseBatch(text: string): Batch {
  const batch = cache.get(text) ?? parseWhole(new Reader(text));
  cache.delete(text);
  cache.set(text, batch);
  if (cache.size > CACHE_LIMIT) cache.delete(cache.keys().next().value!);
  return batch;
}

/** The parameter list that sp_executesql takes as a string. */
export function parseParameterList(text: string): Parameter[] {
  const reader = new Reader(text);
  const parameters = parseParameters(reader);
  if (reader.peek().kind !== "end") throw reader.unexpected();
  return parameters;
}

function emptyBatch(): Batch {
  return { statements: [], variables: new Map(), tableVariables: new Map() };
}

function parseWhole(reader: Reader): Batch {
  if (!atModule(reader)) return parseBody(reader);
  const { line } = reader.peek();
  const mode = reader.accept("CREATE", "OR", "ALTER") ? "either" : reader.next().key === "CREATE" ? "create" : "alter";
  const isView = reader.next().key === "VIEW";
  const name = reader.name();
  const body = isView ? parseView(reader) : parseProcedure(reader);
  const statement = { kind: "createModule", mode, name, body, text: reader.source } as const;
  return { ...emptyBatch(), statements: [{ kind: "schema", statement, line }] };
}

function atModule(reader: Reader): boolean {
  if (!reader.at("CREATE") && !reader.at("ALTER")) return false;
  return ["PROC", "PROCEDURE", "VIEW"].includes(reader.peek(reader.at("CREATE", "OR", "ALTER") ? 3 : 1).key);
}

function parseView(reader: Reader): ModuleBody {
  const columns = reader.optionalColumns();
  reader.expect("AS");
  const view: ModuleBody = { kind: "view", columns, ctes: parseCommonTables(reader), query: parseQuery(reader) };
  reader.accept(";");
  if (reader.peek().kind !== "end") throw reader.unexpected();
  return view;
}

function parseProcedure(reader: Reader): ModuleBody {
  const parameters = reader.at("(") ? reader.parenthesized(() => parseParameters(reader)) : parseParameters(reader);
  if (reader.accept("WITH"))
    reader.list(() =>
      reader.accept("EXECUTE", "AS") ? reader.expectAny("OWNER", "CALLER", "SELF") : reader.expect("RECOMPILE"),
    );
  reader.expect("AS");
  return { kind: "procedure", parameters, batch: parseBody(reader) };
}

function parseParameters(reader: Reader): Parameter[] {
  if (reader.peek().kind !== "variable") return [];
  return reader.list(() => {
    const name = reader.variable();
    reader.accept("AS");
    // Only a parameter can be a sql_variant here. Each call gives it the type of its value.
    const type = reader.accept("SQL_VARIANT") ? { ...NULL, name: "sql_variant" } : reader.type();
    const fallback = reader.accept("=") ? parseAtom(reader) : undefined;
    return { name, type, fallback, output: reader.acceptAny("OUTPUT", "OUT") !== undefined };
  });
}

function parseBody(reader: Reader): Batch {
  const batch = emptyBatch();
  batch.statements = parseStatements(reader, batch);
  if (reader.peek().kind !== "end") throw reader.unexpected();
  return batch;
}

function parseStatements(reader: Reader, batch: Batch): Statement[] {
  const statements: Statement[] = [];
  while (reader.peek().kind !== "end" && !reader.at("END")) {
    if (!reader.accept(";")) statements.push(parseStatement(reader, batch));
  }
  return statements;
}

function parseStatement(reader: Reader, batch: Batch): Statement {
  const { line } = reader.peek();
  const statement = parseBareStatement(reader, batch);
  reader.accept(";");
  return { ...statement, line };
}

function parseBareStatement(reader: Reader, batch: Batch): BareStatement {
  if (atModule(reader) || (reader.at("CREATE", "SCHEMA") && reader.previous())) {
    throw compileError(
      111,
      `'${reader.peek().key} ${reader.peek(1).key}' must be the first statement in a query batch.`,
    );
  }
  if (reader.at("WITH") && ![";", "BEGIN", "TRY", "CATCH", "AS", undefined].includes(reader.previous()?.key)) {
    throw compileError(319, "Incorrect syntax near 'WITH'. The previous statement must end with a semicolon.");
  }
  if (
    ["WITH", "SELECT", "INSERT", "UPDATE", "DELETE", "MERGE"].includes(reader.peek().key) &&
    !reader.at("UPDATE", "STATISTICS")
  ) {
    return { kind: "data", statement: parseDataStatement(reader) };
  }
  if (reader.accept("DECLARE")) return parseDeclare(reader, batch);
  if (reader.accept("SET")) return parseSet(reader);
  if (reader.accept("BEGIN")) return parseBegin(reader, batch);
  if (reader.acceptAny("EXEC", "EXECUTE")) return parseExecute(reader);
  if (reader.accept("IF")) {
    const condition = parseCondition(reader);
    const then = parseStatement(reader, batch);
    return {
      kind: "if",
      condition,
      then,
      otherwise: reader.accept("ELSE") ? parseStatement(reader, batch) : undefined,
    };
  }
  if (reader.accept("WHILE"))
    return { kind: "while", condition: parseCondition(reader), body: parseStatement(reader, batch) };
  if (reader.accept("BREAK")) return { kind: "break" };
  if (reader.accept("CONTINUE")) return { kind: "continue" };
  if (reader.accept("PRINT")) return { kind: "print", value: parseValue(reader) };
  if (reader.accept("RETURN")) return { kind: "return", value: atValue(reader) ? parseValue(reader) : undefined };
  if (reader.accept("THROW"))
    return { kind: "throw", args: atValue(reader) ? reader.list(() => parseAtom(reader)) : [] };
  if (reader.accept("RAISERROR")) {
    const args = reader.group(() => parseAtom(reader));
    reader.accept("WITH", "NOWAIT");
    return { kind: "raiserror", args };
  }
  const ending = reader.acceptAny("COMMIT", "ROLLBACK");
  if (ending) {
    // A word here would be a transaction's name, even THROW. Named transactions are not modelled.
    if (reader.acceptAny("TRANSACTION", "TRAN") && reader.atIdentifier()) throw reader.unexpected();
    return { kind: ending === "COMMIT" ? "commit" : "rollback" };
  }
  return { kind: "schema", statement: parseSchemaStatement(reader) };
}

function atValue(reader: Reader): boolean {
  const { kind, key } = reader.peek();
  return (
    ["number", "string", "nstring", "binary", "variable"].includes(kind) || ["(", "-", "NULL", "DEFAULT"].includes(key)
  );
}

/** An argument of EXEC, THROW or RAISERROR, which cannot be an expression. */
function parseAtom(reader: Reader): Expression {
  const value = parseValue(reader);
  const { kind } = value.kind === "unary" ? value.value : value;
  if (kind !== "literal" && kind !== "variable" && kind !== "default") throw reader.unexpected();
  return value;
}

function parseBegin(reader: Reader, batch: Batch): BareStatement {
  if (reader.acceptAny("TRANSACTION", "TRAN")) return { kind: "begin" };
  const isTry = reader.accept("TRY");
  if (reader.at("END")) throw reader.unexpected();
  const statements = parseStatements(reader, batch);
  reader.expect("END");
  if (!isTry) return { kind: "block", statements };
  reader.expect("TRY", "BEGIN", "CATCH");
  const handler = parseStatements(reader, batch);
  reader.expect("END", "CATCH");
  return { kind: "try", body: statements, handler };
}

function parseDeclare(reader: Reader, batch: Batch): BareStatement {
  const statements: Statement[] = [];
  reader.list(() => {
    const { line } = reader.peek();
    const variable = reader.variable();
    if (batch.variables.has(variable) || batch.tableVariables.has(variable)) {
      throw compileError(134, `The variable name '${variable}' has already been declared.`);
    }
    reader.accept("AS");
    if (reader.accept("TABLE")) {
      batch.tableVariables.set(
        variable,
        reader.parenthesized(() => parseTableElements(reader)),
      );
      return;
    }
    batch.variables.set(variable, reader.type());
    if (reader.accept("=")) statements.push({ kind: "assign", variable, value: parseValue(reader), line });
  });
  return { kind: "block", statements };
}

function parseSet(reader: Reader): BareStatement {
  if (reader.peek().kind === "variable") {
    const variable = reader.variable();
    return { kind: "assign", variable, value: parseAssignedValue(reader, { kind: "variable", name: variable }) };
  }
  if (reader.accept("IDENTITY_INSERT")) {
    return { kind: "identityInsert", table: reader.name(), on: reader.expectAny("ON", "OFF") === "ON" };
  }
  if (reader.accept("TRANSACTION", "ISOLATION", "LEVEL")) {
    if (reader.accept("READ")) reader.expectAny("COMMITTED", "UNCOMMITTED");
    else if (!reader.accept("REPEATABLE", "READ")) reader.expectAny("SERIALIZABLE", "SNAPSHOT");
    return { kind: "option", names: [], value: "" };
  }
  const names = reader.list(() => reader.next().key);
  return { kind: "option", names, value: reader.at("-") ? reader.integer() : reader.next().text.toUpperCase() };
}

function parseExecute(reader: Reader): BareStatement {
  if (reader.accept("(")) {
    const parts: Expression[] = [];
    do {
      const { kind } = reader.peek();
      if (kind === "string" || kind === "nstring")
        parts.push({ kind: "literal", form: kind, text: reader.next().text });
      else parts.push({ kind: "variable", name: reader.variable() });
    } while (reader.accept("+"));
    reader.expect(")");
    return { kind: "executeText", parts };
  }
  const assignee = (): string | undefined => {
    if (reader.peek().kind !== "variable" || reader.peek(1).key !== "=") return undefined;
    const name = reader.variable();
    reader.next();
    return name;
  };
  const argument = (): Argument => ({
    name: assignee(),
    value: parseAtom(reader),
    output: reader.acceptAny("OUTPUT", "OUT") !== undefined,
  });
  const status = assignee();
  const procedure = reader.name();
  const args = atValue(reader) ? reader.list(argument) : [];
  reader.accept("WITH", "RECOMPILE");
  return { kind: "execute", status, procedure, args };
}
