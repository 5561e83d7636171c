import { distinct } from "../columns.ts";
import type { Holder } from "../holders.ts";
import { asErased } from "../loads/forgetting.ts";
import { systemColumns, type Written } from "../loads/printed.ts";
import { tableModule, type Module } from "../module.ts";
import { stemOf } from "../names.ts";
import { hasPersonalLabel, personalFieldsOf, personalRulesOf } from "../personal.ts";
import type { ObjectName, PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { DimensionPlan, IdentifierPlan, TablePlan } from "../plan.ts";
import { clearingOf, imageIn } from "./clearing.ts";
import type { Planner, Repairs } from "./index.ts";
import { commandModule, entryName, innerName, keyParameters, planMemberCommand } from "./member-command.ts";

/** A table that has values which members' personal identifiers had before they were overwritten. */
interface FormerValues {
  readonly rows: PhysicalTable;
  /** What marks a row that has no values of its member. */
  readonly flags: readonly PhysicalColumn[];
  readonly identifiers: readonly { readonly identifier: IdentifierPlan; readonly standIns: readonly Written[] }[];
}

export interface ClearView {
  readonly stem: string;
  readonly table: DimensionPlan;
  readonly entry: ObjectName;
  readonly personalRules: string;
  readonly former: readonly FormerValues[];
  readonly steps: readonly ObjectName[];
}

export const clearNameOf = (table: DimensionPlan): ObjectName => innerName(entryName("Erase", table), "Clear");

function planFormerValues(table: DimensionPlan): FormerValues[] {
  const personal = personalFieldsOf(table);
  const identifiers = table.identifiers.flatMap((identifier) => {
    const parts = identifier.parts.map(({ field }) => field).filter((field) => personal.includes(field));
    return parts.length > 0 ? { identifier, standIns: parts.filter(({ nullable }) => !nullable).map(asErased) } : [];
  });
  const { changeLog, main } = table;
  const tables = distinct([changeLog, imageIn(table, changeLog ?? main)]);
  return identifiers.length > 0
    ? tables.map((rows) => ({ rows, identifiers, flags: systemColumns(rows, "IsInferred", "_WasAbsent") }))
    : [];
}

function planErase(table: DimensionPlan, holders: readonly Holder[]): Repairs {
  const summary = `Erases the personal values of one member of ${table.name}, wherever the warehouse has them.`;
  const command = planMemberCommand("Erase", table, keyParameters(table), summary);
  const steps = holders.flatMap(clearingOf);
  const { entry } = command;
  const clear = clearNameOf(table);
  const stem = `Erase${stemOf(table.name)}`;
  return {
    inner: [
      ...steps,
      tableModule(table, clear, `Clears every table of the personal values of erased members of ${table.name}.`, {
        kind: "procedure",
        purpose: "clear",
        view: { stem, table, entry, personalRules: personalRulesOf(table), former: planFormerValues(table), steps },
      }),
      tableModule(table, command.write, `Does the work of ${entry.name}, which alone calls it.`, {
        kind: "procedure",
        purpose: "erase",
        view: { ...command, clear },
      }),
    ],
    entries: [commandModule(command)],
  };
}

const erasable = (tables: readonly TablePlan[]): DimensionPlan[] =>
  tables.filter((table): table is DimensionPlan => table.kind === "dimension" && table.erased !== undefined);

export const planEraseCommands: Planner = (_context, tables, holdersOf) => {
  const all = erasable(tables).map((table) => planErase(table, holdersOf(table)));
  return { inner: all.flatMap(({ inner }) => inner), entries: all.flatMap(({ entries }) => entries) };
};

export interface PersonalSeedView {
  readonly table: TablePlan;
  /** The names that its events have for personal columns. */
  readonly names: readonly string[];
  /** Whether its events would name a row by a personal value. */
  readonly hidesLabel: boolean;
  readonly clear: ObjectName | undefined;
}

/** The seeds that apply a new `personal` to what is loaded and logged. They come after those that fill identifiers. */
export function planPersonalSeeds(tables: readonly TablePlan[]): Module[] {
  return tables.flatMap((table) => {
    const names = distinct(personalFieldsOf(table).flatMap(({ name, id }) => [name, id.of]));
    const clear = erasable([table]).map(clearNameOf)[0];
    if (names.length === 0 && !clear) return [];
    return tableModule(table, { schema: table.main.schema, name: `${table.name} personal values` }, undefined, {
      kind: "seed",
      purpose: "personalValues",
      view: { table, names, hidesLabel: hasPersonalLabel(table), clear },
    });
  });
}
