import type { FactAdoption } from "./adoption.ts";
import type { Calendar } from "./calendar.ts";
import type { Columns, TimeNames } from "./column.ts";
import type { FeedOptions } from "./feed-options.ts";
import type { Reference, References } from "./reference.ts";
import type { Screen } from "./screen.ts";
import type { LoadOptions } from "./table-options.ts";

type CalendarNames<R extends References> = { [N in keyof R]: R[N] extends Reference<Calendar> ? N : never }[keyof R] &
  string;

/** Options of `fact`, whose attributes and references are named `Key`, whose times `Time` and whose calendar references `Day`. */
export interface FactOptions<
  A extends Columns = Columns,
  R extends References = References,
  M extends Columns = Columns,
  Key extends string = string,
  Time extends string = string,
  Day extends string = string,
>
  extends LoadOptions, FeedOptions<NoInfer<Key>> {
  /** The attributes and references that identify a row, so that a re-sent row corrects it. Without a grain, rows are only appended. */
  readonly grain?: readonly NoInfer<Key>[];
  /** Staged rows replace all loaded rows with the same values here, such as an invoice's lines. A `grain` then tells the lines apart. */
  readonly replaceBy?: readonly NoInfer<Key>[];
  /** The time attribute, or calendar reference, that picks each dimension's version. */
  readonly occurredAt?: NoInfer<Time | Day>;
  /** Columns that are not added up: an order number, a timestamp. */
  readonly attributes?: A;
  /** Dimensions, calendars, junk dimensions and bridges, by role name. Each becomes `<Role>Key`. */
  readonly references?: R;
  /** The numbers. */
  readonly measures?: M;
  /** `"flagged"`: staging has `IsDeleted`, and a flagged row removes its fact. `"absent"`: a delivery is a full snapshot. */
  readonly deletes?: "ignore" | "flagged" | "absent";
  /** With `deletes: "absent"`: a snapshot covers only so many days of `occurredAt`, up to that of its load, and all later ones. */
  readonly windowDays?: number;
  /** `"columnstore"` (default) or `"rowstore"`, which suits facts that are updated often. */
  readonly storage?: "columnstore" | "rowstore";
  /** For the largest facts: no foreign keys, and no indexes on references. Quality checks look for orphans, and a late change scans. */
  readonly lean?: boolean;
  /** Partitions the table on a calendar reference, over the calendar's range. */
  readonly partition?: {
    /** The calendar reference. */
    readonly by: NoInfer<Day>;
    /** The size of a partition. */
    readonly every: "month" | "year";
  };
  /** The old table whose rows `etl.Adopt<Name>` takes over, once. */
  readonly adopt?: FactAdoption;
  /** Quality rules, by name. */
  readonly screens?: Readonly<Record<string, NoInfer<Screen<A & M, keyof R & string>>>>;
}

/** What `fact` returns. */
export interface Fact {
  readonly kind: "fact";
  readonly name: string;
  readonly options: FactOptions;
}

/**
 * A fact table: `stg.<name>`, `fact.<name>`, `held.<name>` and the procedure `etl.Load<name>`.
 * @example
 * const Sale = fact("Sale", {
 *   grain: ["OrderNumber"],
 *   occurredAt: "SoldAt",
 *   attributes: { OrderNumber: nvarchar(20), SoldAt: datetime2() },
 *   references: { Customer: Customer.ref() },
 *   measures: { Amount: decimal(19, 4) },
 * });
 */
export function fact<
  A extends Columns = Record<never, never>,
  R extends References = Record<never, never>,
  M extends Columns = Record<never, never>,
>(name: string, options: FactOptions<A, R, M, (keyof A | keyof R) & string, TimeNames<A>, CalendarNames<R>>): Fact {
  return Object.freeze({ kind: "fact", name, options: options as unknown as FactOptions });
}
