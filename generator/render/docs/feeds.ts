import type { Extract } from "../../model/extract.ts";
import { extractsOf } from "../../plan/loads/extracts.ts";
import { isLoaded } from "../../plan/loads/load.ts";
import { maxAbsentOf, windowOf } from "../../plan/loads/snapshot.ts";
import { spoken } from "../../plan/names.ts";
import type { DimensionPlan, FactPlan, TablePlan } from "../../plan/plan.ts";
import { joined } from "./wording.ts";

type Draft = readonly [label: string, text: string | false | undefined];

/** A query on one line. A comment to the end of a line is closed, or it would swallow the rest. */
export const oneLine = (sql: string): string =>
  sql
    .replace(/'(?:[^']|'')*'|--(.*)/g, (whole, comment?: string) => (comment === undefined ? whole : `/*${comment} */`))
    .replace(/\s*[\r\n]\s*/g, " ")
    .trim();

function ofExtract([name, { sql, watermark, members = {} }]: [string, Extract]): Draft[] {
  return [
    [`Extract ${name}`, oneLine(sql)],
    [`Watermark of ${name}`, watermark],
    ...Object.entries(members).map(([reference, query]): Draft => [
      `${reference} members of ${name}`,
      oneLine(query.sql),
    ]),
  ];
}

function ofFeed(table: DimensionPlan | FactPlan): Draft[] {
  const { absence, orderedBy } = table.load;
  const { members, percent } = maxAbsentOf(table.options);
  const noun = table.kind === "fact" ? "facts" : "members";
  const guard = `fails if it lacks more than ${members} ${noun} and more than ${percent}% of the live ones, unless @AllowMassDelete = 1`;
  const days = table.kind === "fact" ? table.options.windowDays : undefined;
  const covered = [
    absence?.within.length ? `the values of ${spoken(absence.within)} that it has` : undefined,
    days !== undefined && `the last ${days} days of ${windowOf(table)?.at.name}`,
  ];
  return [
    ["Changes are ordered by", orderedBy?.name],
    ["A snapshot", absence && guard],
    ["A snapshot covers", joined(", and ", covered)],
  ];
}

/** Where a table's rows come from beside staging, and how its changes and snapshots are read. */
export function feedProperties(table: TablePlan): Draft[] {
  if (!isLoaded(table)) return [];
  return [...(table.kind === "historyBridge" ? [] : ofFeed(table)), ...extractsOf(table).flatMap(ofExtract)];
}

/** For the data map. */
export function describeQueries(table: TablePlan): string {
  if (!isLoaded(table)) return "";
  return extractsOf(table)
    .map(([name, { sql }]) => `Extract ${name} reads the table's columns with: ${oneLine(sql)}`)
    .join(" ");
}
