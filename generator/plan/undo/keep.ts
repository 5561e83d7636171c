import { distinct } from "../columns.ts";
import type { HoldersOf } from "../holders.ts";
import type { LoadedTable } from "../loads/load.ts";
import { stepModule, type StepView } from "../loads/step.ts";
import type { Module } from "../module.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { FactPlan } from "../plan.ts";
import type { Context } from "../settings.ts";
import { grownBridgesOf, type GroupUsers } from "./groups.ts";
import { imagesOf, mainImageOf, statisticsImageOf, type Image } from "./images.ts";
import { imagesOfMoves, movesOf } from "./moves.ts";
import { rematchesOf } from "./rematches.ts";
import { planSourceKeys, type SourceKey } from "./source-keys.ts";
import { undoStepsOf } from "./steps.ts";

/** `etl.Load<Table>_Mark`. */
export interface MarkView extends StepView {
  readonly table: LoadedTable;
  readonly days: number;
  readonly key: PhysicalColumn | undefined;
  readonly bridges: readonly GroupUsers[];
  readonly images: readonly PhysicalTable[];
  readonly statistics: Image | undefined;
}

/** `etl.Load<Fact>_Keep`. */
export interface KeepFactsView extends StepView {
  readonly table: FactPlan;
  readonly image: Image;
  readonly sourceKeys: readonly SourceKey[];
  readonly hasUnmatched: boolean;
  /** Whether a fact of a grain can be deleted, and its members with it. */
  readonly deletes: boolean;
}

/** Every image that a table's runs add rows to: its own, and those of the tables that follow it. */
export function filledImagesOf(context: Context, table: LoadedTable, holdersOf: HoldersOf): PhysicalTable[] {
  const rematches = rematchesOf(context.settings, table, holdersOf).map(({ image }) => image);
  const images = [...imagesOf(context, table), ...rematches].map((image) => image.table);
  return [...images, ...imagesOfMoves(movesOf(table, holdersOf))];
}

function planKeepFacts(view: StepView, table: FactPlan, image: Image): KeepFactsView {
  const sourceKeys = planSourceKeys(table, false);
  const discards = table.references.some(({ onUnknown }) => onUnknown === "discard");
  return {
    ...view,
    table,
    image,
    sourceKeys,
    hasUnmatched: sourceKeys.some(({ unmatched }) => unmatched),
    deletes:
      table.load.deleteFlag !== undefined || table.load.absence !== undefined || table.replaceBy.length > 0 || discards,
  };
}

/** The procedures that a table's load calls for the sake of an undo. */
export function keepingModules(context: Context, table: LoadedTable, holdersOf: HoldersOf): Module[] {
  const { settings } = context;
  const { start, keep } = undoStepsOf(settings, table.load)!;
  const stem = stemOf(table.name);
  const image = mainImageOf(settings, table);
  const mark: MarkView = {
    procedure: start,
    stem,
    table,
    days: settings.undoDaysOf(table.name),
    key: table.kind === "historyBridge" ? undefined : table.key,
    bridges: grownBridgesOf(table, holdersOf),
    images: filledImagesOf(context, table, holdersOf),
    statistics: statisticsImageOf(context, table),
  };
  const facts = table.kind === "fact" && image ? planKeepFacts({ procedure: keep, stem }, table, image) : undefined;
  return distinct([
    stepModule(table, { kind: "procedure", purpose: "markRun", view: mark }),
    facts && stepModule(table, { kind: "procedure", purpose: "keepFacts", view: facts }),
  ]);
}
