import type { Fact } from "../model/fact.ts";
import type { Reference } from "../model/reference.ts";
import { memberFieldsOf, staleMark } from "./bridge.ts";
import {
  bigintType,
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
} from "./columns.ts";
import { factKeyOf } from "./fact-keys.ts";
import { compressed, planPartitioning, planProbe, referenceIndexes, storageIndexes } from "./fact-storage.ts";
import { matchTimesOf, planFactIdentifiers } from "./identifiers.ts";
import { intakeTables, planIntake, planLoading } from "./intake.ts";
import { planJunkReference } from "./junk.ts";
import { planOrderedBy } from "./ordering.ts";
import { planOrigins } from "./origins.ts";
import { fitted } from "./names.ts";
import type { PhysicalTable } from "./physical.ts";
import {
  timeType,
  type BridgePlan,
  type FactPlan,
  type Field,
  type GroupReferencePlan,
  type ReferencePlan,
} from "./plan.ts";
import { fieldsNamed, planReference, referenceKey, stagedPartsOf } from "./reference.ts";
import type { Context } from "./settings.ts";
import { extraIndexes, mainTableOf, physicalTable, primaryKey, sideTable } from "./tables.ts";
import { isStored, withTakenKey } from "./taken-keys.ts";

/** The table that remembers the source keys of a reference's facts that are on row 0, or were matched by an identifier. */
export function unmatchedTableOf(fact: FactPlan, reference: ReferencePlan): PhysicalTable | undefined {
  return fact.tables.find((table) => table.role === "unmatched" && table.reference === reference.name);
}

function planGroupReference(
  context: Context,
  fact: Fact,
  name: string,
  reference: Reference,
  grain: readonly Field[],
  timesAt: (at: string | undefined) => Field[],
): GroupReferencePlan {
  const origin = [fact.name, "references", name];
  const bridge = context.planOf(reference.target) as BridgePlan;
  const description = context.describe(origin);
  const fields = [...grain, ...memberFieldsOf(bridge)];
  const memberKey = nullable(
    systemColumn("_MemberKey", bridge.member.key.type, origin, "The version that the member resolved to."),
  );
  const time =
    bridge.member.target.hasHistory &&
    nullable(systemColumn("_MemberAt", timeType, origin, "The time that picks the member's version."));
  const [isStale, staleIndex] = staleMark(grain, origin);
  return {
    name,
    options: reference.options,
    bridge,
    key: referenceKey(name, intType, origin, description),
    at: time ? timesAt(reference.options.at ?? bridge.member.options.at) : [],
    intake: {
      ...planIntake(
        context,
        { owner: fact.name, reference: name, origin },
        { staging: fact.options.staging },
        { fields, key: grain, isSet: true, line: bridge.member.source, changedAt: undefined, deleteFlag: undefined },
      ),
      source: { system: { ...context.warehouse.source, ...fact.options.source }.system, ...reference.options.source },
    },
    members: sideTable(context, fact.name, `${name}Member`, {
      role: "members",
      reference: name,
      description: `The ${name} members of each ${fact.name} as they were staged, from which its group is worked out.`,
      columns: distinct([
        ...fields,
        time,
        memberKey,
        nullable(systemColumn("_GroupKey", intType, origin, "The fact's group.")),
        isStale,
      ]),
      indexes: [
        { clustered: true, purpose: "Grain", columns: grain, origin: [fact.name, "grain"] },
        { purpose: "Member", columns: distinct([memberKey, time]) },
        staleIndex,
      ],
    }),
    regroup: { schema: context.settings.schemas.etl, name: fitted(`Regroup${fact.name}${name}`) },
    description,
    origin,
  };
}

export function planFact(context: Context, fact: Fact): FactPlan {
  const { name, options } = fact;
  const origin = [name];
  const identity = [...(options.replaceBy ?? []), ...(options.grain ?? [])];
  const isDemanded = (column: string): boolean =>
    identity.includes(column) || column === options.occurredAt || column === options.changedAt;
  const attributes = planFields(context, [name, "attributes"], options.attributes).map((field) =>
    isDemanded(field.name) ? { ...notNull(field), isKey: identity.includes(field.name) } : field,
  );
  const measures = planFields(context, [name, "measures"], options.measures);
  const declared = Object.entries(options.references ?? {});
  const untimed = declared
    .filter(([, reference]) => reference.target.kind === "dimension" || reference.target.kind === "calendar")
    .map(([role, reference]) => planReference(context, role, reference, [name, "references", role], true))
    .map((reference) => withTakenKey(reference, [...attributes, planChangedAt(name, options, attributes)]))
    .map((reference) =>
      isDemanded(reference.name) ? { ...reference, source: reference.source.map(notNull) } : reference,
    );
  const named = (...names: (string | undefined)[]): Field[] => fieldsNamed(names, attributes, untimed);
  const timesAt = (at: string | undefined): Field[] => (at === "current" ? [] : named(at, options.occurredAt));
  const references = untimed
    .map((reference) => ({ ...reference, at: reference.target.hasHistory ? timesAt(reference.options.at) : [] }))
    .map((reference) => ({ ...reference, matchedAt: matchTimesOf(reference, named(options.occurredAt)[0]) }));
  const grain = options.grain ? named(...identity) : [];
  const replaceBy = named(...(options.replaceBy ?? []));
  const [occurredAt] = named(options.occurredAt);
  const groupReferences = declared
    .filter(([, reference]) => reference.target.kind === "bridge")
    .map(([role, reference]) => planGroupReference(context, fact, role, reference, grain, timesAt));
  const junkReferences = declared
    .filter(([, reference]) => reference.target.kind === "junk")
    .map(([role, reference]) => planJunkReference(context, role, reference, [name, "references", role]));
  const junkFields = junkReferences.flatMap(({ source, key }) => [...source, key]);

  const sources = references.flatMap(stagedPartsOf);
  const changedAt = planChangedAt(name, options, [...attributes, ...sources]);
  const deleteFlag = options.deletes === "flagged" ? deleteFlagField(name) : undefined;
  const orderedBy = planOrderedBy(name, options, attributes);
  const within = named(...(options.absentWithin ?? []));
  const load = planLoading(context, name, options, {
    fields: distinct([...attributes, ...sources, ...junkFields, ...measures, changedAt, orderedBy, deleteFlag]),
    orderedBy,
    absence: options.deletes === "absent" ? { within, isWhole: false } : undefined,
    key: replaceBy.length > 0 ? replaceBy : grain,
    keyOption: replaceBy.length > 0 ? "replaceBy" : "grain",
    isSet: replaceBy.length > 0,
    line: replaceBy.length > 0 ? grain.filter((field) => !replaceBy.includes(field)) : [],
    changedAt,
    deleteFlag,
  });
  const needed = new Set([
    ...grain,
    ...replaceBy,
    ...within,
    occurredAt,
    ...[...references, ...groupReferences].flatMap((reference) => reference.at),
  ]);
  const stored = distinct([
    ...junkReferences.map(({ key }) => key),
    ...attributes,
    ...sources.filter((field) => needed.has(field) || field.spec.keepWhenNull),
    ...measures,
    changedAt,
  ]).filter(isStored);

  const key = keyColumn(name, bigintType, origin, 1);
  const auditKey = systemColumn("AuditKey", intType, origin, "The load that last wrote the row, and what it found.");
  const partitioning = planPartitioning(context, fact, references);
  const keyed = declared.flatMap(([role]) =>
    [...references, ...groupReferences].filter((reference) => reference.name === role),
  );
  const keys = [...keyed, ...junkReferences].map(factKeyOf);
  const isLean = options.lean === true;
  const isColumnstore = options.storage !== "rowstore" && context.settings.target.supportsColumnstore;
  const columns = [key, ...keyed.map((reference) => reference.key), ...stored] as const;
  const probe =
    isColumnstore && load.key.length > 0 ? planProbe(columns, partitioning, occurredAt, groupReferences) : undefined;
  const include = probe?.carried.filter(({ name }) => ![...grain, ...replaceBy].some((field) => field.name === name));
  const description = context.describe(origin);
  const main = physicalTable({
    ...mainTableOf(context, "fact", name, options),
    partitioning,
    columns: [...columns, auditKey],
    indexes: compressed(
      context,
      fact,
      distinct([
        ...storageIndexes(key, isColumnstore, partitioning),
        grain.length > 0 && { kind: "unique", purpose: "Grain", columns: grain, include, origin: [name, "grain"] },
        replaceBy.length > 0 &&
          grain.length === 0 && { purpose: "Set", columns: replaceBy, include, origin: [name, "replaceBy"] },
        ...(isLean ? [] : referenceIndexes(references, groupReferences, attributes)),
        ...extraIndexes(name, options),
      ]),
    ),
    foreignKeys: isLean ? [] : keys.map(({ key, target }) => [key, target]),
  });

  const unmatched = references
    .filter((reference) => reference.onUnknown === "unknown" || reference.identifiers.length > 0)
    .map((reference) =>
      sideTable(context, name, `${reference.name}Unmatched`, {
        role: "unmatched",
        reference: reference.name,
        description: `The ${reference.name} source keys of the ${name} rows that no member's natural key has matched, to re-key them later.`,
        columns: [{ ...key, identity: undefined, description: "The fact." }, ...stagedPartsOf(reference).map(nullable)],
        indexes: distinct([
          primaryKey(key),
          reference.identifiers.length > 0 && { purpose: "Source", columns: reference.source },
        ]),
      }),
    );
  const tombstones =
    changedAt && (deleteFlag || references.some(({ onUnknown }) => onUnknown === "discard"))
      ? sideTable(context, name, "Tombstone", {
          role: "tombstones",
          description: `When each ${name} that is gone was deleted or discarded, so that an older row that comes late does not bring it back.`,
          columns: [...grain, logTimeColumn(origin)],
          indexes: [{ ...primaryKey(...grain), origin: [name, "grain"] }],
        })
      : undefined;

  return {
    kind: "fact",
    modelKind: "fact",
    name,
    options,
    description,
    main,
    tables: distinct([
      main,
      ...intakeTables(load),
      ...unmatched,
      ...references.map((reference) => planFactIdentifiers(context, name, key, reference)),
      tombstones,
      ...groupReferences.flatMap(({ intake, members }) => [...intakeTables(intake), members]),
    ]),
    dependsOn: distinct(declared.map(([, reference]) => reference.target.name)),
    load,
    intakes: [load, ...groupReferences.map(({ intake }) => intake)],
    declared: [...attributes, ...measures],
    origins: planOrigins(main, { fields: load.fields, references, groupReferences, junkReferences }),
    key,
    attributes,
    measures,
    references,
    groupReferences,
    junkReferences,
    grain,
    replaceBy,
    occurredAt,
    stored,
    tombstones,
    probe,
    isLean,
    unguardedKeys: isLean ? keys : [],
  };
}
