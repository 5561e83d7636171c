import { changeRules } from "../change-types.ts";
import { distinct, nullable } from "../columns.ts";
import { spoken } from "../names.ts";
import type { DimensionPlan, Field } from "../plan.ts";
import type { Context } from "../settings.ts";
import type { Condition } from "./conditions.ts";
import { planDimensionWrite } from "./dimension-write.ts";
import type { Followers } from "./followers.ts";
import { keyRules, requiredRules, timeRules } from "./hold-rules.ts";
import { intakeModules, planIntakeView } from "./intake.ts";
import { keptFields, partRules, planKeeping, type KeepingView } from "./keeping.ts";
import { asHeld } from "./key-reading.ts";
import { planLoad, planRun, type LoadModules, type RunView } from "./load.ts";
import { useOf } from "./locks.ts";
import { planOutriggerLookup, planUnseenKeys } from "./lookup.ts";
import { planSnapshot, snapshotModules, type SnapshotView } from "./snapshot.ts";
import { countsOf, stepModule, type Optional } from "./step.ts";

export interface DimensionRunView extends RunView, KeepingView {
  readonly table: DimensionPlan;
  /** The attributes as staging has them, and the natural key as `held` has it. */
  readonly stagedAttributes: readonly Field[];
  readonly heldKey: readonly Field[];
  readonly snapshot: SnapshotView | undefined;
}

function summaryOf({ attributes, load, deletes, options }: DimensionPlan): Optional<string> {
  const resends = options.resends === "history";
  const when =
    deletes === "absent" && !resends
      ? "where that lies between the member's last change and @AsOf"
      : "in whatever order changes come";
  return [
    ...Object.entries(changeRules).map(([type, { summary }]) => {
      const fields = attributes.filter((field) => field.scd === Number(type));
      return (
        fields.length > 0 &&
        `Type ${type} (${summary}): ${fields.length > 8 ? `${fields.length} columns` : spoken(fields)}.`
      );
    }),
    load.changedAt && `A change takes effect at its ${load.changedAt.name}, ${when}.`,
    load.orderedBy && `Of changes at one time, the last by ${load.orderedBy.name} wins.`,
    resends && "A delivery's rows of a member are its whole history: a change that they lack is forgotten.",
    deletes === "flagged" && "A row with IsDeleted = 1 deletes its member.",
    deletes === "absent" && "A delivery is a full snapshot: a member that it lacks is deleted.",
  ];
}

export function planDimensionLoad(context: Context, table: DimensionPlan, followers: Followers): LoadModules {
  const { load, naturalKey, attributes, hasHistory, changeLog } = table;
  const conditions: Condition[] = [];
  const lookups = table.references.map((reference) => planOutriggerLookup(reference, hasHistory));
  const isSnapshot = table.deletes === "absent";
  const resends = table.options.resends === "history";
  const mustAdvance = isSnapshot || !load.changedAt;
  const rules = partRules(
    table,
    requiredRules([...attributes, ...load.fields.filter(({ spec }) => spec.stagedOnly)], lookups),
  );
  const needsReference = lookups.some((lookup) => lookup.options.required);
  const intake = planIntakeView(
    table,
    load,
    {
      logsWallClock: true,
      isSnapshot: isSnapshot || resends,
      readsWholeKeys: resends,
      // With source time, a repeat is history too. Without versions, the one comparison that follows is short and nearly as quick.
      mayCompareInPlace: (isSnapshot || (hasHistory && !load.changedAt)) && !needsReference && !resends,
      mayCompareExtracts: !needsReference && !resends,
      keepsValues: keptFields(table).length > 0,
      takesTurns: mustAdvance && !load.orderedBy && !resends && lookups.some((lookup) => lookup.onUnknown === "hold"),
      keyRules: [...keyRules(distinct([...naturalKey, load.orderedBy])), ...timeRules(load.changedAt)],
      valueRules: rules.early,
    },
    conditions,
  );
  const { write, modules } = planDimensionWrite(table, intake, lookups, followers, conditions);
  const run = planRun(table, {
    intake,
    unseen: planUnseenKeys(lookups, load.fields, conditions),
    write,
    counts: countsOf(write),
    mustAdvance,
  });
  const snapshot = planSnapshot(table, intake);
  const uses = useOf(lookups, followers.uses.written);
  const view = {
    ...run,
    ...planKeeping(table, [], run.unseen, rules.late, conditions),
    table,
    stagedAttributes: attributes.map(nullable),
    heldKey: naturalKey.map(asHeld),
    snapshot,
  };
  return {
    inner: distinct([
      ...intakeModules(table, intake),
      ...snapshotModules(snapshot),
      ...modules,
      stepModule(table, { kind: "procedure", purpose: "runDimension", view }),
    ]),
    entry: planLoad(context, table, {
      run,
      summary: summaryOf(table),
      conditions,
      uses: { written: uses.written, read: [...uses.read, ...followers.uses.read] },
      reads: lookups.map((lookup) => lookup.target.main),
      writes: [changeLog, table.lookup, table.identifierTable, ...(table.hierarchy?.tables ?? []), ...followers.writes],
    }),
    conditions,
  };
}
