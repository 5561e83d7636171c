import { holidaysOf, namesIn } from "../../plan/day-names.ts";
import { spoken } from "../../plan/names.ts";
import { subjectsOf } from "../../plan/personal.ts";
import type {
  BridgePlan,
  CalendarPlan,
  DimensionPlan,
  FactPlan,
  HistoryBridgePlan,
  Settings,
  TablePlan,
} from "../../plan/plan.ts";
import type { Property } from "./content.ts";
import { feedProperties } from "./feeds.ts";
import { describeIdentifier, describeSourceValues, fullName, joined, shown } from "./wording.ts";

type Draft = readonly [label: string, text: string | false | undefined];

const present = (drafts: readonly Draft[]): Property[] =>
  drafts.filter((draft): draft is Property => Boolean(draft[1]));

function specialRows(table: CalendarPlan | DimensionPlan): Draft {
  const rows = table.specialRows.map((row) =>
    joined(" for ", [`${row.key} ${shown(row.label)}`, spoken(describeSourceValues(row))]),
  );
  return ["Special rows", rows.join(", ")];
}

function ofCalendar(table: CalendarPlan): Draft[] {
  const { options } = table;
  if ("every" in options) return [["Times", `each ${options.every} of a day`], specialRows(table)];
  const { from, to, fiscalYearStartMonth = 1, weeks, weekend, language } = options;
  const { months } = namesIn();
  const lastMonth = months.at(fiscalYearStartMonth - 2);
  const end = weeks?.rule === "last" ? `last ${weeks.endsOn} of` : `${weeks?.endsOn} nearest the end of`;
  const holidays = holidaysOf(options);
  return [
    ["Days", `${from} to ${to}`],
    ["Fiscal year starts in", months[fiscalYearStartMonth - 1]],
    ["Fiscal weeks", weeks && `${weeks.pattern}, in years that end on the ${end} ${lastMonth}`],
    ["Weeks start on", options.firstDayOfWeek],
    ["Weekend", weekend && (spoken(weekend) || "none")],
    ["Holidays", holidays.length > 0 && `${holidays.length}, from ${holidays[0]?.day} to ${holidays.at(-1)?.day}`],
    ["Language", typeof language === "string" && language],
    specialRows(table),
  ];
}

function ofDimension(table: DimensionPlan): Draft[] {
  const deletes = {
    ignore: undefined,
    flagged: "flagged by IsDeleted in staging",
    absent: "members that are absent from the staged snapshot",
  };
  return [
    ["Natural key", spoken(table.naturalKey)],
    ["History", table.hasHistory ? "a row for each version of a member" : "one row for each member"],
    ["Change time", table.load.changedAt?.name ?? (table.hasHistory && "the load's @AsOf")],
    ["Deletes", deletes[table.deletes]],
    ["A member's rows in a delivery", table.options.resends === "history" && "are its whole history"],
    [
      "Parent",
      table.hierarchy && `${table.hierarchy.parent.name}, rolled up by ${spoken(table.hierarchy.tables.map(fullName))}`,
    ],
    ["Also matched as", table.identifiers.map(describeIdentifier).join("; ")],
    ["Duplicates", table.merges && `are merged by Merge${table.name}`],
    specialRows(table),
  ];
}

function ofBridge(table: BridgePlan | HistoryBridgePlan): Draft[] {
  const { member, share } = table;
  const history = table.kind === "historyBridge" ? table : undefined;
  const isShared = table.kind === "bridge" && table.isShared;
  return [
    ["Owner", history && fullName(history.owner.target.main)],
    ["Members", fullName(member.target.main)],
    ["Weights", share ? "in proportion to the staged Share" : "equal"],
    ["Groups", !history && (isShared ? "shared by facts with the same members" : "one for each fact")],
    ["Change time", history && (history.load.changedAt?.name ?? "the load's @AsOf")],
  ];
}

function ofFact(table: FactPlan): Draft[] {
  const { grain, replaceBy, occurredAt, partition } = table.options;
  const isColumnstore = table.main.indexes.some(({ kind }) => kind === "columnstore");
  const partitions = table.main.partitioning && `a partition for each ${partition?.every} of ${partition?.by}`;
  const keyless = replaceBy ? `in a set for each ${spoken(replaceBy)}` : "with no key, so rows are only appended";
  return [
    [
      "Grain",
      grain
        ? `one row for each ${spoken([...new Set([...(replaceBy ?? []), ...grain])])}`
        : `each staged row, ${keyless}`,
    ],
    ["Replaced as a set by", replaceBy && spoken(replaceBy)],
    ["Occurred at", occurredAt],
    ["Change time", table.load.changedAt?.name],
    ["Deletes", table.load.deleteFlag && "flagged by IsDeleted in staging"],
    ["Deletes", table.load.absence && "facts that are absent from a snapshot"],
    ["Storage", joined(", ", [isColumnstore ? "columnstore" : "rowstore", partitions])],
    ["Lean", table.isLean && "no foreign keys or indexes on references; quality checks look for orphans"],
  ];
}

/** What a reader should know about a table before its columns. */
export function tableProperties(table: TablePlan): Property[] {
  if (table.kind === "calendar") return present(ofCalendar(table));
  if (table.kind === "junk") return present([["Rows", "one for each combination of values that a fact has had"]]);
  const { load } = table;
  const hooks = Object.entries(table.options.hooks ?? {}).map(
    ([when, hook]: [string, string | { schema: string; name: string } | undefined]) =>
      hook && `${when} ${typeof hook === "string" ? hook : fullName(hook)}`,
  );
  return present([
    ...(table.kind === "dimension"
      ? ofDimension(table)
      : table.modelKind === "bridge"
        ? ofBridge(table)
        : ofFact(table)),
    ...feedProperties(table),
    [
      "Personal",
      subjectsOf(table)
        .map(
          ({ fields, dimension, reference }) =>
            `${spoken(fields)}, which Erase${dimension.name} erases${reference ? ` by ${reference.name}` : ""}`,
        )
        .join("; "),
    ],
    ["Source", load && joined(", ", [load.source.system, load.source.location, load.source.table])],
    [
      "Staged in",
      load && joined(", ", [spoken(table.intakes.map(({ staging }) => fullName(staging))), load.isText && "as text"]),
    ],
    ["Staging time", load && "_StagedAt, in UTC, which is filled by default"],
    ["Deliveries", load && (load.onlyEnded ? "only those that EndDelivery has ended" : "whatever is staged")],
    ["Adopted", "adopt" in table.options && table.options.adopt && `once, from an old table, by Adopt${table.name}`],
    ["Hooks", joined(", ", hooks)],
  ]);
}

export function warehouseProperties({ target, merge, timeZone, version }: Settings): Property[] {
  return present([
    ["Generated for", target.supportsMerge && !merge ? `${target.title}, without MERGE` : target.title],
    ["Time zone", timeZone],
    ["Version", version],
  ]);
}
