import { bigintType, bitType, distinct, nullable, systemColumn, textType } from "../columns.ts";
import { unmatchedTableOf } from "../fact.ts";
import { personalFieldsOf } from "../personal.ts";
import type { PhysicalColumn, PhysicalTable, TableRole } from "../physical.ts";
import type { FactPlan, ReferencePlan, Settings, TablePlan } from "../plan.ts";
import { stagedPartsOf } from "../reference.ts";
import type { Context } from "../settings.ts";
import { physicalTable, primaryKey } from "../tables.ts";
import { asKept, imageTable } from "./image-table.ts";
import { planMoveImages } from "./moves.ts";

/** What an undo keeps of a table: its rows as they were before each run overwrote or deleted them. */
export interface Image {
  readonly of: PhysicalTable;
  readonly table: PhysicalTable;
  /** What finds a row, or a set of rows that is replaced together, and the other columns that are kept. */
  readonly key: readonly PhysicalColumn[];
  readonly values: readonly PhysicalColumn[];
  readonly hasIdentity: boolean;
}

/**
 * The side tables that an undo puts back row for row, by the columns of their first index.
 * A load must use the partial `undo/keep` before each write to one of them.
 */
const restoredRoles: readonly TableRole[] = ["held", "changeLog", "lastDelivery", "lastOrder", "tombstones", "members"];

export const isImage = ({ role }: { readonly role: TableRole }): boolean => role.startsWith("undo:");

function planImage(
  settings: Settings,
  of: PhysicalTable,
  suffix: string,
  kept: readonly PhysicalColumn[],
  keyNames: readonly string[],
  isErased = false,
): Image {
  const columns = kept.map(asKept);
  const wasAbsent = systemColumn("_WasAbsent", bitType, [of.owner], "1 when there was no row with this key.");
  const key = columns.filter(({ name }) => keyNames.includes(name));
  // An erasure finds a person's rows by it, among the many notes of new changes.
  const byKey = { purpose: "Kept", columns: key, filter: [{ column: wasAbsent.name, equals: false }] };
  return {
    of,
    table: imageTable(settings, of, {
      role: of.role,
      reference: of.reference,
      suffix,
      description: `Rows of ${of.schema}.${of.name} as they were before recent runs, to undo those.`,
      marks: of.role === "main" ? [] : [wasAbsent],
      columns: distinct(columns),
      indexes: isErased ? [byKey] : [],
    }),
    key,
    values: columns.filter(({ name }) => !keyNames.includes(name)),
    hasIdentity: of.columns.some(({ identity }) => identity !== undefined),
  };
}

/** A side table's image, if it has one. */
export function sideImageOf(settings: Settings, table: PhysicalTable, isErased = false): Image | undefined {
  const { role, owner, columns, indexes } = table;
  if (!restoredRoles.includes(role) || settings.undoDaysOf(owner) === 0) return undefined;
  return planImage(
    settings,
    table,
    role.charAt(0).toUpperCase() + role.slice(1),
    columns,
    indexes[0]!.columns,
    isErased,
  );
}

/** The image of a table's own rows in `etl.ScreenStatistic`, if it has any. */
export function statisticsImageOf({ settings, system }: Context, { name, options }: TablePlan): Image | undefined {
  const screens = Object.values(("screens" in options && options.screens) || {});
  if (!screens.some(({ check }) => check === "outlier") || settings.undoDaysOf(name) === 0) return undefined;
  const statistics = { ...system.screenStatistic, owner: name };
  return planImage(settings, statistics, "Statistics", statistics.columns, ["TableName"]);
}

/**
 * A version's end and its references are worked out again, so they are not kept. A fact is kept with the source keys of
 * its references, since the versions that it pointed at may be gone by the time of the undo.
 */
export function mainImageOf(settings: Settings, table: TablePlan): Image | undefined {
  const { main } = table;
  if (settings.undoDaysOf(table.name) === 0) return undefined;
  if (table.kind === "dimension") {
    const isDerived = ({ id }: PhysicalColumn): boolean =>
      id.role === "key" || (id.role === "system" && ["ValidTo", "IsCurrent"].includes(id.of));
    const kept = main.columns.filter((column) => !isDerived(column));
    return planImage(settings, main, "", kept, [table.key.name]);
  }
  if (table.kind !== "fact" || table.load.key.length === 0) return undefined;
  const sources = table.references
    .filter(({ target, onUnknown }) => target.kind === "dimension" || onUnknown === "unknown")
    .flatMap(stagedPartsOf)
    .filter((part) => !table.stored.some(({ name }) => name === part.name));
  return planImage(settings, main, "", [...main.columns, ...sources], [table.key.name]);
}

/** What facts were staged with, where a run of the dimension makes them forget it. Its runs are those of the dimension. */
export function rematchImageOf(settings: Settings, fact: FactPlan, reference: ReferencePlan): Image | undefined {
  if (reference.identifiers.length === 0 || settings.undoDaysOf(reference.target.name) === 0) return undefined;
  const unmatched = unmatchedTableOf(fact, reference)!;
  return planImage(settings, unmatched, "Unmatched", unmatched.columns, [fact.key.name]);
}

const isPersonalLog = (table: TablePlan, side: PhysicalTable): boolean =>
  table.kind === "dimension" && side === table.changeLog && personalFieldsOf(table).length > 0;

/** The images that are put back row for row. */
export const sideImagesOf = (context: Context, table: TablePlan): Image[] =>
  distinct([
    ...table.tables.map((side) => sideImageOf(context.settings, side, isPersonalLog(table, side))),
    statisticsImageOf(context, table),
  ]);

export const imagesOf = (context: Context, table: TablePlan): Image[] =>
  distinct([mainImageOf(context.settings, table), ...sideImagesOf(context, table)]);

/** Adds a table's images to its tables. The plan stays the same object, since a parent refers to it. */
export function withImages(context: Context, table: TablePlan): TablePlan {
  const rematches =
    table.kind === "fact" ? table.references.map((each) => rematchImageOf(context.settings, table, each)) : [];
  const images = distinct([...imagesOf(context, table), ...rematches]).map((image) => image.table);
  return Object.assign(table, { tables: [...table.tables, ...images, ...planMoveImages(context.settings, table)] });
}

export const canUndo = (settings: Settings, { name, load }: TablePlan): boolean =>
  load !== undefined && settings.undoDaysOf(name) > 0;

/** `etl.UndoPoint`, unless undo is off for every table. */
export function planUndoPoints(settings: Settings, tables: readonly TablePlan[]): PhysicalTable[] {
  if (!tables.some((table) => canUndo(settings, table))) return [];
  const origin = [""];
  const key = [
    systemColumn("TableName", textType(128), origin, "The model table."),
    systemColumn("LoadRunId", bigintType, origin, "The run."),
    systemColumn("Bridge", textType(128), origin, "Empty, or a bridge to which the run could add groups."),
  ];
  const lastKey = systemColumn(
    "LastKey",
    bigintType,
    origin,
    "The highest key of the table, or group, before the run.",
  );
  const id = systemColumn("UndoPointId", bigintType, origin, "Orders the runs as they took effect.");
  return [
    physicalTable({
      role: "system",
      schema: settings.schemas.etl,
      name: "UndoPoint",
      owner: "UndoPoint",
      origin,
      description: "The runs that can be undone, and where the keys that they added begin.",
      columns: [...key, nullable(lastKey), { ...id, identity: 1 }],
      indexes: [primaryKey(...key)],
    }),
  ];
}
