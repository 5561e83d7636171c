import type { BridgeOptions } from "../model/bridge.ts";
import type { CalendarOptions, TimeOfDayOptions } from "../model/calendar.ts";
import type { ColumnSource, ColumnSpec } from "../model/column.ts";
import type { DimensionOptions } from "../model/dimension.ts";
import type { Duration, Extract, MemberQuery } from "../model/extract.ts";
import type { FactOptions } from "../model/fact.ts";
import type { JunkOptions } from "../model/junk.ts";
import type { HandWrittenStep } from "../model/migration-options.ts";
import type { ParentOptions } from "../model/parent.ts";
import type { ModelPath } from "../model/path.ts";
import type { ReferenceOptions } from "../model/reference.ts";
import { typeFamilies, type SqlType } from "../model/sql-type.ts";
import type { ExtraIndex, Hooks, Source, SpecialRow } from "../model/table-options.ts";
import type { ViewOptions } from "../model/view.ts";
import type { Table, WarehouseOptions } from "../model/warehouse.ts";
import type { Report } from "../diagnostic.ts";
import { dimensionAdoption, factAdoption } from "./adoption-shapes.ts";
import { dayFields } from "./calendar-shapes.ts";
import {
  byName,
  checkShape,
  either,
  flag,
  isObject,
  listOf,
  number,
  oneOf,
  options,
  optionsOf,
  text,
  textUpTo,
  wholeNumber,
  type Fields,
  type Shape,
} from "./shape.ts";
import { alternatives, spell } from "./wording.ts";

const maxInt = 2 ** 31 - 1;
const anything: Shape = { expected: "a value", accepts: () => true };
const constant: Shape = {
  expected: "text, a number, true or false",
  accepts: (value) => text.accepts(value) || number.accepts(value) || flag.accepts(value),
};
const names = listOf(text);
const style = oneOf("dmy", "mdy", "1,234.5", "1.234,5");
const markers = listOf(textUpTo(200));
const currency: Shape = {
  expected: 'a sign or code such as "$" or "EUR", without digits, spaces, brackets, plus or minus',
  accepts: (value) => typeof value === "string" && /^(?![.,]|[eE]$)[^\d\s()+-]{1,10}$/.test(value),
};
const changeType = oneOf(0, 1, 2, 3, 6);
const columnSource = optionsOf<ColumnSource>({}, { system: text, table: text, column: text });

/** The column rules know each type's range of sizes. */
const sqlType = optionsOf<SqlType>(
  { name: oneOf(...Object.keys(typeFamilies)) },
  { length: either(number, oneOf("max")), precision: number, scale: number },
);
const columnSpec = optionsOf<ColumnSpec>(
  { type: sqlType },
  {
    required: flag,
    scd: changeType,
    rows: oneOf("all", "current"),
    renamedFrom: text,
    placeholder: constant,
    backfill: constant,
    keepWhenNull: flag,
    derived: text,
    stagedOnly: flag,
    style,
    shorten: flag,
    nullWhen: markers,
    currency,
    round: flag,
    caseSensitive: flag,
    personal: either(oneOf(true), text),
    source: columnSource,
  },
);

const column: Shape = {
  expected: "a column, such as int() or nvarchar(50)",
  accepts: (value) => isObject(value) && value.kind === "column",
  inspect: ({ spec }: { spec: unknown }, path, report) => checkShape(columnSpec, spec, path, report),
};
const columns = byName(column);

const groupReferenceFields = { at: text, renamedFrom: text, source: columnSource };
const narrowReferenceOptions: Partial<Record<Table["kind"], Shape>> = {
  bridge: options({}, groupReferenceFields),
  junk: options({}, { renamedFrom: text, source: columnSource }),
};
const referenceOptions = optionsOf<ReferenceOptions>(
  {},
  {
    ...groupReferenceFields,
    onUnknown: oneOf("infer", "hold", "unknown", "discard"),
    from: text,
    whenMissing: text,
    required: flag,
    inferFrom: byName(text),
    match: either(oneOf(false), names),
    keepWhenNull: flag,
    scd: oneOf(0, 1, 2),
    personal: flag,
    style,
    nullWhen: markers,
    backfill: text,
  },
);

const parentOptions = optionsOf<ParentOptions>(
  { name: text },
  {
    label: text,
    levels: wholeNumber(1, 100),
    scd: oneOf(0, 1, 2),
    style,
    nullWhen: markers,
    renamedFrom: text,
    source: columnSource,
  },
);

export function isTable(value: unknown): value is Table {
  return isObject(value) && ["calendar", "dimension", "junk", "bridge", "fact"].includes(value.kind as string);
}

function referenceTo(...kinds: readonly Table["kind"][]): Shape {
  const expected = `what ref() returns on a ${kinds.join(" or a ")}`;
  return {
    expected,
    accepts: (value) => isObject(value) && value.kind === "reference" && isTable(value.target),
    inspect({ target, options: given }: { target: Table; options: unknown }, path, report) {
      if (kinds.includes(target.kind))
        checkShape(narrowReferenceOptions[target.kind] ?? referenceOptions, given, path, report);
      else report("invalid-option", path, `${spell(path)} cannot refer to a ${target.kind}.`, `Make it ${expected}.`);
    },
  };
}

const severity = wholeNumber(1, 100);
const responding = { response: oneOf("tag", "fix", "hold", "halt"), check: anything };
const fixing = { severity, fix: either(constant, oneOf(null), options({ sql: text })) };
const onColumn = { ...responding, column: text };
const rowCount = wholeNumber(0, maxInt);
const screenShapes = new Map<unknown, Shape>([
  ["required", options(onColumn, fixing)],
  ["range", options(onColumn, { ...fixing, min: constant, max: constant })],
  ["allowed", options({ ...onColumn, values: listOf(constant) }, fixing)],
  [
    "format",
    options(
      { ...onColumn, formats: byName(options({ mask: textUpTo(150) }, { source: textUpTo(200), active: flag })) },
      { ...fixing, recordIn: text },
    ),
  ],
  [
    "outlier",
    options(onColumn, {
      ...fixing,
      deviations: { expected: "a number above 0", accepts: (value) => number.accepts(value) && Number(value) > 0 },
      minimumRows: wholeNumber(2, maxInt),
    }),
  ],
  ["predicate", options({ ...responding, sql: text }, { ...fixing, column: text })],
  [
    "rowCount",
    options({ check: anything, response: oneOf("tag", "hold", "halt") }, { severity, min: rowCount, max: rowCount }),
  ],
]);

const screens = byName({
  expected: "a screen, such as { check, column, response }",
  accepts: isObject,
  inspect(screen: { check: unknown }, path, report) {
    const shape = screenShapes.get(screen.check);
    if (shape) checkShape(shape, screen, path, report);
    else checkShape(oneOf(...screenShapes.keys()), screen.check, [...path, "check"], report);
  },
});

const steps: Fields = {
  strip: { expected: "the characters to remove", accepts: (value) => typeof value === "string" && value !== "" },
  dropFirst: wholeNumber(1, 4000),
  dropLast: wholeNumber(1, 4000),
  trimZeros: oneOf(true),
  sql: text,
};
const stepOptions = options({}, { ...steps, only: oneOf("fact", "dimension") });
const normalizer: Shape = {
  expected: `an object with exactly one of ${alternatives(Object.keys(steps))}`,
  accepts: (value) =>
    isObject(value) &&
    Object.keys(steps).filter((step) => step in value).length === 1 &&
    !Object.values(value).includes(undefined),
  inspect: (value: unknown, path: ModelPath, report: Report) => checkShape(stepOptions, value, path, report),
};

const procedure = either(
  { expected: '"schema.name"', accepts: (value) => typeof value === "string" && /^[^.]+\.[^.]+$/.test(value) },
  { ...options({ schema: text, name: text }), expected: "{ schema, name }" },
);
const hooks = optionsOf<Hooks>({}, { before: procedure, after: procedure, onFailure: procedure });
const source = optionsOf<Source>({}, { system: textUpTo(200), location: textUpTo(400), table: text });
const specialRows = byName(
  optionsOf<SpecialRow>(
    {},
    {
      key: number,
      label: text,
      values: byName(either(constant, oneOf(null))),
      sourceValues: listOf(either(constant, listOf(constant))),
    },
  ),
);

const duration = optionsOf<Duration>(
  {},
  { days: wholeNumber(0, 3660), hours: wholeNumber(0, 100_000), minutes: wholeNumber(0, 1_000_000) },
);
const extract = optionsOf<Extract>(
  { sql: text },
  {
    watermark: text,
    watermarkType: column,
    lookBack: either(wholeNumber(0, maxInt), { ...duration, expected: "{ days, hours, minutes }" }),
    source,
    identifiers: byName(listOf(normalizer)),
    members: byName(optionsOf<MemberQuery>({ sql: text }, { watermark: text })),
  },
);
const feedFields = {
  orderedBy: text,
  orderedByType: column,
  absentWithin: names,
  maxAbsent: options({}, { members: wholeNumber(0, maxInt), percent: wholeNumber(0, 100) }),
};

const tableFields = {
  renamedFrom: text,
  filegroup: text,
  compression: oneOf("row", "page", "archive"),
  indexes: byName(optionsOf<ExtraIndex>({ columns: names }, { include: names })),
};
const loadFields = {
  ...tableFields,
  source,
  hooks,
  staging: oneOf("typed", "text"),
  deliveries: oneOf("staged", "ended"),
  changedAt: text,
  changedAtType: column,
  undoDays: wholeNumber(0, 36500),
  extracts: byName(extract),
};

export const timeOfDayShape = optionsOf<TimeOfDayOptions>(
  { every: oneOf("minute", "second") },
  { ...tableFields, attributes: columns, specialRows },
);

/** The options of each kind of table. */
export const tableShapes: Readonly<Record<Table["kind"], Shape>> = {
  calendar: optionsOf<CalendarOptions>(
    { from: text, to: text },
    { ...tableFields, ...dayFields, fiscalYearStartMonth: wholeNumber(1, 12), attributes: columns, specialRows },
  ),
  dimension: optionsOf<DimensionOptions>(
    { naturalKey: columns },
    {
      ...loadFields,
      attributes: columns,
      references: byName(referenceTo("dimension", "calendar")),
      parent: either(text, parentOptions),
      scd: changeType,
      deletes: oneOf("ignore", "flagged", "absent"),
      ...feedFields,
      keyType: oneOf("int", "smallint", "bigint", "tinyint"),
      resends: oneOf("changes", "history"),
      keySource: oneOf("identity", "keyMap", "maxPlusOne"),
      specialRows,
      identifiers: byName(byName(listOf(normalizer))),
      merges: flag,
      adopt: dimensionAdoption,
      screens,
    },
  ),
  junk: optionsOf<JunkOptions>(
    { attributes: columns },
    { ...tableFields, keyType: oneOf("int", "smallint", "bigint") },
  ),
  bridge: optionsOf<BridgeOptions>(
    { member: referenceTo("dimension") },
    {
      ...loadFields,
      owner: referenceTo("dimension"),
      weight: oneOf("equal", "share"),
      groups: oneOf("shared", "perFact"),
      sequence: flag,
      attributes: columns,
      measures: columns,
    },
  ),
  fact: optionsOf<FactOptions>(
    {},
    {
      ...loadFields,
      grain: names,
      replaceBy: names,
      occurredAt: text,
      attributes: columns,
      references: byName(referenceTo("dimension", "calendar", "junk", "bridge")),
      measures: columns,
      deletes: oneOf("ignore", "flagged", "absent"),
      ...feedFields,
      windowDays: wholeNumber(1, 36_600),
      storage: oneOf("columnstore", "rowstore"),
      lean: flag,
      partition: options({ by: text, every: oneOf("month", "year") }),
      adopt: factAdoption,
      screens,
    },
  ),
};

/** The warehouse's options. Its tables are checked one by one, so that a bad one does not hide the rest. */
export const warehouseShape = optionsOf<WarehouseOptions>(
  { name: text, tables: { expected: "a list of tables", accepts: Array.isArray } },
  {
    target: oneOf("sqlserver", "babelfish"),
    views: byName(either(text, optionsOf<ViewOptions>({ sql: text }, { schema: oneOf("fact", "dim", "bridge") }))),
    merge: flag,
    timeZone: text,
    schemas: options({}, { stg: text, dim: text, fact: text, bridge: text, held: text, etl: text }),
    roles: options({}, { loader: text, reader: text, auditor: text, steward: text }),
    version: textUpTo(200),
    source,
    hooks,
    deliveries: oneOf("staged", "ended"),
    undoDays: wholeNumber(0, 36500),
    lockTimeoutSeconds: wholeNumber(0, Math.floor(maxInt / 1000)),
    waivers: names,
    steps: byName(
      optionsOf<HandWrittenStep>({ sql: text }, { when: oneOf("before", "during", "after"), covers: names }),
    ),
  },
);
