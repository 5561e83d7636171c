import { familyOf, typeText, type SqlType, type Value } from "../model/sql-type.ts";
import type { ObjectName } from "../plan/physical.ts";

/** `[Name]`, or `[schema].[Name]` for something that has a schema. */
export function quoteName(name: string | ObjectName | { readonly name: string }): string {
  if (typeof name === "string") return `[${name.includes("]") ? name.replaceAll("]", "]]") : name}]`;
  return "schema" in name ? `${quoteName(name.schema)}.${quoteName(name.name)}` : quoteName(name.name);
}

/** Most text is printable ASCII without `'` or `$`, and needs no further look. */
const plainText = /^[ -#%&(-~]*$/;

/**
 * Text as a T-SQL expression on one line. Control characters become NCHAR, so that no client finds a GO in it or
 * joins its lines, and `$(` is split, so that sqlcmd substitutes nothing.
 */
export function quoteText(text: string): string {
  if (plainText.test(text)) return `N'${text}'`;
  const pieces = text.split(/(\p{Cc}|[\u2028\u2029])|(?<=\$)(?=\()/u).flatMap((piece: string | undefined, index) => {
    if (!piece) return [];
    return index % 2 === 1 ? `NCHAR(${piece.charCodeAt(0)})` : `N'${piece.replaceAll("'", "''")}'`;
  });
  // Without a (max) operand, + silently stops at 4,000 characters.
  if (pieces.length > 1 && text.length > 4000) pieces.unshift("CONVERT(nvarchar(max), N'')");
  return pieces.join(" + ") || "N''";
}

/** A constant of a type, in a form that reads the same in every language and date format. */
export function quoteValue(value: Value | null | undefined, type: SqlType): string {
  if (value === null || value === undefined) return "NULL";
  const text = String(value);
  switch (familyOf(type)) {
    case "bit":
      return value ? "1" : "0";
    case "integer":
    case "decimal":
    case "float":
      return /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(text) ? text : quoteText(text);
    case "binary":
      return /^0x[\da-f]*$/i.test(text) ? text : quoteText(text);
    case "instant": {
      // datetime reads 2024-03-04 by the connection's DATEFORMAT, but not with a T and seconds.
      const iso = text.replace(" ", "T").replace(/T\d\d:\d\d(?!:)/, "$&:00");
      const literal = quoteText(type.name === "date" || iso.includes("T") ? iso : `${iso}T00:00:00`);
      // Babelfish does not convert text to datetimeoffset unasked.
      return type.name === "datetimeoffset" ? `CAST(${literal} AS ${typeText(type)})` : literal;
    }
    default:
      return quoteText(text);
  }
}

/** Text that is safe after `--`: on one line, and with nothing that sqlcmd or a block comment would act on. */
export function commentText(text: string): string {
  return text
    .replace(/[\p{Cc}\s]{2,}|(?! )[\p{Cc}\s]/gu, " ")
    .replace(/\$(?=\()|\/(?=\*)|\*(?=\/)/g, "$& ")
    .replace(/[\\ ]+$/, "")
    .trim();
}
