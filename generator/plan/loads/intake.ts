import { distinct } from "../columns.ts";
import { deliveryColumn, type IntakeOptions } from "../intake.ts";
import type { Module } from "../module.ts";
import { spoken, stemOf } from "../names.ts";
import { hasPersonalLabel, personalFieldsOf } from "../personal.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { Field, IntakePlan } from "../plan.ts";
import type { CountName } from "../system-tables.ts";
import { conditionsColumn, type Condition } from "./conditions.ts";
import { planConversion, planTextReading, type TextReading } from "./conversions.ts";
import type { EvaluationView } from "./evaluations.ts";
import {
  extractModules,
  misfitPrefix,
  planExtracts,
  planMemberExtracts,
  type ExtractView,
  type MemberExtractView,
} from "./extracts.ts";
import { conditionsOn, planForgetting, type Forgetting } from "./forgetting.ts";
import type { Rule } from "./hold-rules.ts";
import { asHeld, planKeyReading, type KeyReading } from "./key-reading.ts";
import type { LoadedTable } from "./load.ts";
import { planRenumbering, type Renumbering } from "./renumbering.ts";
import { planScreens, type PlannedScreen, type Round } from "./screens.ts";
import { countsOf, inputsOf, planStep, stepModule, type Step, type StepView } from "./step.ts";

/** What a kind of load decides about the rows of one intake. */
export interface IntakeDraft {
  /** Whether changes are logged under a zone's wall-clock time, which two instants share when the clocks go back. */
  readonly logsWallClock?: boolean;
  /** Whether a waiting row, once it can load, is written before a newer row of its key, instead of giving way to it. */
  readonly takesTurns?: boolean;
  /** Whether a row that is discarded removes the loaded one. */
  readonly discardRemoves?: boolean;
  readonly isSnapshot?: boolean;
  /** Whether a row that repeats its live member may be consumed uncopied, if no screen or conversion must see it. */
  readonly mayCompareInPlace?: boolean;
  /** The same for the rows of an extract. */
  readonly mayCompareExtracts?: boolean;
  /** Whether an extract must read all the rows of a key when one is new. A set is always read so. */
  readonly readsWholeKeys?: boolean;
  /** Whether the staged rows get the values that are kept where they send NULL. */
  readonly keepsValues?: boolean;
  /** For a bridge's members: the temp table of their facts as they were staged. */
  readonly factRows?: string;
  /** Rules for every row, and rules for rows that are not flagged as deleted. */
  readonly keyRules: readonly Rule[];
  readonly valueRules: readonly Rule[];
}

interface DuplicatesView {
  /** What two rows must share to be copies, or to contradict each other. */
  readonly identity: readonly PhysicalColumn[];
  /** The columns beside a change time that is compared once it is converted. */
  readonly besideTime: readonly Field[] | undefined;
  /** Where no part of the identity can be NULL, only keys that occur twice need sorting. */
  readonly findsRepeatsFirst: boolean;
  readonly values: readonly Field[];
  readonly hasValues: boolean;
  readonly reason: string;
}

/** The view of the templates in `steps/source`, `steps/intake`, `steps/screens` and `steps/text`. */
export interface IntakeView
  extends
    Pick<
      IntakePlan,
      | "orderedBy"
      | "lastOrder"
      | "staging"
      | "held"
      | "lastDelivery"
      | "staged"
      | "fields"
      | "key"
      | "changedAt"
      | "deleteFlag"
      | "isText"
    >,
    TextReading {
  readonly stem: string;
  readonly read: Step;
  readonly convert: Step | undefined;
  readonly matchHeld: Step | undefined;
  readonly screen: Step | undefined;
  readonly hold: Step;
  readonly forgetting: Forgetting | undefined;
  readonly renumbering: Renumbering | undefined;
  /** The numbers, as a SQL list, of the conditions whose events have no value, since it is personal. */
  readonly hiddenValues: string;
  /** The counts of the rows that it takes from staging and from `held`. */
  readonly stagedCount: CountName;
  readonly retriedCount: CountName;
  /** The temp table of the load's events. */
  readonly events: string;
  /** Rows as they were staged. They are also the working rows unless the load `rewrites` values. */
  readonly raw: string;
  readonly rewrites: boolean;
  readonly stagedColumns: readonly PhysicalColumn[];
  readonly heldColumns: readonly Field[];
  /** The key with its change time, and that as held rows are read by it. */
  readonly identity: readonly Field[];
  readonly keyReading: KeyReading;
  /** What the rows of one set share. */
  readonly set: readonly PhysicalColumn[];
  readonly deliveryColumn: PhysicalColumn;
  /** Whether a staged row replaces held rows of earlier change times too. */
  readonly supersedesEarlier: boolean;
  /** What an event names its row by, as staged and as converted. */
  readonly label: readonly PhysicalColumn[];
  readonly typedLabel: readonly Field[];
  readonly isMembers: boolean;
  readonly takesTurns: boolean;
  readonly discardRemoves: boolean;
  readonly keepsValues: boolean;
  readonly isSnapshot: boolean;
  /** Whether each delivery covers the whole table, or else a part of it. */
  readonly isWhole: boolean;
  readonly isPartial: boolean;
  readonly comparesInPlace: boolean;
  readonly extracts: readonly ExtractView[];
  readonly memberExtracts: readonly MemberExtractView[];
  readonly hasExtracts: boolean;
  /** What starts the reason of a row that was extracted without one of its values. */
  readonly misfitPrefix: string;
  /** The work table of the keys that are copied, as staging has them, where only some are. */
  readonly pickedKey: readonly PhysicalColumn[] | undefined;
  /** What the changes share that `orderedBy` orders. */
  readonly orderedWithin: readonly Field[];
  readonly keyRules: readonly Rule[];
  readonly valueRules: readonly Rule[];
  readonly hasRules: boolean;
  readonly isScreened: boolean;
  readonly rounds: readonly Round[];
  readonly evaluations: readonly EvaluationView[];
  readonly rowCounts: readonly PlannedScreen[];
  readonly halts: readonly PlannedScreen[];
  readonly hasOutliers: boolean;
  readonly holdsFailures: boolean;
  readonly tagsFailures: boolean;
  readonly conditionsColumn: PhysicalColumn;
  readonly duplicates: DuplicatesView | undefined;
}

export interface IntakeStepView extends StepView, IntakeView {}

function planDuplicates(intake: IntakePlan, logsWallClock: boolean): DuplicatesView | undefined {
  const { key, isSet, line, changedAt, orderedBy, deleteFlag, staged } = intake;
  if (key.length === 0 || (isSet && line.length === 0)) return undefined;
  const identity = distinct([...key, changedAt, orderedBy, ...line]).map((field) => ({ ...field, isKey: true }));
  const values = staged.filter((field) => field !== deleteFlag && !identity.some(({ name }) => name === field.name));
  const isConverted = logsWallClock && changedAt?.type.name === "datetimeoffset";
  return {
    identity: [...identity, deliveryColumn([])],
    besideTime: isConverted ? staged.filter((field) => field !== changedAt) : undefined,
    findsRepeatsFirst: line.every((field) => !field.nullable),
    values,
    hasValues: values.length > 0 || deleteFlag !== undefined,
    reason: `Another row with the same ${spoken(identity)} has different values.`.slice(0, 1000),
  };
}

/** The columns of a staging table that stand for some fields. */
const columnsIn = (staging: PhysicalTable, fields: readonly Field[]): PhysicalColumn[] =>
  staging.columns.filter((column) => fields.some(({ name }) => name === column.name));

export function planIntakeView(
  table: LoadedTable,
  intake: IntakePlan,
  draft: IntakeDraft,
  conditions: Condition[],
): IntakeView {
  const { staging, held, fields, staged, key, changedAt, deleteFlag, isText, reference = "" } = intake;
  const isMembers = intake.reference !== undefined;
  const stem = stemOf(table.name) + (isMembers ? stemOf(reference) : "");
  const sparesDeleted = (field: Field): boolean =>
    deleteFlag !== undefined && ![...key, changedAt, intake.orderedBy, deleteFlag].includes(field);
  const conversions = isText
    ? staged.map((field) => planConversion(field, reference + field.name, sparesDeleted(field), conditions))
    : [];
  const declared = isMembers ? {} : ((table.options as IntakeOptions).screens ?? {});
  const host = { tableName: table.name, load: table.load.procedure, stem, deleteFlag };
  const { screens, rounds, misfits } = planScreens(host, declared, fields, conditions);
  const own = [
    ...conversions.flatMap(({ failure, cut }) => distinct([failure, cut?.condition])),
    ...screens.map((screen) => screen.condition),
    ...misfits,
  ];
  const responding = (...responses: string[]): boolean =>
    own.some((condition) => responses.includes(condition.response));
  const { keepsValues = false, isSnapshot = false, factRows } = draft;
  const renumbering = planRenumbering(table);
  const rewrites =
    renumbering !== undefined || isText || staged.length < fields.length || responding("fix") || keepsValues;
  const identity = distinct([...key, !isSnapshot && changedAt]);
  const raw = `#${stem}${rewrites ? "RawRow" : "StagedRow"}`;
  const isPlain = own.length === 0 && !rewrites && !intake.orderedBy;
  const mayCompare = isPlain && draft.mayCompareExtracts === true;
  const readsWholeKeys = intake.isSet || draft.readsWholeKeys === true;
  const extracts = factRows ? [] : planExtracts(table, { raw, mayCompare, readsWholeKeys, heldKey: key.map(asHeld) });
  const memberExtracts = factRows ? planMemberExtracts(table, intake, raw, factRows) : [];
  const readers = [...extracts, ...memberExtracts].map(({ procedure }) => procedure);
  const isWhole = intake.absence?.isWhole ?? false;
  const isPartial = intake.absence !== undefined && !isWhole;
  const comparesInPlace = isPlain && !isPartial && draft.mayCompareInPlace === true;
  const typedLabel = key.length > 0 ? key : staged.slice(0, hasPersonalLabel(table) ? 0 : 1);
  const rowCounts = screens.filter((screen) => screen.check === "rowCount");
  const stagedCount = isMembers ? "BridgeRowsRead" : "RowsStaged";
  const retriedCount = isMembers ? "BridgeRowsRead" : "RowsRetried";
  const rows = isMembers ? `${reference} members` : "rows";
  const { procedure } = table.load;
  return {
    ...planTextReading(conversions),
    stem,
    read: planStep(
      procedure,
      `Read${reference}`,
      `Takes the ${rows} that are staged or due another try, and sets aside those that cannot load.`,
      [
        key.length > 0 && "LoadRunId",
        (own.length > 0 || isWhole) && "TableName",
        "Until",
        "Delivery",
        readers.length > 0 && "ExtractNumber",
        ...inputsOf(...readers),
      ],
      [stagedCount, retriedCount, key.length > 0 && "HeldRowsSuperseded", ...countsOf(...readers)],
    ),
    convert: isText
      ? planStep(procedure, `Convert${reference}`, `Converts the text of the ${rows}.`, [], [])
      : undefined,
    hold: planStep(
      procedure,
      `Hold${reference}`,
      `Keeps the ${rows} that did not load in held, and takes out those that did.`,
      ["LoadRunId", isPartial && "Delivery"],
      key.length > 0 ? [retriedCount, "HeldRowsSuperseded"] : [],
    ),
    matchHeld:
      key.length > 0
        ? planStep(
            procedure,
            `MatchHeld${reference}`,
            `Matches the ${rows} that are held with those of later deliveries.`,
            isWhole ? ["LoadRunId", "TableName", "RowsStaged"] : ["LoadRunId"],
            ["HeldRowsSuperseded"],
          )
        : undefined,
    screen:
      screens.length + misfits.length > 0 || fields.some((field) => field.takenFrom)
        ? planStep(
            procedure,
            "Screen",
            "Runs the screens, and computes the derived columns.",
            [screens.length + misfits.length > 0 && "TableName", rowCounts.length > 0 && "RowsStaged"],
            [],
          )
        : undefined,
    forgetting: planForgetting(table, intake, { stem, rewrites, conditions: own }),
    renumbering,
    hiddenValues: conditionsOn(table, personalFieldsOf(table), own),
    stagedCount,
    retriedCount,
    events: `#${stemOf(table.name)}Event`,
    raw,
    rewrites,
    staging,
    held,
    staged,
    fields,
    key,
    changedAt,
    deleteFlag,
    isText,
    stagedColumns: columnsIn(staging, staged),
    heldColumns: staged.map(asHeld),
    lastDelivery: intake.lastDelivery,
    identity,
    keyReading: planKeyReading(intake, distinct([...key, changedAt, intake.orderedBy])),
    set: [...identity, deliveryColumn([])],
    deliveryColumn: deliveryColumn([]),
    supersedesEarlier: table.kind === "fact",
    label: columnsIn(staging, typedLabel),
    typedLabel,
    isMembers,
    takesTurns: draft.takesTurns ?? false,
    discardRemoves: draft.discardRemoves ?? false,
    keepsValues,
    isSnapshot,
    isWhole,
    isPartial,
    comparesInPlace,
    extracts,
    memberExtracts,
    hasExtracts: readers.length > 0,
    misfitPrefix,
    pickedKey: comparesInPlace || extracts.some(({ picksKeys }) => picksKeys) ? columnsIn(staging, key) : undefined,
    orderedBy: intake.orderedBy,
    lastOrder: intake.lastOrder,
    orderedWithin: identity,
    keyRules: draft.keyRules,
    valueRules: draft.valueRules,
    hasRules: draft.keyRules.length + draft.valueRules.length > 0,
    isScreened: own.length > 0,
    rounds,
    evaluations: rounds.flatMap(({ derivations, predicates, fixes }) =>
      distinct([...derivations, ...predicates, ...fixes.map(({ evaluation }) => evaluation)]),
    ),
    rowCounts,
    halts: screens.filter((screen) => screen.condition.response === "halt"),
    hasOutliers: screens.some((screen) => screen.check === "outlier"),
    holdsFailures: responding("hold"),
    tagsFailures: responding("tag", "fix") && !isMembers,
    conditionsColumn: conditionsColumn(conditions),
    duplicates: planDuplicates(intake, draft.logsWallClock ?? false),
  };
}

/** The procedures that an intake's `read` calls, and its `hold`. */
export function readingModules(table: LoadedTable, intake: IntakeView): Module[] {
  const { forgetting, convert, matchHeld, screen } = intake;
  return distinct([
    ...extractModules(table, [...intake.extracts, ...intake.memberExtracts]),
    forgetting &&
      stepModule(table, {
        kind: "procedure",
        purpose: "forgetRows",
        view: { ...intake, procedure: forgetting.procedure },
      }),
    stepModule(table, { kind: "procedure", purpose: "holdRows", view: { ...intake, procedure: intake.hold } }),
    convert &&
      stepModule(table, { kind: "procedure", purpose: "convertRows", view: { ...intake, procedure: convert } }),
    matchHeld &&
      stepModule(table, { kind: "procedure", purpose: "matchHeld", view: { ...intake, procedure: matchHeld } }),
    ...intake.evaluations.map((view) => stepModule(table, { kind: "procedure", purpose: "evaluate", view })),
    screen && stepModule(table, { kind: "procedure", purpose: "screenRows", view: { ...intake, procedure: screen } }),
  ]);
}

/** The procedures that read a table's own rows. */
export function intakeModules(table: LoadedTable, intake: IntakeView): Module[] {
  const view = { ...intake, procedure: intake.read };
  return [...readingModules(table, intake), stepModule(table, { kind: "procedure", purpose: "readRows", view })];
}
