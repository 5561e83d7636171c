import { collationNamed } from "../types.ts";
import type { Call, Expression, Ordering, Window } from "./ast.ts";
import { parseQuery } from "./parse-query.ts";
import type { Reader } from "./reader.ts";

const RESERVED_FUNCTIONS = new Set(["LEFT", "RIGHT", "COALESCE", "NULLIF"]);
const FRAME_WORDS = ["ROWS", "RANGE", "BETWEEN", "UNBOUNDED", "PRECEDING", "FOLLOWING", "CURRENT", "ROW", "AND"];

/** A predicate or a value. */
export function parseCondition(reader: Reader): Expression {
  let left = parseConjunction(reader);
  while (reader.accept("OR")) left = { kind: "logical", operator: "OR", left, right: parseConjunction(reader) };
  return left;
}

function parseConjunction(reader: Reader): Expression {
  let left = parsePredicate(reader);
  while (reader.accept("AND")) left = { kind: "logical", operator: "AND", left, right: parsePredicate(reader) };
  return left;
}

function parsePredicate(reader: Reader): Expression {
  if (reader.accept("NOT")) return { kind: "not", value: parsePredicate(reader) };
  if (reader.accept("EXISTS")) return { kind: "exists", query: reader.parenthesized(() => parseQuery(reader)) };
  const value = parseValue(reader);
  const operator = reader.acceptAny("=", "<>", "!=", "<", "<=", ">", ">=");
  if (operator) return { kind: "compare", operator, left: value, right: parseValue(reader) };
  if (reader.accept("IS", "NULL")) return { kind: "isNull", value };
  if (reader.accept("IS", "NOT", "NULL")) return { kind: "not", value: { kind: "isNull", value } };
  const negated = ["IN", "LIKE", "BETWEEN"].some((key) => reader.at("NOT", key)) && reader.accept("NOT");
  const test = parseTest(reader, value);
  return negated ? { kind: "not", value: test } : test;
}

function parseTest(reader: Reader, value: Expression): Expression {
  if (reader.accept("IN")) {
    return reader.at("(", "SELECT")
      ? { kind: "inQuery", value, query: reader.parenthesized(() => parseQuery(reader)) }
      : { kind: "inList", value, list: reader.group(() => parseValue(reader)) };
  }
  if (reader.accept("LIKE")) {
    const pattern = parseValue(reader);
    return { kind: "like", value, pattern, escape: reader.accept("ESCAPE") ? parseValue(reader) : undefined };
  }
  if (reader.accept("BETWEEN")) {
    const left: Expression = { kind: "compare", operator: ">=", left: value, right: parseValue(reader) };
    reader.expect("AND");
    const right: Expression = { kind: "compare", operator: "<=", left: value, right: parseValue(reader) };
    return { kind: "logical", operator: "AND", left, right };
  }
  return value;
}

export function parseValue(reader: Reader): Expression {
  let left = parseProduct(reader);
  for (let operator; (operator = reader.acceptAny("+", "-", "&", "|", "^"));) {
    left = { kind: "arithmetic", operator, left, right: parseProduct(reader) };
  }
  return left;
}

/** The right side of `=`, or of a compound assignment such as `+=`. */
export function parseAssignedValue(reader: Reader, target: Expression): Expression {
  const operator = reader.expectAny("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=");
  const right = parseValue(reader);
  return operator === "=" ? right : { kind: "arithmetic", operator: operator[0]!, left: target, right };
}

function parseProduct(reader: Reader): Expression {
  let left = parseOperand(reader);
  for (let operator; (operator = reader.acceptAny("*", "/", "%"));) {
    left = { kind: "arithmetic", operator, left, right: parseOperand(reader) };
  }
  return left;
}

function parseOperand(reader: Reader): Expression {
  const operator = reader.acceptAny("-", "+", "~");
  if (operator) return { kind: "unary", operator, value: parseOperand(reader) };
  let value = parsePrimary(reader);
  for (;;) {
    if (reader.accept("COLLATE")) value = { kind: "collate", value, collation: collationNamed(reader.identifier()) };
    else if (reader.accept("AT", "TIME", "ZONE")) value = { kind: "atTimeZone", value, zone: parsePrimary(reader) };
    else return value;
  }
}

function parsePrimary(reader: Reader): Expression {
  const { kind, key } = reader.peek();
  if (kind === "string" || kind === "nstring" || kind === "number" || kind === "binary") {
    return { kind: "literal", form: kind, text: reader.next().text };
  }
  if (kind === "variable") return { kind: "variable", name: reader.variable() };
  if (reader.accept("NULL")) return { kind: "literal", form: "null", text: "" };
  if (reader.accept("DEFAULT")) return { kind: "default" };
  if (reader.accept("CURRENT_TIMESTAMP")) return { kind: "call", name: "GETDATE", args: [] };
  if (reader.accept("CASE")) return parseCase(reader);
  if (reader.at("(", "SELECT")) return { kind: "subquery", query: reader.parenthesized(() => parseQuery(reader)) };
  if (key === "(") return reader.parenthesized(() => parseCondition(reader));
  if (kind === "word" && reader.peek(1).key === "(") {
    if (/^(TRY_)?(CAST|CONVERT)$/.test(key)) return parseConversion(reader);
    if (reader.atIdentifier() || RESERVED_FUNCTIONS.has(key)) return parseCall(reader);
  }
  return { kind: "column", name: reader.name() };
}

function parseCase(reader: Reader): Expression {
  const subject = reader.at("WHEN") ? undefined : parseValue(reader);
  const branches: { when: Expression; then: Expression }[] = [];
  do {
    reader.expect("WHEN");
    const test = parseCondition(reader);
    reader.expect("THEN");
    const when: Expression = subject ? { kind: "compare", operator: "=", left: subject, right: test } : test;
    branches.push({ when, then: parseValue(reader) });
  } while (reader.at("WHEN"));
  const otherwise = reader.accept("ELSE") ? parseValue(reader) : undefined;
  reader.expect("END");
  return { kind: "case", branches, otherwise };
}

function parseConversion(reader: Reader): Expression {
  const { key } = reader.next();
  const lenient = key.startsWith("TRY_");
  return reader.parenthesized((): Expression => {
    if (key.endsWith("CAST")) {
      const value = parseValue(reader);
      reader.expect("AS");
      return { kind: "convert", value, type: reader.type(30), lenient };
    }
    const type = reader.type(30);
    reader.expect(",");
    const value = parseValue(reader);
    return { kind: "convert", type, value, style: reader.accept(",") ? Number(reader.integer()) : undefined, lenient };
  });
}

function parseCall(reader: Reader): Expression {
  const call: Call = { kind: "call", name: reader.next().key, args: [] };
  reader.expect("(");
  call.distinct = reader.accept("DISTINCT");
  if (!reader.accept("*") && !reader.at(")")) call.args = reader.list(() => parseCondition(reader));
  if (call.name === "TRIM" && reader.accept("FROM")) call.args.unshift(parseValue(reader));
  reader.expect(")");
  if (reader.accept("WITHIN", "GROUP")) call.withinGroup = reader.parenthesized(() => parseOrderBy(reader));
  if (reader.accept("OVER")) call.over = reader.parenthesized(() => parseWindow(reader));
  if (call.name === "IIF" && call.args.length === 3) {
    return { kind: "case", branches: [{ when: call.args[0]!, then: call.args[1]! }], otherwise: call.args[2] };
  }
  return call;
}

function parseWindow(reader: Reader): Window {
  const partitionBy = reader.accept("PARTITION", "BY") ? reader.list(() => parseValue(reader)) : [];
  const orderBy = parseOrderBy(reader);
  const frame: string[] = [];
  while (!reader.at(")")) frame.push(reader.acceptAny(...FRAME_WORDS) ?? reader.integer());
  return { partitionBy, orderBy, frame: frame.join(" ") };
}

export function parseOrderBy(reader: Reader): Ordering[] {
  if (!reader.accept("ORDER", "BY")) return [];
  return reader.list(() => ({ value: parseValue(reader), descending: reader.acceptAny("ASC", "DESC") === "DESC" }));
}
