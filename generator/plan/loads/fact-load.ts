import { distinct } from "../columns.ts";
import { spoken } from "../names.ts";
import type { FactPlan } from "../plan.ts";
import type { Context } from "../settings.ts";
import { canCompareFacts } from "./comparison.ts";
import type { Condition } from "./conditions.ts";
import { planFactWrite } from "./fact-write.ts";
import { planFindLoaded, type FindingLoaded } from "./find-loaded.ts";
import { groupModules, planGroup, type GroupView } from "./group-load.ts";
import { keyRules, lateRule, requiredRules, rule, timeRules, type Rule } from "./hold-rules.ts";
import { intakeModules, planIntakeView, type IntakeView } from "./intake.ts";
import { planCombine } from "./junk-load.ts";
import { keptFields, partRules, planKeeping, type KeepingView } from "./keeping.ts";
import { planLoad, planRun, type LoadModules, type RunView } from "./load.ts";
import { useOf } from "./locks.ts";
import { planLookup, planUnseenKeys, type Lookup } from "./lookup.ts";
import { planSnapshot, snapshotModules, type SnapshotView } from "./snapshot.ts";
import { countsOf, stepModule, type Optional, type Step } from "./step.ts";
import { isImage } from "../undo/images.ts";

export interface FactRunView extends RunView, KeepingView, FindingLoaded {
  readonly table: FactPlan;
  readonly members: readonly GroupView[];
  /** The procedures that find the keys of its junk dimensions. */
  readonly combines: readonly Step[];
  readonly waitsTogether: boolean;
  /** Whether a line can be stopped by its members or its kept values, after its set was judged. */
  readonly stopsSetsLate: boolean;
  readonly snapshot: SnapshotView | undefined;
  /** Set where a match or a kept key can show, after the rows were read, that one is about someone who is erased. */
  readonly forgetsLate: IntakeView["forgetting"];
}

function summaryOf({ grain, replaceBy, occurredAt, load }: FactPlan): Optional<string> {
  return [
    grain.length > 0 &&
      `One row for each ${spoken(grain)}; a re-sent row corrects it${load.changedAt ? `, unless its ${load.changedAt.name} is older` : ""}.`,
    replaceBy.length > 0 && `The staged rows of each ${spoken(replaceBy)} replace the loaded ones.`,
    grain.length + replaceBy.length === 0 && "Every staged row is appended.",
    occurredAt && `Versions are looked up at ${occurredAt.name}.`,
    load.orderedBy && `Of changes at one time, the last by ${load.orderedBy.name} wins.`,
    load.absence && "A delivery is a snapshot: a fact that it covers and lacks is deleted.",
    load.deleteFlag && "A row with IsDeleted = 1 is a delete.",
  ];
}

/** A version cannot be found without a time. `occurredAt` has its own rules, and stands in for other times that are NULL. */
function lookupTimeRules(fact: FactPlan, lookups: readonly Lookup[]): Rule[] {
  const timed = [...lookups, ...fact.groupReferences].filter(({ at }) => at.length > 0);
  const needTime = fact.occurredAt ? [] : timed;
  return [
    ...distinct(timed.flatMap(({ at }) => at))
      .filter((field) => field !== fact.occurredAt)
      .map(lateRule),
    ...needTime.map((reference) => {
      const reason = `${spoken(reference.at)} is missing, and ${reference.name} needs it.`;
      return "target" in reference
        ? rule("nullWithKey", reference.at, reason, reference)
        : rule("null", reference.at, reason);
    }),
  ];
}

export function planFactLoad(context: Context, table: FactPlan): LoadModules {
  const { load, replaceBy, groupReferences } = table;
  const conditions: Condition[] = [];
  const lookups = table.references.map((reference) => planLookup(reference));
  const keepsValues = keptFields(table).length > 0;
  const valueRules = [
    ...keyRules(load.line),
    ...(table.occurredAt === load.changedAt ? [] : timeRules(table.occurredAt)),
    ...lookupTimeRules(table, lookups),
    ...requiredRules(
      load.fields.filter((field) => ![...load.key, ...load.line].includes(field) && field !== table.occurredAt),
      lookups,
    ),
  ];
  const rules = partRules(table, valueRules);
  const intake = planIntakeView(
    table,
    load,
    {
      discardRemoves: lookups.some((lookup) => lookup.onUnknown === "discard"),
      keyRules: [...keyRules(distinct([...load.key, load.orderedBy])), ...timeRules(load.changedAt)],
      valueRules: rules.early,
      keepsValues,
      mayCompareExtracts: canCompareFacts(table),
    },
    conditions,
  );
  const members = groupReferences.map((reference) => planGroup(table, intake, reference, conditions));
  const unseen = planUnseenKeys(lookups, load.fields, conditions);
  const loaded = planFindLoaded(table, load.changedAt !== undefined || keepsValues);
  const write = { ...planFactWrite(table, intake, lookups, members, conditions), ...loaded.calls };
  const run = planRun(table, {
    intake,
    unseen,
    write: write.procedure,
    members,
    counts: countsOf(write.procedure, ...members.flatMap(({ read, store }) => [read, store])),
    mustAdvance: false,
  });
  const snapshot = planSnapshot(table, intake);
  const combines = table.junkReferences.map((reference) => planCombine(table, reference));
  const view: FactRunView = {
    ...run,
    ...loaded.calls,
    combines: combines.map(({ procedure }) => procedure),
    ...planKeeping(table, lookups, unseen, rules.late, conditions),
    snapshot,
    table,
    members,
    forgetsLate: keepsValues || unseen.matched.length > 0 ? intake.forgetting : undefined,
    waitsTogether: replaceBy.length > 0 && unseen.held.length > 0,
    stopsSetsLate: replaceBy.length > 0 && (members.length > 0 || keepsValues),
  };
  const bridges = groupReferences.map(({ bridge }) => bridge);
  const references = [...lookups, ...bridges.map(({ member }) => member)];
  return {
    inner: [
      ...intakeModules(table, intake),
      ...snapshotModules(snapshot),
      ...(loaded.view ? [stepModule(table, { kind: "procedure", purpose: "findLoaded", view: loaded.view })] : []),
      ...members.flatMap(groupModules),
      ...combines.map((view) => stepModule(table, { kind: "procedure", purpose: "combine", view })),
      stepModule(table, { kind: "procedure", purpose: "writeFact", view: write }),
      stepModule(table, { kind: "procedure", purpose: "runFact", view }),
    ],
    entry: planLoad(context, table, {
      run,
      summary: summaryOf(table),
      conditions,
      uses: useOf(references, [...bridges, ...combines.map(({ junk }) => junk)]),
      reads: references.map(({ target }) => target.main),
      writes: [
        ...table.tables.filter(({ role }) => role !== "staging" && !isImage({ role })),
        ...bridges.flatMap((bridge) => bridge.tables),
        ...combines.map(({ junk }) => junk.main),
        ...references.map(({ onUnknown, target }) => onUnknown === "infer" && target.main),
      ],
    }),
    conditions,
  };
}
