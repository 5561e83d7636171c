import { familyOf } from "../../model/sql-type.ts";
import { columnsOf, currentOf, isFixed, isTracked, looksBack, previousOf, variesByVersion } from "../change-types.ts";
import { distinct, endOfTime, notNull, nullable } from "../columns.ts";
import { keptInLog, keptMarkOf } from "../kept-marks.ts";
import { marksAdopted, marksVersions } from "../log-marks.ts";
import type { Module } from "../module.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { DimensionPlan, Field, Loading } from "../plan.ts";
import { conditionsColumn, type Condition } from "./conditions.ts";
import { planFollow, type Followers } from "./followers.ts";
import { planParentSteps, type ParentSteps } from "./hierarchy-load.ts";
import type { IntakeView } from "./intake.ts";
import { tagSpelling, tagUnknown, type SpellingTag } from "./key-tags.ts";
import { planLogCheck, type LogCheck } from "./log-check.ts";
import { planNewKeys, type Lookup, type NewKeysView } from "./lookup.ts";
import { planIdentify } from "./matching.ts";
import { fromLiteral, fromVariable, systemColumns, workColumn, type Written } from "./printed.ts";
import { countsOf, planStep, stepModule, type Step, type StepView } from "./step.ts";

/** An attribute, with the change of a member that supplies its value. */
interface AttributeView {
  readonly field: Field;
  readonly placeholder: Written;
  readonly hasPlaceholder: boolean;
  readonly isFixed: boolean;
  /** A member that has only ever been deleted has placeholders. */
  readonly needsPlaceholder: boolean;
  /** As the change log has it. */
  readonly logged: Field;
  readonly previous: Field | undefined;
  readonly current: Field | undefined;
  readonly variesByVersion: boolean;
  /** The alias of that change: a version's first or last, or the member's. */
  readonly from: "span" | "opening" | "closing" | "earliest" | "latest";
}

/** What both ways of writing a dimension need. */
interface WriteView extends StepView {
  readonly table: DimensionPlan;
  readonly load: Loading;
  readonly intake: IntakeView;
  readonly lookups: readonly Lookup[];
  readonly identify: Step | undefined;
  readonly follow: Step | undefined;
  readonly parent: ParentSteps | undefined;
  /** Whether rows can be tagged: by a screen, for an unknown reference, or for the spelling of their key. */
  readonly hasConditions: boolean;
  /** No wider than it must be, since SQL Server grants memory by a column's width. */
  readonly conditionsColumn: PhysicalColumn;
  readonly unknownTags: readonly (Lookup & { readonly condition: Condition })[];
  readonly spellingTag: SpellingTag | undefined;
  readonly hasDeletes: boolean;
  readonly isSnapshot: boolean;
  readonly hasTextKey: boolean;
  readonly hasOwnKeys: boolean;
  readonly hasKeyMap: boolean;
  readonly removesVersions: boolean;
  readonly blanksDeleted: boolean;
  readonly timesSnapshot: boolean;
  readonly keys: NewKeysView;
  readonly attributes: readonly AttributeView[];
  readonly tracked: readonly Field[];
  /** The columns that have one value on all of a member's rows. */
  readonly shared: readonly Field[];
  /** What an UPDATE of a row sets, and what an INSERT does. */
  readonly written: readonly Written[];
  readonly inserted: readonly Written[];
  /** What the key map repeats of a row, and a load can change. */
  readonly mapState: readonly PhysicalColumn[];
}

/** A dimension whose changes take the load's time, and so only ever follow the last. */
export interface DimensionWriteView extends WriteView {
  /** The version that a change ends. */
  readonly endedKey: PhysicalColumn;
  readonly overwritten: readonly Field[];
  readonly sharedWrite: readonly Written[];
  /** Whether a staged row's values need working out, instead of being taken as they are. */
  readonly derivesValues: boolean;
  readonly valueAlias: "v" | "r";
  readonly needsIncoming: boolean;
  /** With versions, a member whose only row is a deleted one has had no live change. */
  readonly canStartDeleted: boolean;
  /** What its first live change sets on that row. */
  readonly firstValues: readonly Written[];
}

/** A dimension whose members are rebuilt from a change log. */
export interface LoggedDimensionWriteView extends WriteView {
  readonly log: Readonly<Record<"key" | "values" | "columns", readonly PhysicalColumn[]>>;
  /** The procedure that rebuilds the members that `#Change` names. */
  readonly rebuild: Step;
  /** The attributes that keep the value of the change before, each with the column that says where they do. */
  readonly carried: readonly {
    readonly field: Field;
    readonly mark: PhysicalColumn;
    readonly placeholder: Written | undefined;
  }[];
  readonly logCheck: LogCheck | undefined;
  /** What a staged row must differ in to change a member. */
  readonly changeable: readonly Field[];
  /** What a staged row must differ in from a later, adopted change to be another change. Unset without adoption. */
  readonly asAdopted: readonly PhysicalColumn[] | undefined;
  readonly flagsMember: boolean;
  /** Whether a change that a delivery lacks is forgotten. */
  readonly withdraws: boolean;
  /** Whether the log has `_StartsVersion`. */
  readonly marksVersions: boolean;
  /** Which of a member's changes supply values. */
  readonly hasEarliest: boolean;
  readonly hasLatest: boolean;
  readonly hasClosing: boolean;
  readonly rewritten: readonly Written[];
  readonly compared: readonly PhysicalColumn[];
  /** The columns that start a version, and their values in the change before. */
  readonly versioned: readonly PhysicalColumn[];
  readonly versionedBefore: readonly (PhysicalColumn & { readonly of: PhysicalColumn })[];
}

function planAttribute(field: Field, { hasHistory, deletes }: DimensionPlan): AttributeView {
  const varies = variesByVersion(field, hasHistory);
  const opening = deletes === "ignore" ? "span" : "opening";
  const ofVersion = isTracked(field) ? opening : "closing";
  return {
    field,
    placeholder: fromLiteral(field, field.placeholder),
    hasPlaceholder: field.placeholder !== null,
    isFixed: isFixed(field),
    needsPlaceholder: deletes !== "ignore" && field.placeholder !== null,
    logged: nullable(field),
    previous: previousOf(field),
    current: currentOf(field),
    variesByVersion: varies,
    from: varies ? ofVersion : isFixed(field) ? "earliest" : "latest",
  };
}

/** Without a log, time only moves forward, so every new version is the current one. */
function validityOf({ main, changeLog }: DimensionPlan): Written[] {
  const [from, to, isCurrent] = systemColumns(main, "ValidFrom", "ValidTo", "IsCurrent");
  if (!from || !to || !isCurrent) return [];
  return changeLog ? [from, to, isCurrent] : [from, fromLiteral(to, endOfTime), fromLiteral(isCurrent, true)];
}

function withoutLog(view: WriteView): DimensionWriteView {
  const { table, hasDeletes, written } = view;
  const derivesValues = table.attributes.some((field) => hasDeletes || looksBack(field));
  return {
    ...view,
    endedKey: workColumn("EndedKey", table.key.type),
    overwritten: table.attributes.filter((field) => !isFixed(field) && !isTracked(field)),
    sharedWrite: [...view.shared, ...written.filter(({ id }) => id.role === "system" && id.of === "AuditKey")],
    derivesValues,
    valueAlias: derivesValues ? "v" : "r",
    needsIncoming: hasDeletes || view.intake.tagsFailures,
    canStartDeleted: table.deletes === "flagged" && table.hasHistory,
    firstValues: written.filter(({ id }) => id.role !== "system" || id.of !== "IsDeleted"),
  };
}

export function rebuildStep(
  { load, name, hierarchy }: DimensionPlan,
  identify: Step | undefined,
  follow: Step | undefined,
): Step {
  const description = `Rebuilds the members of ${name} whose change log has changed.`;
  return planStep(
    load.procedure,
    "Rebuild",
    description,
    ["LoadRunId", "AuditKey"],
    [hierarchy && "MembersInferred", ...countsOf(identify, follow)],
  );
}

function withLog(view: WriteView, changeLog: PhysicalTable): LoggedDimensionWriteView {
  const { naturalKey, attributes, main, hasHistory } = view.table;
  const isDeleted = systemColumns(main, "IsDeleted");
  const end = systemColumns(main, "ValidTo", "IsCurrent");
  const time = changeLog.columns.filter((column) => column.id.role === "changedAt");
  const values = [...isDeleted, ...attributes.map(nullable)];
  const versioned = [...isDeleted, ...view.tracked].map(nullable);
  return {
    ...view,
    rebuild: rebuildStep(view.table, view.identify, view.follow),
    log: { key: [...naturalKey, ...time], values, columns: [...naturalKey.map(notNull), ...time, ...values] },
    carried: keptInLog(view.table).map((field) => ({
      field,
      mark: keptMarkOf(field),
      placeholder: field.nullable ? undefined : fromLiteral(field, field.placeholder),
    })),
    logCheck: planLogCheck(view.table),
    changeable: attributes.filter((field) => !isFixed(field)),
    withdraws: view.table.options.resends === "history",
    flagsMember: view.hasDeletes && !hasHistory,
    marksVersions: marksVersions(changeLog),
    asAdopted:
      marksAdopted(changeLog) && view.load.changedAt && !view.timesSnapshot
        ? [...isDeleted, ...attributes.filter((field) => !isFixed(field) && !field.spec.keepWhenNull).map(nullable)]
        : undefined,
    hasEarliest: attributes.some(isFixed),
    hasLatest: view.shared.some((field) => !isFixed(field)),
    hasClosing: view.attributes.some(({ from }) => from === "closing"),
    rewritten: [...view.written, ...end],
    compared: [...naturalKey, ...attributes.flatMap(columnsOf), ...isDeleted, ...end],
    versioned,
    versionedBefore: versioned.map((column) => ({ ...workColumn(`Was${column.name}`, column.type), of: column })),
  };
}

function loggedModules(view: LoggedDimensionWriteView): Module[] {
  return [
    stepModule(view.table, {
      kind: "procedure",
      purpose: "rebuildDimension",
      view: { ...view, procedure: view.rebuild },
    }),
    stepModule(view.table, { kind: "procedure", purpose: "writeLoggedDimension", view }),
  ];
}

/** The procedure that writes a dimension's changes, and the one behind it that moves its followers. */
export function planDimensionWrite(
  table: DimensionPlan,
  intake: IntakeView,
  lookups: readonly Lookup[],
  followers: Followers,
  conditions: Condition[],
): { write: Step; modules: Module[] } {
  const { load, naturalKey, attributes, hasHistory, deletes, changeLog, main } = table;
  const isSnapshot = deletes === "absent";
  const removesVersions = hasHistory && load.changedAt !== undefined;
  const follow = planFollow(table, followers, removesVersions);
  const identify = planIdentify(table, followers);
  const parent = planParentSteps(table);
  const unknownTags = lookups
    .filter(({ onUnknown }) => onUnknown === "unknown")
    .map((lookup) => ({ ...lookup, condition: tagUnknown(conditions, lookup) }));
  const spellingTag = tagSpelling(conditions, naturalKey);
  const hasConditions = intake.tagsFailures || unknownTags.length > 0 || spellingTag !== undefined;
  const write = planStep(
    load.procedure,
    "Write",
    `Compares the rows that can load with their members, and writes the changes to ${table.name}.`,
    [
      "LoadRunId",
      "TableName",
      (isSnapshot || (!load.changedAt && (hasHistory || !!changeLog))) && "AsOf",
      identify?.takesLoadTime && "AsOf",
      intake.takesTurns && "Turn",
      "RowsStaged",
    ],
    [
      "RowsInserted",
      "RowsUpdated",
      deletes === "flagged" && "RowsDeleted",
      "RowsUnchanged",
      parent && "MembersInferred",
      ...countsOf(identify?.procedure, follow?.procedure),
    ],
  );
  const values = attributes.flatMap(columnsOf);
  const written = [
    ...naturalKey,
    ...values,
    ...systemColumns(main, "IsDeleted"),
    ...systemColumns(main, "IsInferred").map((column) => fromLiteral(column, false)),
    ...systemColumns(main, "AuditKey").map((column) =>
      hasConditions && changeLog
        ? column
        : fromVariable(column, hasConditions ? "COALESCE(c.[AuditKey], @AuditKey)" : "@AuditKey"),
    ),
  ];
  // A new row starts on the unknown row of each reference, and is pointed at its member once it has its dates.
  const inserted = [
    ...written,
    ...validityOf(table),
    ...table.references.map(({ key, target }) => fromLiteral(key, target.unknownKey)),
  ];
  const hasOwnKeys = table.keySource !== "identity";
  const perVersion = attributes.filter((field) => variesByVersion(field, hasHistory));
  const view: WriteView = {
    procedure: write,
    stem: stemOf(table.name),
    table,
    load,
    intake,
    lookups,
    identify: identify?.procedure,
    follow: follow?.procedure,
    parent,
    hasConditions,
    conditionsColumn: conditionsColumn(conditions),
    unknownTags,
    spellingTag,
    hasDeletes: deletes !== "ignore",
    isSnapshot,
    hasTextKey: naturalKey.some((field) => familyOf(field.type) === "text"),
    hasOwnKeys,
    hasKeyMap: table.keySource === "keyMap",
    removesVersions,
    blanksDeleted: deletes === "flagged" && changeLog !== undefined,
    timesSnapshot: isSnapshot && changeLog !== undefined && table.options.resends !== "history",
    keys: planNewKeys(table, inserted),
    attributes: attributes.map((field) => planAttribute(field, table)),
    tracked: attributes.filter(isTracked),
    shared: values.filter((field) => !perVersion.includes(field)),
    written,
    inserted: distinct([hasOwnKeys && table.key, ...inserted]),
    mapState: systemColumns(main, "ValidTo", "IsCurrent", "IsInferred"),
  };
  const modules = distinct([
    ...(identify?.modules ?? []),
    ...(parent?.modules ?? []),
    follow && stepModule(table, { kind: "procedure", purpose: "follow", view: follow }),
    ...(changeLog
      ? loggedModules(withLog(view, changeLog))
      : [stepModule(table, { kind: "procedure", purpose: "writeDimension", view: withoutLog(view) })]),
  ]);
  return { write, modules };
}
