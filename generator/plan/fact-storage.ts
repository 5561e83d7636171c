import type { CalendarOptions } from "../model/calendar.ts";
import type { Fact } from "../model/fact.ts";
import { distinct } from "./columns.ts";
import { mergesOf } from "./member-tables.ts";
import { fitted } from "./names.ts";
import type { Partitioning, PhysicalColumn } from "./physical.ts";
import type { Field, GroupReferencePlan, ReferencePlan } from "./plan.ts";
import type { Context } from "./settings.ts";
import { primaryKey, type IndexDraft } from "./tables.ts";

/** The first key of each month or year of a calendar, and of the one after it, so that the last partition stays empty and can be split. */
function boundariesOf(options: CalendarOptions, every: "month" | "year"): number[] {
  const size = every === "year" ? 12 : 1;
  const period = (day: string): number =>
    Math.floor((Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1) / size);
  return Array.from({ length: period(options.to) - period(options.from) + 2 }, (_, index) => {
    const month = (period(options.from) + index) * size;
    return Math.floor(month / 12) * 10000 + ((month % 12) + 1) * 100 + 1;
  });
}

export function planPartitioning(
  context: Context,
  { name, options }: Fact,
  references: readonly ReferencePlan[],
): Partitioning | undefined {
  const by = references.find((reference) => reference.name === options.partition?.by);
  if (!options.partition || by?.target.kind !== "calendar" || !context.settings.target.supportsPartitions)
    return undefined;
  return {
    functionName: fitted(`PF_${name}`),
    schemeName: fitted(`PS_${name}`),
    column: by.key.name,
    boundaries: boundariesOf(by.target.options as CalendarOptions, options.partition.every),
  };
}

export function storageIndexes(
  key: PhysicalColumn,
  isColumnstore: boolean,
  partitioning: Partitioning | undefined,
): IndexDraft[] {
  const nonclusteredKey = { ...primaryKey(key), clustered: false };
  if (isColumnstore) return [{ kind: "columnstore", clustered: true, columns: [] }, nonclusteredKey];
  if (partitioning)
    return [
      { kind: "unique", clustered: true, purpose: "Partition", columns: [{ name: partitioning.column }, key] },
      nonclusteredKey,
    ];
  return [primaryKey(key)];
}

/** Whether a merge or an erasure looks for the facts of one member. */
function isRepaired({ name, target, options, identifiers }: ReferencePlan, fields: readonly Field[]): boolean {
  if (target.kind !== "dimension") return false;
  const mayBePersonal =
    identifiers.length > 0 || options.inferFrom !== undefined || fields.some(({ spec }) => spec.personal === name);
  return target.merges !== undefined || (target.erased !== undefined && mayBePersonal);
}

/** These let a late change or a repair find its facts, and let a version or a group be removed, without reading the table. */
export function referenceIndexes(
  references: readonly ReferencePlan[],
  groupReferences: readonly GroupReferencePlan[],
  fields: readonly Field[],
): IndexDraft[] {
  return [
    ...references
      .filter((reference) => reference.target.hasHistory || isRepaired(reference, fields))
      .map(({ key, at, origin }) => ({ purpose: key.name, columns: [key, ...at.slice(0, 1)], origin })),
    ...groupReferences
      .filter(({ bridge }) => bridge.member.target.hasHistory || mergesOf(bridge.member.target) || !bridge.isShared)
      .map(({ key, origin }) => ({ purpose: key.name, columns: [key], origin })),
  ];
}

/** How a load finds its loaded facts without scanning the columnstore. */
export interface Probe {
  /** What the index of the grain or the sets carries: the key, the date, and all that a bridge's load reads. */
  readonly carried: readonly PhysicalColumn[];
  /** The column that best says in which partitions and rowgroups a fact lies. */
  readonly date: PhysicalColumn | undefined;
  /** The columns that a load compares. */
  readonly copied: readonly PhysicalColumn[];
}

export function planProbe(
  copied: readonly [key: PhysicalColumn, ...rest: PhysicalColumn[]],
  partitioning: Partitioning | undefined,
  occurredAt: Field | undefined,
  groupReferences: readonly GroupReferencePlan[],
): Probe {
  const date = copied.find(({ name }) => name === (partitioning?.column ?? occurredAt?.name));
  const carried = distinct([copied[0], date, ...groupReferences.flatMap(({ key, at }) => [key, ...at])]);
  return { carried, date, copied };
}

/** The B-trees beside a fact's rows can outweigh them, so they are page-compressed unless the model says how. */
export function compressed(context: Context, { options }: Fact, indexes: readonly IndexDraft[]): IndexDraft[] {
  const { compression } = options;
  const isDefault = context.settings.target.supportsCompression && compression !== "row" && compression !== "page";
  return indexes.map((index) => (isDefault && !index.clustered ? { ...index, compression: "page" } : index));
}
