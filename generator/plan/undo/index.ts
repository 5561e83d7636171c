import { distinct } from "../columns.ts";
import type { HoldersOf } from "../holders.ts";
import type { LoadedTable } from "../loads/load.ts";
import { stepModule, type Step } from "../loads/step.ts";
import { sharedModule, type EmptyView, type Module } from "../module.ts";
import type { FactPlan, TablePlan } from "../plan.ts";
import type { Repairs } from "../repairs/index.ts";
import type { Context } from "../settings.ts";
import { planDropCombinations, type DropCombinationsView } from "./combinations.ts";
import { awaitedBy, planHoldBack, type HoldBackView } from "./hold-back.ts";
import { canUndo } from "./images.ts";
import { keepingModules, type KeepFactsView, type MarkView } from "./keep.ts";
import {
  dropUnusedModule,
  resettleModules,
  type DropUnusedView,
  type ResettleView,
  type VacateView,
} from "./members.ts";
import { dimensionsAround, undoModules, undoStep } from "./restore.ts";
import type { UndoBridgeView, UndoDimensionView, UndoFactView } from "./restore.ts";
import { canRetract, retractModules, type RetractView } from "./retract.ts";

export interface UndoViews {
  markRun: MarkView;
  keepFacts: KeepFactsView;
  undoDimension: UndoDimensionView;
  moveBack: UndoDimensionView;
  undoFact: UndoFactView;
  restoreFacts: UndoFactView;
  undoBridge: UndoBridgeView;
  resettle: ResettleView;
  vacate: VacateView;
  dropUnused: DropUnusedView;
  dropCombinations: DropCombinationsView;
  holdBack: HoldBackView;
  undoRuns: {
    readonly stem: string;
    readonly tables: readonly { readonly name: string; readonly days: number; readonly undo: Step }[];
  };
  undoLoad: EmptyView;
  forgetChange: RetractView;
  retract: RetractView;
}

const undoable = ({ settings }: Context, tables: readonly TablePlan[]): LoadedTable[] =>
  tables.filter((table): table is LoadedTable => canUndo(settings, table));

/** The procedures that the loads call to keep what an undo needs. */
export const planKeeping = (context: Context, tables: readonly TablePlan[], holdersOf: HoldersOf): Module[] =>
  undoable(context, tables).flatMap((table) => keepingModules(context, table, holdersOf));

/** `etl.UndoLoad` and each `etl.Retract<Dimension>`, which share the procedures that take members away. */
export function planUndo(context: Context, all: readonly TablePlan[], holdersOf: HoldersOf): Repairs {
  const { settings } = context;
  const kind = "procedure";
  const tables = undoable(context, all);
  const dimensions = all.filter((table) => table.kind === "dimension");
  const shrinking = dimensions.filter((table) => canUndo(settings, table) || canRetract(table));
  const tidied = distinct([...shrinking, ...tables.flatMap(dimensionsAround)]);
  const facts = all.filter((table) => table.kind === "fact");
  const retractions = dimensions.filter(canRetract).map((table) => retractModules(table, holdersOf));
  const view = {
    stem: "Undo",
    tables: tables.map((table) => ({ name: table.name, days: settings.undoDaysOf(table.name), undo: undoStep(table) })),
  };
  const runs = sharedModule(context, "UndoRuns", "Checks that runs can be undone, and undoes them.", {
    kind,
    purpose: "undoRuns",
    view,
  });
  const entry = sharedModule(context, "UndoLoad", "Undoes one run, or all runs of an execution.", {
    kind,
    purpose: "undoLoad",
    view: {},
  });
  const holdsBack = (fact: FactPlan): boolean =>
    awaitedBy(fact) !== undefined &&
    ((canUndo(settings, fact) && fact.load.key.length > 0) || shrinking.some((table) => awaitedBy(fact, table)));
  return {
    inner: distinct([
      ...facts
        .filter(holdsBack)
        .map((fact) => stepModule(fact, { kind, purpose: "holdBack", view: planHoldBack(settings, fact) })),
      ...tidied.map((table) => dropUnusedModule(table, holdersOf)),
      ...facts
        .filter((fact) => canUndo(settings, fact))
        .flatMap((fact) =>
          planDropCombinations(fact, facts).map((view) =>
            stepModule(fact, { kind, purpose: "dropCombinations", view }),
          ),
        ),
      ...shrinking.flatMap((table) => resettleModules(table, holdersOf)),
      ...tables.flatMap((table) => undoModules(context, table, holdersOf)),
      tables.length > 0 && runs,
      ...retractions.map(({ inner }) => inner),
    ]),
    entries: distinct([tables.length > 0 && entry, ...retractions.map((retraction) => retraction.entry)]),
  };
}
