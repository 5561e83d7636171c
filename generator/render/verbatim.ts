import { quoteText } from "./quote.ts";
import { renderTemplate } from "./templates.ts";

/** Stands in for text that the renderer must not tidy, such as a script with its blank lines and trailing spaces. */
export type Keep = (text: string) => string;

const mark = "\u0002";
const slot = new RegExp(`${mark}(\\d+)${mark}`);

/** Renders a template whose view holds text that must come out exactly as it went in. */
export function renderVerbatim(template: string, view: (keep: Keep) => object): string {
  const kept: string[] = [];
  const text = renderTemplate(
    template,
    view((piece) => `${mark}${kept.push(piece) - 1}${mark}`),
  );
  if (kept.length === 0) return text;
  // Unlike join and replace, + does not copy its operands, which come to many megabytes.
  return text.split(slot).reduce((whole, piece, index) => whole + (index % 2 === 0 ? piece : kept[Number(piece)]!));
}

/** The places where a client would act on a script although they lie in a string: `$(`, a backslash that ends a line, a line that reads as a command. */
const hazard = /\$(?=\()|\\(?=[\r\n])|[\r\n](?=[ \t]*(?:(?:go|ed|exit|quit|reset)\b|:|!!))/gi;

/** A script as the argument of `EXEC (...)`: it keeps its lines, and is cut in two wherever a client would act on it. */
export function quoteScript(sql: string): string {
  return quoteExactly(sql).replace(hazard, "$&' + N'");
}

/** A script as a value. Without a (max) operand, + silently stops at 4,000 characters. */
export function quoteScriptValue(sql: string): string {
  return sql.search(hazard) < 0 ? quoteExactly(sql) : `CONVERT(nvarchar(max), N'') + ${quoteScript(sql)}`;
}

/** Text as one literal, exactly. Only for SQL that reaches the server through `quoteScript`. */
export function quoteExactly(text: string): string {
  return `N'${text.replaceAll("'", "''")}'`;
}

/** Text as one plain literal, for places that allow no expression. Text that a client would act on is put on one line and spaced out. */
export function quoteLiteral(text: string): string {
  if (text.search(hazard) < 0 && !/(?![\n\t])\p{Cc}/u.test(text)) return quoteExactly(text);
  return quoteText(text.replace(/[\p{Cc}\s]+/gu, " ").replaceAll("$(", "$ ("));
}
