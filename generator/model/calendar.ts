import { referable, type Reference, type ReferenceOptions } from "./reference.ts";
import type { SpecialRows, TableOptions } from "./table-options.ts";

/** Options of `calendar`. */
export interface CalendarOptions<S extends string = string> extends TableOptions {
  /** The first day, as `"2020-01-01"`. */
  readonly from: string;
  /** The last day, inclusive. */
  readonly to: string;
  /** The month, 1 to 12, in which the fiscal year starts. Default 1. */
  readonly fiscalYearStartMonth?: number;
  /** Further rows that are no day, such as "Not yet shipped". */
  readonly specialRows?: SpecialRows<S>;
}

/** What `calendar` returns. */
export interface Calendar<S extends string = string> {
  readonly kind: "calendar";
  readonly name: string;
  readonly options: CalendarOptions;
  /** A reference to this calendar, staged as a date. Each role name gets its own view of the calendar. */
  ref(options?: ReferenceOptions<S, never>): Reference<Calendar>;
}

/**
 * A date dimension with YYYYMMDD keys, ISO weeks and fiscal periods, filled when it is deployed.
 * @example const Day = calendar("Date", { from: "2020-01-01", to: "2035-12-31", fiscalYearStartMonth: 7 });
 */
export function calendar<S extends string = never>(name: string, options: CalendarOptions<S>): Calendar<S> {
  return referable<Calendar>("calendar", name, options);
}
