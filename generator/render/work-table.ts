import type { HelperOptions } from "handlebars";
import type { ObjectName } from "../plan/physical.ts";
import type { Settings } from "../plan/plan.ts";
import { all, column, expressionHelpers, type Some } from "./expressions.ts";
import { lineBreak, resolveLineBreaks } from "./layout.ts";

interface WorkColumn {
  readonly name: string;
  readonly declaration: string;
  /** The lines of the expression that fills it, if the table's INSERT does. */
  readonly value: readonly string[] | undefined;
}

/** The work tables of each template that is being rendered, by name. The last is the one being defined. */
const defined = new WeakMap<object, Map<string, WorkColumn[]>>();

function tablesOf({ data }: HelperOptions): Map<string, WorkColumn[]> {
  const { steps } = data as { steps: object };
  return defined.get(steps) ?? defined.set(steps, new Map()).get(steps)!;
}

const tempName = (name: string, { data }: HelperOptions): string => `#${(data as { stem: string }).stem}${name}`;

/** Without it, SQL Server fills a temp table with one thread. Only a table's own procedures have large ones. */
function tablock({ data }: HelperOptions): string {
  const { stem, root } = data as { stem: string; root: { self?: ObjectName; warehouse: Settings } };
  return root.self && stem !== "" && root.warehouse.target.supportsPlanHints ? " WITH (TABLOCK)" : "";
}

/** A block's lines, moved to the left margin. */
function linesOf(block: string): string[] {
  const lines = resolveLineBreaks(block)
    .split("\n")
    .filter((line) => line !== "");
  const margin = lines[0]?.search(/\S/) ?? 0;
  return lines.map((line) => line.slice(margin));
}

/** Items under a heading, indented, with commas between them. */
const listed = (items: readonly (readonly string[])[]): string =>
  items.map((lines) => lines.map((line) => `${lineBreak}    ${line}`).join("")).join(",");

/** Helpers with which a template lists a work table's columns once, each with its value. */
export const workTableHelpers = {
  tablock,
  /** Prints CREATE TABLE for the `workColumn`s in its block. */
  workTable(this: unknown, name: string, options: HelperOptions): string {
    const columns: WorkColumn[] = [];
    tablesOf(options).set(name, columns);
    options.fn(this);
    return `CREATE TABLE ${tempName(name, options)} (${listed(columns.map(({ declaration }) => [declaration]))}${lineBreak});\n`;
  },
  /**
   * Columns of the plan, which take NULL unless `required`, or one that is declared in SQL.
   * The value is the block, or the column of the same name in the row `from`.
   */
  workColumn(this: unknown, given: Some | string, options: HelperOptions): string {
    const { from, required } = options.hash as { from?: string; required?: boolean };
    const block = "fn" in options ? linesOf(options.fn(this)) : undefined;
    const columns =
      typeof given === "string"
        ? [{ name: given.slice(0, given.indexOf(" ")), declaration: given }]
        : all(given).map((of) => ({
            name: column(of),
            declaration: expressionHelpers.declare(of, required ? "NOT NULL" : "NULL"),
          }));
    [...tablesOf(options).values()]
      .at(-1)!
      .push(...columns.map((each) => ({ ...each, value: from ? [`${from}.${each.name}`] : block })));
    return "";
  },
  /** Prints a work table's INSERT, up to the end of its SELECT list. */
  insertInto(name: string, options: HelperOptions): string {
    const filled = tablesOf(options)
      .get(name)!
      .filter(({ value }) => value);
    const names = listed(filled.map((each) => [each.name]));
    return `INSERT INTO ${tempName(name, options)}${tablock(options)} (${names}${lineBreak})${lineBreak}SELECT${listed(filled.map(({ value }) => value!))}`;
  },
};
