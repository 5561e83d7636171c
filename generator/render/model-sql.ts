import { createRequire } from "node:module";
import type * as Formatter from "sql-formatter";
import { lineBreak } from "./layout.ts";

const require = createRequire(import.meta.url);

/** A model's own expression, laid out by sql-formatter, which is loaded only for a model that has one. */
export function modelSql(sql: string): string {
  const { formatDialect, transactsql } = require("sql-formatter") as typeof Formatter;
  const lines = formatDialect(sql, { dialect: transactsql, keywordCase: "upper", tabWidth: 4, expressionWidth: 100 })
    .replace(/N?'(?:[^']|'')*'/g, (literal) => literal.replaceAll("$(", "$' + N'("))
    .split("\n");
  return lines.length > 1 ? ["(", ...lines.map((line) => `    ${line}`), ")"].join(lineBreak) : `(${lines.join("")})`;
}
