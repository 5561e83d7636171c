import type { HelperDelegate, HelperOptions } from "handlebars";
import { typeText } from "../model/sql-type.ts";
import { expressionHelpers } from "./expressions.ts";
import { joinWithCommas } from "./layout.ts";
import { commentText, quoteName, quoteText, quoteValue } from "./quote.ts";
import { unwrap } from "./strict-view.ts";

/** Calls a plain function with a helper's positional arguments. */
function positional(print: (...args: never[]) => unknown): HelperDelegate {
  return (...args: unknown[]) => print(...(args.slice(0, -1).map(unwrap) as never[]));
}

const printers = {
  q: quoteName,
  text: (...pieces: string[]): string => quoteText(pieces.join("")),
  value: quoteValue,
  type: typeText,
  comment: commentText,
  eq: (left: unknown, right: unknown): boolean => left === right,
  ...expressionHelpers,
};

export const helpers: Record<string, HelperDelegate> = {
  ...Object.fromEntries(Object.entries(printers).map(([name, print]) => [name, positional(print)])),
  /** The next step's number. */
  step: (options: HelperOptions): number => ++(options.data as { steps: { count: number } }).steps.count,
  /** Puts commas between the items of a block, one item a line. */
  commas(this: unknown, options: HelperOptions): string {
    return joinWithCommas(options.fn(this));
  },
};
