import type { Normalizer } from "../model/dimension.ts";
import { familyOf, typeText } from "../model/sql-type.ts";
import type { Target } from "../targets/target.ts";
import { column, expressionHelpers, type Printable } from "./expressions.ts";
import { normalizedPart } from "./identifiers.ts";
import { lineBreak } from "./layout.ts";
import { withoutVariables } from "./model-sql.ts";

/** A user's own lines, moved to the left margin, with nothing in a string that sqlcmd would substitute. */
export function sqlLines(sql: string): string {
  const [first = "", ...others] = withoutVariables(sql)
    .trim()
    .split(/\r\n?|\n/);
  const margin = Math.min(...others.filter((line) => line.trim() !== "").map((line) => line.search(/\S/)));
  return [first, ...others.map((line) => line.slice(margin).trimEnd())].filter((line) => line !== "").join(lineBreak);
}

/** A query's column, whose type is not known. If text is wanted, it becomes text whole, in the wanted collation. */
export function sourceValue(of: Printable, alias: string, target: Target): string {
  const value = column(of, alias);
  if (familyOf(of.type) !== "text") return value;
  const { length = 1 } = of.type;
  const size = length === "max" || length > 2000 ? "max" : 4000;
  // Without a style, SQL Server drops a datetime's seconds and the digits of a float or money.
  const text = target.supportsStyleOnAnyType
    ? `CONVERT(nvarchar(${size}), ${value}, 126)`
    : `CAST(${value} AS nvarchar(max))`;
  return `${text} ${expressionHelpers.collation(of)}`;
}

/** A query's text after some normalising steps. They would cut text beyond 400 characters, so that is left as it is. */
export function tidiedValue(of: Printable, steps: readonly Normalizer[], alias: string, target: Target): string {
  const plain = { ...of, caseSensitive: false };
  const value = sourceValue(plain, alias, target);
  const tidied = normalizedPart({ ...plain, variable: value }, steps, alias);
  return `CASE WHEN LEN(${value}) > 400 THEN ${value} ELSE ${tidied} END ${expressionHelpers.collation(of)}`;
}

/** The columns whose source values go through TRY_CAST. */
export const castColumns = (columns: readonly Printable[]): Printable[] =>
  columns.filter(({ type }) => familyOf(type) !== "text" && familyOf(type) !== "binary");

/** A source value that is not text in its column's type, or NULL where that would change it. `typed` has its TRY_CAST. */
export function exactValue(of: Printable, alias: string, typed: string): string {
  const value = column(of, alias);
  const { name, length, scale = 0 } = of.type;
  if (familyOf(of.type) === "binary") {
    const cast = `CAST(${value} AS ${typeText(of.type)})`;
    return length === "max" ? cast : `CASE WHEN DATALENGTH(${value}) <= ${length} THEN ${cast} END`;
  }
  const cast = column(of, typed);
  // A datetime counts in thirds of a hundredth of a second, and stands for the milliseconds that it shows.
  const showsDatetime = name === "datetime2" && scale >= 3 && scale < 7;
  const isSame = showsDatetime ? `${value} IN (${cast}, TRY_CAST(${cast} AS datetime))` : `${cast} = ${value}`;
  // Empty text would become 0 or 1900-01-01.
  return `CASE WHEN ${isSame} AND DATALENGTH(${value}) > 0 THEN ${cast} END`;
}
