import { memberFieldsOf } from "../bridge.ts";
import { distinct, systemColumn } from "../columns.ts";
import { mergesOf } from "../member-tables.ts";
import { tableModule, type Module } from "../module.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { Field, HistoryBridgePlan, Loading } from "../plan.ts";
import type { Context } from "../settings.ts";
import type { Condition } from "./conditions.ts";
import { keyRules, rule, timeRules } from "./hold-rules.ts";
import { intakeModules, planIntakeView, type IntakeView } from "./intake.ts";
import { planLoad, planRun, type LoadModules, type RunView } from "./load.ts";
import { useOf } from "./locks.ts";
import { planLookup, planUnseenKeys, type Lookup } from "./lookup.ts";
import { countsOf, planStep, stepModule, type StepView } from "./step.ts";
import { planSumLimits, type SumLimit } from "./sums.ts";
import { memberRules, planWeighing, timedBy, type WeighingView } from "./weighing.ts";

export interface BridgeRunView extends RunView {
  readonly bridge: HistoryBridgePlan;
  readonly member: Lookup;
  readonly sumLimits: readonly SumLimit[];
}

export interface BridgeWriteView extends StepView {
  readonly bridge: HistoryBridgePlan;
  readonly load: Loading;
  readonly changeLog: PhysicalTable;
  readonly intake: IntakeView;
  readonly owner: Lookup;
  readonly member: Lookup;
  readonly memberFields: readonly Field[];
}

export interface RegroupOwnersView extends WeighingView {
  readonly stem: string;
  readonly owner: Lookup;
  readonly changeLog: PhysicalTable;
  /** The owner and the member, where they have versions. */
  readonly versionedEnds: readonly Lookup[];
  /** What tells one owner's history from another's, and that with the key that a set was sent under. */
  readonly history: readonly PhysicalColumn[];
  readonly setOwner: readonly PhysicalColumn[];
  readonly rowKey: readonly PhysicalColumn[];
  readonly rowValues: readonly PhysicalColumn[];
}

/** The procedure that rebuilds the bridge from its log. */
function regroupModule(table: HistoryBridgePlan, owner: Lookup, member: Lookup): Module {
  const isInKey = (column: PhysicalColumn): boolean => table.main.indexes[0]?.columns.includes(column.name) ?? false;
  const survivor = mergesOf(owner.target) && systemColumn("_SurvivorKey", owner.key.type, [table.name], "The owner.");
  const description = `Rebuilds the ${table.name} rows of each owner whose members, or their versions, have changed. Only loads call it.`;
  return tableModule(table, table.regroup, description, {
    kind: "procedure",
    purpose: "regroupOwners",
    view: {
      ...planWeighing(table, member),
      stem: `Regroup${stemOf(table.name)}`,
      owner,
      changeLog: table.changeLog,
      versionedEnds: [owner, member].filter(({ target }) => target.hasHistory),
      history: survivor ? [survivor] : owner.source,
      setOwner: distinct([...owner.source, survivor]),
      rowKey: table.main.columns.filter(isInKey),
      rowValues: table.main.columns.filter((column) => !isInKey(column)),
    },
  });
}

export function planHistoryBridgeLoad(context: Context, table: HistoryBridgePlan): LoadModules {
  const { load, changeLog } = table;
  const conditions: Condition[] = [];
  const owner = planLookup(timedBy(table.owner, "From"), "at");
  const member = planLookup(timedBy(table.member, "From"), "at");
  const intake = planIntakeView(
    table,
    load,
    {
      logsWallClock: context.settings.timeZone !== "UTC",
      takesTurns: !load.changedAt && [owner, member].some((lookup) => lookup.onUnknown === "hold"),
      keyRules: [
        ...keyRules(owner.source),
        ...(owner.isPlain ? [] : [rule("specialKey", [], "Owner is no real member.", owner)]),
        ...timeRules(load.changedAt),
      ],
      valueRules: memberRules(table, member),
    },
    conditions,
  );
  const write = planStep(
    load.procedure,
    "Write",
    `Logs the sets of members that have changed, and rebuilds their owners' rows of ${table.name}.`,
    ["LoadRunId", "TableName", !load.changedAt && "AsOf", intake.takesTurns && "Turn", "RowsStaged"],
    ["RowsInserted", "RowsUnchanged"],
  );
  const unseen = planUnseenKeys([owner, member], load.fields, conditions);
  const run = planRun(table, { intake, unseen, write, counts: countsOf(write), mustAdvance: !load.changedAt });
  const memberFields = memberFieldsOf(table);
  return {
    inner: [
      regroupModule(table, owner, member),
      ...intakeModules(table, intake),
      stepModule(table, {
        kind: "procedure",
        purpose: "writeBridge",
        view: { procedure: write, stem: run.stem, bridge: table, load, changeLog, intake, owner, member, memberFields },
      }),
      stepModule(table, {
        kind: "procedure",
        purpose: "runBridge",
        view: { ...run, bridge: table, member, sumLimits: planSumLimits(table) },
      }),
    ],
    entry: planLoad(context, table, {
      run,
      summary: [
        `The staged rows of an owner are all of its members from ${load.changedAt ? `their ${load.changedAt.name}` : "@AsOf"} on.`,
      ],
      conditions,
      uses: useOf([owner, member]),
      reads: [owner.target.main, member.target.main],
      writes: [changeLog],
    }),
    conditions,
  };
}
