import { distinct, endOfTime, startOfTime } from "../columns.ts";
import { currentOf } from "../change-types.ts";
import { isParent } from "../hierarchy.ts";
import { matchesByTime } from "../identifiers.ts";
import { stemOf } from "../names.ts";
import { shownPartsOf } from "../personal.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { DimensionPlan, Field, IdentifierPlan, Loading, ReferencePlan } from "../plan.ts";
import { stagedPartsOf } from "../reference.ts";
import { addCondition, builtInSeverity, type Condition } from "./conditions.ts";
import { fromLiteral, fromVariable, systemColumns, type Written } from "./printed.ts";

/** A reference as a statement looks it up. */
export interface Lookup extends ReferencePlan {
  readonly stem: string;
  /** The joined dimension's alias. */
  readonly alias: string;
  /** The source key, then the staged columns of other identifiers. */
  readonly parts: readonly Field[];
  /** Those of them that an event may show. */
  readonly shownParts: readonly Field[];
  /** No source value means a special row, and no other identifier is tried. */
  readonly isPlain: boolean;
  readonly skipsInferred: boolean;
  /** Whether a row that has loaded leaves a placeholder for the unknown row. One that had to wait stays on it. */
  readonly leavesInferred: boolean;
  /** Which version: at a time, the current one, at a time if there is one, or the one in force when the referring version ends. */
  readonly version: "any" | "at" | "current" | "atOrCurrent" | "atEnd";
  /** Each identifier, with the numbers of those that are tried before it. */
  readonly tries: readonly { readonly identifier: IdentifierPlan; readonly earlier: readonly number[] }[];
  /** Whether one identifier can have a better version than another. */
  readonly ranksAcross: boolean;
  readonly match:
    { readonly alias: string; readonly table: PhysicalTable | undefined; readonly isTimed: boolean } | undefined;
}

export function planLookup(reference: ReferencePlan, version?: Lookup["version"]): Lookup {
  const { target, identifiers } = reference;
  const stem = stemOf(reference.name);
  const isMatched = identifiers.length > 0 && target.kind === "dimension";
  const own: Omit<Lookup, keyof ReferencePlan> = {
    stem,
    alias: `${stem}Row`,
    parts: stagedPartsOf(reference),
    shownParts: shownPartsOf(reference),
    isPlain: !isMatched && target.specialRows.every((row) => row.sourceValues.length === 0),
    skipsInferred: target.kind === "dimension" && reference.onUnknown !== "infer",
    leavesInferred:
      target.kind === "dimension" &&
      (reference.onUnknown === "unknown" || (isMatched && reference.onUnknown !== "infer")),
    version: target.hasHistory ? (version ?? (reference.at.length > 0 ? "at" : "current")) : "any",
    tries: identifiers.map((identifier, index) => ({
      identifier,
      earlier: identifiers.slice(0, index).map(({ number }) => number),
    })),
    ranksAcross: target.hasHistory && identifiers.length > 1,
    match: isMatched
      ? { alias: `${stem}Match`, table: target.identifierTable, isTimed: matchesByTime(target) }
      : undefined,
  };
  // Node 20 is many times slower when properties follow a spread, and each reference is looked up often.
  return Object.assign({}, reference, own);
}

/** A dimension's own reference: by its `at` where that has a value, else as of the end of each of its versions. */
export function planOutriggerLookup(reference: ReferencePlan, hasHistory: boolean): Lookup {
  return planLookup(reference, reference.at.length > 0 ? "atOrCurrent" : hasHistory ? "atEnd" : "current");
}

/** How new rows of a dimension get their keys, when no IDENTITY on the dimension gives them. */
export interface NewKeysView {
  readonly source: DimensionPlan["keySource"];
  readonly table: PhysicalTable;
  readonly map: PhysicalTable;
  readonly key: PhysicalColumn;
  readonly mapColumns: readonly Written[];
  /** What finds a new row in the key map: as the row has it, and as the map has it. */
  readonly identity: readonly Written[];
  readonly mapIdentity: readonly Pick<PhysicalColumn, "name" | "type" | "nullable" | "caseSensitive">[];
  /** What numbers the new rows. */
  readonly order: readonly Written[];
  /** The load of a dimension that can lose rows, whose keys an undo may need again. */
  readonly shrinking: Loading | undefined;
}

export function planNewKeys(dimension: DimensionPlan, rowColumns: readonly Written[]): NewKeysView {
  const inMap = (column: PhysicalColumn): boolean => dimension.lookup.columns.some(({ name }) => name === column.name);
  const identity = [
    ...dimension.naturalKey,
    ...rowColumns.filter(({ id }) => id.role === "system" && id.of === "ValidFrom"),
  ];
  return {
    source: dimension.keySource,
    table: dimension.main,
    map: dimension.lookup,
    key: dimension.key,
    mapColumns: rowColumns.filter(inMap),
    identity,
    mapIdentity: identity.map(({ name, type, nullable, caseSensitive }) => ({ name, type, nullable, caseSensitive })),
    shrinking: dimension.load.changedAt && dimension.load,
    order: identity.filter((column) => !("literal" in column)),
  };
}

/** The placeholder rows that a reference adds for keys that nobody knows. */
export interface InferenceView extends Lookup {
  /** The attributes that the referring row supplies. */
  readonly known: readonly {
    readonly attribute: Field;
    readonly from: Field;
    readonly placeholder: Written | undefined;
  }[];
  /** The columns of the referring row that it reads. */
  readonly named: readonly Field[];
  /** Whether the referring rows are the changed members of the dimension itself. */
  readonly isParent: boolean;
  readonly hasOwnKeys: boolean;
  readonly keys: NewKeysView;
  readonly columns: readonly Written[];
}

export function planInference(lookup: Lookup, dimension: DimensionPlan, fields: readonly Field[]): InferenceView {
  const { inferFrom = {} } = lookup.options;
  const supplied = new Set(Object.values(inferFrom));
  const sources = distinct(fields).filter(({ name }) => supplied.has(name));
  const known = dimension.attributes.flatMap((attribute) =>
    sources
      .filter((field) => field.name === inferFrom[attribute.name])
      .map((from) => ({
        attribute,
        from,
        placeholder: attribute.placeholder === null ? undefined : fromLiteral(attribute, attribute.placeholder),
      })),
  );
  const values = dimension.attributes.flatMap((attribute) => {
    const isKnown = known.some((pair) => pair.attribute === attribute);
    if (!isKnown && attribute.placeholder === null) return [];
    const columns = distinct([attribute, currentOf(attribute)]);
    return columns.map((column) =>
      isKnown ? { ...column, copies: attribute.name } : fromLiteral(column, attribute.placeholder),
    );
  });
  const fixed = { ValidFrom: startOfTime, ValidTo: endOfTime, IsCurrent: true, IsDeleted: false, IsInferred: true };
  const columns = [
    ...dimension.naturalKey,
    ...values,
    ...dimension.references.map((reference) => fromLiteral(reference.key, reference.target.unknownKey)),
    ...Object.entries(fixed).flatMap(([name, value]) =>
      systemColumns(dimension.main, name).map((column) => fromLiteral(column, value)),
    ),
    ...systemColumns(dimension.main, "AuditKey").map((column) => fromVariable(column, "@AuditKey")),
  ];
  const hasOwnKeys = dimension.keySource !== "identity";
  const named = distinct([...lookup.source, ...known.map(({ from }) => from)]);
  return {
    ...lookup,
    known,
    named,
    isParent: isParent(lookup),
    hasOwnKeys,
    keys: planNewKeys(dimension, columns),
    columns: distinct([hasOwnKeys && dimension.key, ...columns]),
  };
}

/** What a load does about the keys that its dimensions do not know. */
export interface UnseenKeys {
  readonly matched: readonly Lookup[];
  readonly held: readonly Lookup[];
  readonly discarded: readonly (Lookup & { readonly condition: Condition; readonly isKept: boolean })[];
  readonly inferred: readonly InferenceView[];
}

export function planUnseenKeys(
  lookups: readonly Lookup[],
  fields: readonly Field[],
  conditions: Condition[],
): UnseenKeys {
  const withPolicy = (policy: Lookup["onUnknown"]): Lookup[] => lookups.filter((lookup) => lookup.onUnknown === policy);
  const discard = (lookup: Lookup): Condition =>
    addCondition(conditions, {
      name: `${lookup.name} unknown`,
      kind: "Missing",
      column: lookup.name,
      response: "discard",
      severity: builtInSeverity.unknown,
      message: `${lookup.name} is not in ${lookup.target.name}.`,
    });
  return {
    matched: lookups.filter((lookup) => lookup.match),
    held: withPolicy("hold"),
    discarded: withPolicy("discard").map((lookup) => ({
      ...lookup,
      condition: discard(lookup),
      isKept: lookup.options.keepWhenNull === true,
    })),
    // A parent may be among the rows, so it is inferred only once they are written.
    inferred: withPolicy("infer")
      .filter((lookup) => !isParent(lookup))
      .map((lookup) => planInference(lookup, lookup.target as DimensionPlan, fields)),
  };
}
