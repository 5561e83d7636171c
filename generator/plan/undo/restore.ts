import { emptyGroupKey } from "../bridge.ts";
import { distinct } from "../columns.ts";
import { unmatchedTableOf } from "../fact.ts";
import type { HoldersOf } from "../holders.ts";
import { identifierTableOf } from "../identifiers.ts";
import type { LoadedTable } from "../loads/load.ts";
import { planInference, planLookup, type InferenceView, type Lookup } from "../loads/lookup.ts";
import { fromLiteral, systemColumns, type Written } from "../loads/printed.ts";
import { stepModule, type Step, type StepView } from "../loads/step.ts";
import type { Module } from "../module.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { DimensionPlan, FactPlan, GroupReferencePlan, HistoryBridgePlan, TablePlan } from "../plan.ts";
import type { Context } from "../settings.ts";
import { dropCombinationsStep, junksOf } from "./combinations.ts";
import { grownBridgesOf, type GroupUsers } from "./groups.ts";
import { planHoldBackCall, rememberedOf, type HoldBackCall } from "./hold-back.ts";
import { mainImageOf, sideImageOf, sideImagesOf, type Image } from "./images.ts";
import { filledImagesOf } from "./keep.ts";
import { dropUnusedStep, resettleStep, rowTablesOf } from "./members.ts";
import { movesOf, type Moves } from "./moves.ts";
import { rematchesOf, type Rematch } from "./rematches.ts";
import { repairStep } from "./steps.ts";

/** What `etl.Repair<Table>_Undo` has for every kind of table. */
interface UndoView<Table> extends StepView {
  readonly table: Table;
  readonly images: readonly PhysicalTable[];
  readonly rematches: readonly Rematch[];
  readonly sideImages: readonly Image[];
  readonly bridges: readonly GroupUsers[];
  readonly dropUnused: readonly Step[];
}

export interface UndoDimensionView extends UndoView<DimensionPlan> {
  readonly image: Image;
  readonly logImage: Image | undefined;
  /** What finds the row that an image belongs to. Its key would not, after a member has gone and been inferred again. */
  readonly identity: readonly PhysicalColumn[];
  readonly overwritten: readonly PhysicalColumn[];
  /** Where a run can delete rows: the tables to insert them into again. */
  readonly reinserts: readonly {
    readonly table: PhysicalTable;
    readonly columns: readonly Written[];
    readonly hasIdentity: boolean;
  }[];
  readonly resettle: Step;
  readonly moves: Moves;
  /** Whether facts that took the current version need to know which rows come back. */
  readonly listsReturning: boolean;
  /** The procedure that gives facts the versions and groups that no lookup finds again. */
  readonly moveBack: Step | undefined;
}

interface RestoredLookup extends Lookup {
  readonly inference: InferenceView | undefined;
  readonly unmatched: PhysicalTable | undefined;
  readonly identifierTable: PhysicalTable | undefined;
}

export interface UndoFactView extends UndoView<FactPlan> {
  readonly image: Image | undefined;
  /** The procedure that puts the facts of that image back. */
  readonly restore: Step;
  readonly remembered: readonly PhysicalTable[];
  readonly lookups: readonly RestoredLookup[];
  readonly infers: boolean;
  readonly groups: readonly (GroupReferencePlan & { readonly stem: string; readonly image: Image })[];
  readonly emptyGroupKey: number;
  readonly holdBack: HoldBackCall | undefined;
}

export interface UndoBridgeView extends UndoView<HistoryBridgePlan> {
  readonly image: Image;
}

export const undoStep = ({ load, name }: LoadedTable): Step =>
  repairStep(load, "Undo", `Undoes the newest run of ${name}.`);

/** The dimensions in which an undo of a table can leave placeholders that nothing needs. */
export function dimensionsAround(table: TablePlan): DimensionPlan[] {
  const references = [...table.references, ...table.groupReferences.map(({ bridge }) => bridge.member)];
  return distinct([table, ...references.map(({ target }) => target)]).filter((each) => each.kind === "dimension");
}

function planDimensionUndo({ settings }: Context, view: UndoView<DimensionPlan>, moves: Moves): UndoDimensionView {
  const { table } = view;
  const { facts, members, ownGroups } = moves;
  const image = mainImageOf(settings, table)!;
  const validFrom = systemColumns(table.main, "ValidFrom");
  // A version comes back empty, and gets its end and its references with the member's others.
  const inserted: Written[] = [
    table.key,
    ...image.values,
    ...systemColumns(table.main, "ValidTo").map((column) => ({ ...column, copies: "ValidFrom" })),
    ...systemColumns(table.main, "IsCurrent").map((column) => fromLiteral(column, false)),
    ...table.references.map(({ key, target }) => fromLiteral(key, target.unknownKey)),
  ];
  return {
    ...view,
    image,
    logImage: table.changeLog && sideImageOf(settings, table.changeLog),
    identity: [...table.naturalKey, ...validFrom],
    overwritten: image.values.filter(({ name }) => name !== validFrom[0]?.name),
    reinserts: (table.load.changedAt ? rowTablesOf(table) : []).map((each) => ({
      table: each,
      columns: inserted.filter(({ name }) => each.columns.some((column) => column.name === name)),
      hasIdentity: each.columns.some(({ identity }) => identity !== undefined),
    })),
    resettle: resettleStep(table),
    moves,
    listsReturning: facts.length > 0 && table.load.changedAt !== undefined,
    moveBack:
      facts.length + members.length + ownGroups.length > 0
        ? {
            ...repairStep(
              table.load,
              "MoveBack",
              `Gives facts the versions and groups that they would have without a run of ${table.name}.`,
            ),
            runsAsOwner: view.procedure.runsAsOwner && ownGroups.length > 0,
          }
        : undefined,
  };
}

/** A fact is never lost, so one whose member has gone gets a placeholder unless it can go to the unknown row. */
function restoredLookups(fact: FactPlan): RestoredLookup[] {
  return fact.references.flatMap((reference) => {
    const { target, onUnknown } = reference;
    const unmatched = unmatchedTableOf(fact, reference);
    if (target.kind !== "dimension" && !unmatched) return [];
    const infers = target.kind === "dimension" && onUnknown !== "unknown";
    const lookup = planLookup(infers ? { ...reference, onUnknown: "infer" } : reference);
    const inference = infers ? planInference(lookup, target, [...fact.stored, ...lookup.parts]) : undefined;
    return [{ ...lookup, inference, unmatched, identifierTable: identifierTableOf(fact, reference) }];
  });
}

function planFactUndo({ settings }: Context, view: UndoView<FactPlan>): UndoFactView {
  const { table } = view;
  const lookups = restoredLookups(table);
  return {
    ...view,
    image: mainImageOf(settings, table),
    restore: {
      ...repairStep(table.load, "Restore", `Puts back the rows of ${table.name} that a run overwrote or deleted.`),
      runsAsOwner: view.procedure.runsAsOwner,
    },
    remembered: rememberedOf(table),
    lookups,
    dropUnused: [...view.dropUnused, ...junksOf(table).map((junk) => dropCombinationsStep(table, junk))],
    infers: lookups.some(({ inference }) => inference),
    groups: table.groupReferences.map((group) => ({
      ...group,
      stem: stemOf(group.name),
      image: sideImageOf(settings, group.members)!,
    })),
    emptyGroupKey,
    holdBack: planHoldBackCall(table),
  };
}

export function undoModules(context: Context, table: LoadedTable, holdersOf: HoldersOf): Module[] {
  const kind = "procedure";
  const common = {
    procedure: { ...undoStep(table), runsAsOwner: context.settings.target.supportsOwnershipChains },
    stem: stemOf(table.name),
    images: filledImagesOf(context, table, holdersOf),
    rematches: rematchesOf(context.settings, table, holdersOf),
    sideImages: sideImagesOf(context, table),
    bridges: grownBridgesOf(table, holdersOf),
    dropUnused: dimensionsAround(table).map(dropUnusedStep),
  };
  switch (table.kind) {
    case "dimension": {
      const view = planDimensionUndo(context, { ...common, table }, movesOf(table, holdersOf));
      return distinct([
        view.moveBack && stepModule(table, { kind, purpose: "moveBack", view: { ...view, procedure: view.moveBack } }),
        stepModule(table, { kind, purpose: "undoDimension", view }),
      ]);
    }
    case "fact": {
      const view = planFactUndo(context, { ...common, table });
      return distinct([
        view.image && stepModule(table, { kind, purpose: "restoreFacts", view: { ...view, procedure: view.restore } }),
        stepModule(table, { kind, purpose: "undoFact", view }),
      ]);
    }
    case "historyBridge": {
      const image = sideImageOf(context.settings, table.changeLog)!;
      return [stepModule(table, { kind, purpose: "undoBridge", view: { ...common, table, image } })];
    }
  }
}
