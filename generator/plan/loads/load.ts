import type { ProcedureName } from "../../model/table-options.ts";
import { distinct } from "../columns.ts";
import { tableModule, type Module } from "../module.ts";
import { stemOf } from "../names.ts";
import type { ObjectName } from "../physical.ts";
import type { DimensionPlan, FactPlan, HistoryBridgePlan, Loading, TablePlan } from "../plan.ts";
import type { Context } from "../settings.ts";
import { runCounts, type CountName } from "../system-tables.ts";
import { compactionOf } from "./compaction.ts";
import type { Condition } from "./conditions.ts";
import { contentsOf, deliveryLockOf, surveyOf } from "./deliveries.ts";
import { planLocks, type TableLock, type TableUse } from "./locks.ts";
import type { IntakeView } from "./intake.ts";
import type { UnseenKeys } from "./lookup.ts";
import { windowOf } from "./snapshot.ts";
import { planStep, type Optional, type Step, type StepView } from "./step.ts";

export type LoadedTable = DimensionPlan | FactPlan | HistoryBridgePlan;

/** Whether a table is loaded from rows that are sent for it. Other tables' loads or a deployment fill the rest. */
export const isLoaded = (table: TablePlan): table is LoadedTable =>
  table.kind !== "calendar" && table.kind !== "junk" && table.kind !== "bridge";

/** A table's procedures, and the conditions that they can report. */
export interface LoadModules {
  /** Those that only other procedures call, each after those that it calls. */
  readonly inner: readonly Module[];
  readonly entry: Module | undefined;
  readonly conditions: readonly Condition[];
}

/** What the run of every kind of load has. */
export interface RunView extends StepView {
  readonly load: Loading;
  readonly intake: IntakeView;
  readonly unseen: UnseenKeys;
  readonly write: Step;
  readonly counts: readonly CountName[];
  /** The counts of rows that were set aside, each with its outcomes as a SQL list. */
  readonly setAsideCounts: readonly { readonly name: CountName; readonly outcomes: string }[];
  /** Whether changes take the load's time, which must then be later than the last. */
  readonly mustAdvance: boolean;
  /** Whether a part of a delivery would be taken for the whole, so that the rows taken are checked against those counted. */
  readonly mustBeWhole: boolean;
  /** Whether a run without rows has nothing to do. */
  readonly mayIdle: boolean;
  readonly memberHelds: readonly ObjectName[];
  /** The temp tables of the members as they were staged. */
  readonly memberRows: readonly string[];
}

/** `etl.Load<Table>`. */
export interface LoadView {
  readonly stem: string;
  readonly table: LoadedTable;
  readonly run: Step;
  readonly survey: ObjectName;
  readonly compact: ObjectName | undefined;
  readonly deliveryLock: string;
  readonly onlyEnded: boolean;
  readonly mustAdvance: boolean;
  readonly summary: readonly string[];
  readonly reads: readonly ObjectName[];
  readonly writes: readonly ObjectName[];
  readonly source: { readonly system: string | undefined; readonly location: string | undefined };
  readonly hooks: Readonly<Record<"before" | "after" | "onFailure", ObjectName | undefined>>;
  readonly locks: readonly TableLock[];
  readonly isSnapshot: boolean;
  readonly hasWindow: boolean;
  readonly extracts: IntakeView["extracts"];
  readonly hasEvents: boolean;
  /** Whether an adoption can leave the table half filled. */
  readonly adoptsInChunks: boolean;
  readonly hasPersonalValues: boolean;
  readonly halts: IntakeView["halts"];
}

interface RunDraft extends Pick<RunView, "intake" | "unseen" | "write" | "mustAdvance"> {
  /** Those beyond the counts of its intake and its unseen keys. */
  readonly counts: Optional<CountName>;
  readonly members?: readonly IntakeView[];
}

const setAsideOutcomes: readonly { name: CountName; outcomes: string }[] = [
  { name: "RowsHeld", outcomes: "'Held', 'Waiting'" },
  { name: "RowsDuplicated", outcomes: "'Duplicate'" },
  { name: "RowsSuperseded", outcomes: "'Superseded'" },
  { name: "RowsDiscarded", outcomes: "'Discarded'" },
];

export function planRun(table: LoadedTable, { members = [], ...draft }: RunDraft): RunView {
  const { name, load } = table;
  const { intake, unseen } = draft;
  const counts = new Set<Optional<CountName>[number]>([
    "RowsStaged",
    "RowsRetried",
    "RowsHeld",
    intake.duplicates && "RowsDuplicated",
    intake.key.length > 0 && "RowsSuperseded",
    intake.key.length > 0 && "HeldRowsSuperseded",
    unseen.discarded.length > 0 && "RowsDiscarded",
    unseen.inferred.length > 0 && "MembersInferred",
    load.hasLoadTimes && "RowsSuperseded",
    load.absence && "MembersAbsent",
    ...draft.counts,
  ]);
  const inputs = [
    "LoadRunId",
    "TableName",
    "Until",
    "Delivery",
    "AsOf",
    "ExpectedRows",
    load.absence && "AllowMassDelete",
    ...(intake.hasExtracts ? (["ExtractNumber", "Full"] as const) : []),
    ...(windowOf(table) ? (["WindowFrom", "WindowTo"] as const) : []),
  ] as const;
  return {
    ...draft,
    procedure: {
      ...planStep(
        load.procedure,
        "Run",
        `Takes the rows of ${name} through each step of its load, and accounts for them.`,
        inputs,
        [],
      ),
      keepsPlan: true,
    },
    stem: stemOf(name),
    mustBeWhole: ["Sets", "Snapshot"].includes(contentsOf(table)),
    mayIdle: intake.rowCounts.length === 0,
    memberHelds: members.map(({ held }) => held),
    memberRows: members.map(({ raw }) => raw),
    load,
    counts: runCounts.map((count) => count.name).filter((count) => counts.has(count)),
    setAsideCounts: setAsideOutcomes.filter((count) => counts.has(count.name)),
  };
}

interface LoadDraft {
  readonly run: RunView;
  /** Sentences for the header. */
  readonly summary: Optional<string>;
  readonly conditions: readonly Condition[];
  /** The other tables that it reads or writes. */
  readonly uses: TableUse;
  readonly reads: Optional<ObjectName>;
  readonly writes: Optional<ObjectName>;
}

function procedureName(name: ProcedureName | undefined): ObjectName | undefined {
  if (typeof name !== "string") return name;
  const [schema = "", procedure = ""] = name.split(".").map((part) => part.replace(/^\[(.*)\]$/, "$1"));
  return { schema, name: procedure };
}

/** The procedure that people call: the log, the transaction, the locks and the handling of errors. */
export function planLoad(context: Context, table: LoadedTable, draft: LoadDraft): Module {
  const { load } = table;
  const { run, conditions } = draft;
  const hooks = { ...context.warehouse.hooks, ...table.options.hooks };
  return tableModule(
    table,
    load.procedure,
    `Loads ${table.name} from its staging table${run.intake.hasExtracts ? " and its extracts" : ""}.`,
    {
      kind: "procedure",
      purpose: "load",
      view: {
        stem: run.stem,
        table,
        run: run.procedure,
        survey: surveyOf(table),
        compact: compactionOf(context, table),
        deliveryLock: deliveryLockOf(table),
        onlyEnded: load.onlyEnded,
        mustAdvance: run.mustAdvance,
        summary: distinct(draft.summary),
        reads: distinct([...table.intakes.map(({ staging }) => staging), ...draft.reads]),
        writes: distinct([table.main, load.held, ...draft.writes]),
        source: { system: load.source.system?.slice(0, 200), location: load.source.location?.slice(0, 400) },
        hooks: {
          before: procedureName(hooks.before),
          after: procedureName(hooks.after),
          onFailure: procedureName(hooks.onFailure),
        },
        locks: planLocks(table, draft.uses),
        isSnapshot: load.absence !== undefined,
        hasWindow: windowOf(table) !== undefined,
        extracts: run.intake.extracts,
        halts: run.intake.halts,
        adoptsInChunks: table.kind === "fact" && table.options.adopt !== undefined,
        hasPersonalValues: run.intake.forgetting !== undefined,
        hasEvents: run.intake.isScreened || conditions.some((condition) => condition.response === "discard"),
      },
    },
  );
}
