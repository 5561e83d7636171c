import type { Calendar } from "../../model/calendar.ts";
import { isDay } from "../constants.ts";
import type { Scope } from "../table-parts.ts";
import { show } from "../wording.ts";
import { checkSpecialRows } from "./special-rows.ts";

export function checkCalendar(scope: Scope<Calendar>): void {
  const { table, report } = scope;
  const { from, to } = table.options;
  for (const [option, day] of Object.entries({ from, to })) {
    if (!isDay(day))
      report(
        "invalid-date",
        [table.name, option],
        `${table.name}.${option} is ${show(day)}, which is not a day.`,
        'Write it as YYYY-MM-DD, such as "2020-01-31".',
      );
  }
  if (isDay(from) && isDay(to) && to < from) {
    report(
      "calendar-backwards",
      [table.name, "to"],
      `The calendar ${table.name} runs backwards: it ends on ${to}, before it starts on ${from}.`,
      "Make from the earlier day.",
    );
  }
  checkSpecialRows(scope);
}
