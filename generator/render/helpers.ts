import Handlebars, { type HelperDelegate, type HelperOptions } from "handlebars";
import type { Normalizer } from "../model/dimension.ts";
import { familyOf, typeText } from "../model/sql-type.ts";
import { keptMarkOf } from "../plan/kept-marks.ts";
import type { Step } from "../plan/loads/step.ts";
import { spoken } from "../plan/names.ts";
import type { ObjectName } from "../plan/physical.ts";
import type { Field, Settings } from "../plan/plan.ts";
import { identityInsertName } from "../sql/identity-insert.ts";
import type { TargetPartial } from "../targets/target.ts";
import { column, expressionHelpers, filledKey, logText, type Printable } from "./expressions.ts";
import { instant, takenKey, wallClock } from "./times.ts";
import { keyHelpers } from "./key-expressions.ts";
import { joinWithCommas, lineBreak, resolveLineBreaks } from "./layout.ts";
import { modelSql } from "./model-sql.ts";
import { viewQuery } from "./own-view.ts";
import { commentText, quoteName, quoteText, quoteValue } from "./quote.ts";
import { castColumns, exactValue, sourceValue, sqlLines, tidiedValue } from "./source-values.ts";
import { workTableHelpers } from "./work-table.ts";
import { undoHelpers } from "./undo-helpers.ts";

/** Calls a plain function with a helper's positional arguments. */
function positional(print: (...args: never[]) => unknown): HelperDelegate {
  return (...args: unknown[]) => print(...(args.slice(0, -1) as never[]));
}

const printers = {
  q: quoteName,
  text: (...pieces: string[]): string => quoteText(pieces.join("")),
  value: quoteValue,
  type: typeText,
  comment: commentText,
  eq: (left: unknown, right: unknown): boolean => left === right,
  /** Objects by name, for a comment. */
  names: (objects: readonly { name: string }[]): string => commentText(objects.map(quoteName).join(", ")),
  /** A time that is only compared with others of its column. An offset goes to UTC, where no hour comes twice. */
  sortable: (column: Printable, alias: string): string => instant("UTC", column, alias),
  modelSql,
  viewQuery,
  sqlLines,
  castColumns,
  exactValue,
  spoken,
  keptMark: (field: Field): Printable | undefined => (field.spec.keepWhenNull ? keptMarkOf(field) : undefined),
  /** The columns that an old table's are read into. */
  intoColumns: (old: readonly { into: Printable }[]): Printable[] => old.map(({ into }) => into),
  /** True for a row that has the first part of a key, and so was joined. */
  hasKey: filledKey,
  lacksKey: ([first]: readonly Printable[], alias: string): string => `${column(first!, alias)} IS NULL`,
  isText: ({ type }: Printable): boolean => familyOf(type) === "text",
  isUnicode: ({ type }: Printable): boolean => type.name === "nvarchar" || type.name === "nchar",
  /** Whether some text does not fit the column. */
  isLimitedText: ({ type }: Printable): boolean =>
    familyOf(type) === "text" && (type.length !== "max" || type.name === "varchar"),
  ...expressionHelpers,
  ...keyHelpers,
};

interface Frame {
  readonly root: { readonly warehouse: Settings };
  readonly steps: { count: number };
  stem: string;
}

const frameOf = (options: HelperOptions): Frame => options.data as Frame;

function now(options: HelperOptions): string {
  const { timeZone } = frameOf(options).root.warehouse;
  return timeZone === "UTC"
    ? "SYSUTCDATETIME()"
    : `CONVERT(datetime2(7), SYSDATETIMEOFFSET() AT TIME ZONE ${quoteText(timeZone)})`;
}

export const helpers: Record<string, HelperDelegate> = {
  ...Object.fromEntries(Object.entries(printers).map(([name, print]) => [name, positional(print)])),
  /** The next step's number. */
  step: (options: HelperOptions): number => ++frameOf(options).steps.count,
  /** A temp table's name, to pass to a partial. */
  temp: (...args: unknown[]): string => `#${frameOf(args.pop() as HelperOptions).stem}${args.join("")}`,
  /** A temp table of another view. */
  tempOf: (view: { stem: string }, name: string): string => `#${view.stem}${name}`,
  /** True for a row `r` that has not been set aside: of this view's rows, or of another's. */
  isLoadable: (...args: unknown[]): string => {
    const { stem } = (args.length > 1 ? args[0] : frameOf(args[0] as HelperOptions)) as { stem: string };
    return `NOT EXISTS (SELECT 1 FROM #${stem}SetAside AS a WHERE a.[_RowId] = r.[_RowId])`;
  },
  ...workTableHelpers,
  ...undoHelpers,
  /** The call of one of a load's inner procedures. It passes the variables of its parameters' names, unless an argument names another. */
  call: (step: Step, { hash }: HelperOptions): string => {
    const others = hash as Record<string, string | undefined>;
    const values = step.parameters.map(
      ({ name, isOutput }) => (others[name] ?? `@${name}`) + (isOutput ? " OUTPUT" : ""),
    );
    const gap = values.length > 4 ? `${lineBreak}    ` : " ";
    return `EXEC ${quoteName(step)}${values.map((value) => gap + value).join(",")}${others.recompile ? `${gap}WITH RECOMPILE` : ""};`;
  },
  /** Runs a block on a view that has a stem of its own, and so its own temp tables. */
  within: (view: { stem: string }, options: HelperOptions): string =>
    options.fn(view, { data: { ...(Handlebars.createFrame(options.data as object) as object), stem: view.stem } }),
  instant: (columns: Printable[], alias: string, options: HelperOptions): string =>
    instant(frameOf(options).root.warehouse.timeZone, columns, alias),
  /** The present, in the warehouse's zone. */
  now,
  /** A day from now. A later time counts as the future. */
  tomorrow: (options: HelperOptions): string => `DATEADD(day, 1, ${now(options)})`,
  /** A time with an offset as the warehouse's clocks showed it. */
  wallClock: (column: Printable, alias: string, options: HelperOptions): string =>
    wallClock(frameOf(options).root.warehouse.timeZone, column, alias),
  /** The source key of a reference with `from`. */
  takenKey: (field: Field, alias: string, options: HelperOptions): string =>
    takenKey(frameOf(options).root.warehouse.timeZone, field, alias),
  /** One of the objects that every warehouse has in its `etl` schema. */
  etl: (name: string, options: HelperOptions): string =>
    quoteName({ schema: frameOf(options).root.warehouse.schemas.etl, name }),
  sourceValue: (column: Printable, alias: string, options: HelperOptions): string =>
    sourceValue(column, alias, frameOf(options).root.warehouse.target),
  tidiedValue: (column: Printable, steps: Normalizer[], alias: string, options: HelperOptions): string =>
    tidiedValue(column, steps, alias, frameOf(options).root.warehouse.target),
  /** Columns as one short text, for a log. */
  logText: (columns: Printable[], alias: string, options: HelperOptions): string =>
    logText(columns, alias, frameOf(options).root.warehouse.target.supportsCuttingEmoji),
  /** A table as SET IDENTITY_INSERT must name it. Without a schema it is one of those that every warehouse has in `dim`. */
  identityInsert: (table: ObjectName | string, options: HelperOptions): string => {
    const { target, schemas } = frameOf(options).root.warehouse;
    const parts = typeof table === "string" ? [schemas.dim, table] : [table.schema, table.name];
    return parts.map((part) => quoteName(identityInsertName(part, target))).join(".");
  },
  /** The path of the target's version of a partial. */
  forTarget: (partial: TargetPartial, options: HelperOptions): string =>
    `targets/${frameOf(options).root.warehouse.target.partials[partial]}/${partial}`,
  /** One of the objects that every warehouse has in its `dim` schema. */
  dim: (name: string, options: HelperOptions): string =>
    quoteName({ schema: frameOf(options).root.warehouse.schemas.dim, name }),
  /** The SQL of a block as a text constant, on one line. */
  asLiteral(this: unknown, options: HelperOptions): string {
    return quoteText(
      resolveLineBreaks(options.fn(this))
        .trim()
        .replace(/(?<=\()\n *|\n *(?=\))/g, "")
        .replace(/\n\s*/g, " "),
    );
  },
  /** Puts commas between the items of a block, one item a line. */
  commas(this: unknown, options: HelperOptions): string {
    return joinWithCommas(options.fn(this));
  },
};
