import type { Dimension } from "../model/dimension.ts";
import { changeRules, columnsOf, isTracked, looksBack } from "./change-types.ts";
import {
  bitType,
  deleteFlagField,
  distinct,
  intType,
  keyColumn,
  logTimeColumn,
  notNull,
  nullable,
  planChangedAt,
  planFields,
  systemColumn,
  validityColumns,
} from "./columns.ts";
import { planHierarchy, planParent } from "./hierarchy.ts";
import { planIdentifiers, planMemberIdentifiers } from "./identifiers.ts";
import { intakeTables, planLoading } from "./intake.ts";
import { keptInLog, keptMarkOf } from "./kept-marks.ts";
import { logMarks } from "./log-marks.ts";
import { memberTables, mergesOf, planErased, planMerges } from "./member-tables.ts";
import { planOrderedBy } from "./ordering.ts";
import { planOrigins } from "./origins.ts";
import type { PhysicalColumn } from "./physical.ts";
import type { DimensionPlan, Field, ReferencePlan } from "./plan.ts";
import { fieldsNamed, planReference } from "./reference.ts";
import type { Context } from "./settings.ts";
import { planSpecialRows } from "./special-rows.ts";
import {
  extraIndexes,
  mainTableOf,
  physicalTable,
  primaryKey,
  sideTable,
  storageOf,
  type IndexDraft,
} from "./tables.ts";
import { isStored, withTakenKey } from "./taken-keys.ts";

function planReferences(context: Context, { name, options }: Dimension, attributes: readonly Field[]): ReferencePlan[] {
  const references = Object.entries(options.references ?? {}).map(([role, reference]) => {
    const plan = planReference(context, role, reference, [name, "references", role]);
    const scd = reference.options.scd ?? changeRules[options.scd ?? 1].forReference;
    const source = plan.source.map((part) => ({ ...part, scd }));
    return withTakenKey({ ...plan, source }, [...attributes, planChangedAt(name, options, attributes)]);
  });
  return references.map((plan) => ({
    ...plan,
    at: plan.target.hasHistory ? fieldsNamed([plan.options.at], attributes, references) : [],
  }));
}

/** The indexes that keep members unique and make a lookup a seek. Special rows have no natural key, so the filters leave them out. */
function lookupIndexes(
  naturalKey: readonly Field[],
  isInferred: PhysicalColumn,
  validity: readonly PhysicalColumn[],
  origin: readonly string[],
): IndexDraft[] {
  const isMember = { column: naturalKey[0]?.name ?? "" };
  const [validFrom, validTo, isCurrent] = validity;
  if (!validFrom || !validTo || !isCurrent)
    return [
      { kind: "unique", purpose: "NaturalKey", columns: naturalKey, include: [isInferred], filter: [isMember], origin },
    ];
  return [
    {
      kind: "unique",
      purpose: "Version",
      columns: [...naturalKey, validFrom],
      include: [validTo, isInferred],
      filter: [isMember],
      origin,
    },
    {
      kind: "unique",
      purpose: "Current",
      columns: [...naturalKey, isCurrent],
      include: [isInferred],
      filter: [{ column: isCurrent.name, equals: true }, isMember],
      origin,
    },
  ];
}

export function planDimension(context: Context, dimension: Dimension): DimensionPlan {
  const { name, options } = dimension;
  const { deletes = "ignore", keySource = "identity" } = options;
  const origin = [name];
  const special = planSpecialRows(options.specialRows);
  const naturalKey = planFields(context, [name, "naturalKey"], options.naturalKey).map((field) => ({
    ...notNull(field),
    isKey: true,
  }));
  const own = planFields(context, [name, "attributes"], options.attributes).map((field) => ({
    ...field,
    scd: isStored(field) ? (field.spec.scd ?? options.scd ?? 1) : undefined,
  }));
  const firstKey = Math.max(0, ...special.specialRows.map((row) => row.key)) + 1;
  const key = keyColumn(
    name,
    { name: options.keyType ?? "int" },
    origin,
    keySource === "identity" ? firstKey : undefined,
  );
  // A parent refers to the plan that is being made, which is therefore filled in as it becomes known.
  const self: Partial<DimensionPlan> = { kind: "dimension", name, key, naturalKey, ...special };
  const parent = planParent(context, dimension, self as DimensionPlan);
  const outriggers = planReferences(context, dimension, own);
  const references = distinct([...outriggers, parent]);
  const values = [...own, ...references.flatMap((reference) => reference.source)];
  const attributes = values.filter(isStored);
  const hasHistory = attributes.some(isTracked);
  const changedAt = planChangedAt(name, options, [...naturalKey, ...attributes]);
  const deleteFlag = deletes === "flagged" ? deleteFlagField(name) : undefined;
  const orderedBy = planOrderedBy(name, options, values);
  const within = fieldsNamed(options.absentWithin ?? [], [...naturalKey, ...own], references);
  const isWhole = within.length === 0 && Object.keys(options.extracts ?? {}).length <= 1;
  const load = planLoading(context, name, options, {
    fields: distinct([...naturalKey, ...values, changedAt, orderedBy, deleteFlag]),
    orderedBy,
    absence: deletes === "absent" ? { within, isWhole } : undefined,
    key: naturalKey,
    keyOption: "naturalKey",
    isSnapshot: deletes === "absent" || options.resends === "history",
    isSet: false,
    line: [],
    changedAt,
    deleteFlag,
  });

  const validity = hasHistory ? validityColumns(origin) : [];
  const isDeleted = deletes === "ignore" ? [] : [notNull(deleteFlagField(name))];
  const isInferred = systemColumn(
    "IsInferred",
    bitType,
    origin,
    "1 while the member is a placeholder that only a fact has named.",
  );
  const auditKey = systemColumn("AuditKey", intType, origin, "The load that last wrote the row's values.");
  const lookups = lookupIndexes(naturalKey, isInferred, validity, [name, "naturalKey"]);
  const description = context.describe(origin);
  const main = physicalTable({
    ...mainTableOf(context, "dim", name, options),
    columns: [
      key,
      ...naturalKey.map(nullable),
      ...attributes.flatMap(columnsOf),
      ...references.map((reference) => reference.key),
      ...validity,
      ...isDeleted,
      isInferred,
      auditKey,
    ],
    indexes: [
      primaryKey(key),
      ...lookups,
      ...references.flatMap((reference): IndexDraft[] =>
        distinct([
          { purpose: reference.key.name, columns: [reference.key], origin: reference.origin },
          (reference === parent || reference.target.hasHistory || mergesOf(reference.target)) && {
            purpose: `${reference.name}Source`,
            columns: reference.source,
            origin: reference.origin,
          },
        ]),
      ),
      // Few rows, by which a repair and etl.Placeholders find placeholders without reading the table.
      { purpose: "OnlyInferred", columns: [key], filter: [{ column: isInferred.name, equals: true }] },
      ...extraIndexes(name, options),
    ],
    foreignKeys: outriggers.map((reference) => [reference.key, reference.target.main]),
  });

  const keyMap =
    keySource === "keyMap"
      ? sideTable(context, name, "KeyMap", {
          role: "keyMap",
          description: `Issues the keys of ${name} and serves its lookups.`,
          columns: [{ ...key, identity: firstKey }, ...naturalKey, ...validity, isInferred],
          indexes: [primaryKey(key), ...lookups],
        })
      : undefined;

  const erased = planErased(context, dimension, naturalKey);

  // Without versions, only the log can tell that a member deleted on arrival has no earliest or previous value yet.
  const needsLog = changedAt !== undefined || (deletes === "flagged" && !hasHistory && attributes.some(looksBack));
  const time = logTimeColumn(origin);
  const changeLog = needsLog
    ? sideTable(context, name, "ChangeLog", {
        role: "changeLog",
        description: `Every change of ${name} that was received. A member's rows are rebuilt from it.`,
        ...storageOf(context, options),
        columns: [
          ...naturalKey,
          time,
          ...isDeleted,
          ...attributes.map(nullable),
          ...keptInLog({ attributes, load }).map(keptMarkOf),
          ...logMarks(context, dimension, hasHistory, erased !== undefined),
        ],
        indexes: [{ ...primaryKey(...naturalKey, time), origin: [name, "naturalKey"] }],
      })
    : undefined;

  const identifiers = planIdentifiers(dimension, own);
  const identifierTable = planMemberIdentifiers(context, { name, key, identifiers, hasHistory, deletes, changeLog });
  const merges = planMerges(context, dimension, key, naturalKey);
  const hierarchy = parent && planHierarchy(context, { name, options, key, attributes, load }, parent);

  return Object.assign(self, {
    kind: "dimension",
    modelKind: "dimension",
    name,
    options,
    description,
    main,
    tables: distinct([
      main,
      ...intakeTables(load),
      keyMap,
      changeLog,
      identifierTable,
      ...memberTables(merges, erased),
      ...(hierarchy?.tables ?? []),
    ]),
    dependsOn: distinct(outriggers.map((reference) => reference.target.name)),
    ...special,
    key,
    naturalKey,
    hasHistory,
    lookup: keyMap ?? main,
    load,
    intakes: [load],
    declared: [...naturalKey, ...own],
    origins: planOrigins(main, {
      fields: load.fields,
      references,
      system: { ValidFrom: changedAt, IsDeleted: deleteFlag },
    }),
    groupReferences: [],
    attributes,
    references,
    identifiers,
    deletes,
    keySource,
    changeLog,
    identifierTable,
    merges,
    erased,
    hierarchy,
  } satisfies DimensionPlan);
}
