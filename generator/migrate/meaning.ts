import type { Screen } from "../model/screen.ts";
import type {
  BridgePlan,
  CalendarPlan,
  DimensionPlan,
  Field,
  GroupReferencePlan,
  JunkPlan,
  JunkReferencePlan,
  ReferencePlan,
  TablePlan,
} from "../plan/plan.ts";
import { calendarMeaning } from "./calendar-changes.ts";
import { memberOptionsOf } from "./personal-changes.ts";

/** The change types. `"1 current"` overwrites only the version in force. */
export const historyTypes = ["0", "1", "1 current", "2", "3", "6"] as const;
export type HistoryType = (typeof historyTypes)[number];

/** A model column or, with a `target`, a reference. */
export interface PartMeaning {
  readonly name: string;
  /** Kept so that a hint that stays in the model is followed only once. */
  readonly renamedFrom?: string;
  readonly scd?: HistoryType;
  readonly target?: string;
  /** The columns and references whose times pick the target's version. Left out when the target has no history. */
  readonly at?: readonly string[];
}

/** The options of a column or reference that decide which value a load makes of what is staged. */
const valueOptions = ["derived", "from", "style", "nullWhen", "currency", "round", "shorten"] as const;

/** One of `valueOptions` on a column or reference, or the `"fix"` of a screen. */
export interface RuleMeaning {
  readonly option: string;
  readonly of: string;
  readonly value: string;
}

/** What a model table's rows mean, beyond what its physical tables show. */
export interface TableMeaning {
  readonly name: string;
  readonly kind: TablePlan["kind"];
  readonly renamedFrom?: string;
  /** The natural key, grain or `replaceBy`. */
  readonly key?: readonly string[];
  /** The grain within a set of `replaceBy`. */
  readonly line?: readonly string[];
  readonly options: Readonly<Record<string, string | number | boolean>>;
  readonly specialRows?: Readonly<Record<string, number>>;
  readonly columns: readonly PartMeaning[];
  readonly references: readonly PartMeaning[];
  /** Format 1 does not know them. */
  readonly rules?: readonly RuleMeaning[];
}

const namesOf = (fields: readonly Field[]): string[] => [...new Set(fields.map(({ id }) => id.of))];

export function historyTypeOf(field: Field | undefined): HistoryType | undefined {
  if (field?.scd === undefined) return undefined;
  return field.scd === 1 && field.spec.rows === "current" ? "1 current" : `${field.scd}`;
}

export type AnyReference = ReferencePlan | GroupReferencePlan | JunkReferencePlan;

/** References to tables of every kind share one set of names. */
export const allReferences = (table: TablePlan): AnyReference[] => [
  ...table.references,
  ...table.groupReferences,
  ...(table.kind === "fact" ? table.junkReferences : []),
];

export function targetOf(reference: AnyReference): CalendarPlan | DimensionPlan | JunkPlan | BridgePlan {
  return "bridge" in reference ? reference.bridge : reference.target;
}

function optionsOf(table: TablePlan): TableMeaning["options"] {
  if (table.kind === "calendar") return calendarMeaning(table);
  if (table.kind === "junk") return {};
  const loading = { staging: table.options.staging ?? "typed", hasChangedAt: table.options.changedAt !== undefined };
  switch (table.kind) {
    case "dimension":
      return { ...loading, deletes: table.deletes, keySource: table.keySource, hasHistory: table.hasHistory };
    case "fact":
      return {
        ...loading,
        deletes: table.options.deletes ?? "ignore",
        replacesSets: table.replaceBy.length > 0,
        ...(table.isLean && { lean: true }),
      };
    case "bridge":
    case "historyBridge":
      return {
        ...loading,
        weight: table.options.weight ?? "equal",
        sequence: table.sequence !== undefined,
        groups: table.options.groups ?? "shared",
      };
  }
}

function referenceMeaning(reference: AnyReference): PartMeaning {
  const { hasHistory } = "bridge" in reference ? reference.bridge.member.target : reference.target;
  return {
    name: reference.name,
    renamedFrom: reference.options.renamedFrom,
    scd: "source" in reference ? historyTypeOf(reference.source[0]) : undefined,
    target: targetOf(reference).name,
    at: hasHistory ? namesOf(reference.at) : undefined,
  };
}

function rulesOf(table: TablePlan): RuleMeaning[] {
  const rulesIn = (of: string, options: Partial<Record<(typeof valueOptions)[number], unknown>>): RuleMeaning[] =>
    valueOptions.flatMap((option) => (options[option] ? { option, of, value: JSON.stringify(options[option]) } : []));
  const screens: [string, Screen][] = Object.entries(("screens" in table.options && table.options.screens) || {});
  // Which rows fail a screen matters as much as what they get.
  const fixes = screens
    .filter(([, screen]) => screen.response === "fix" || "recordIn" in screen)
    .map(([of, { severity, ...screen }]) => ({
      option: "fix",
      of,
      value: JSON.stringify(Object.entries(screen).sort()),
    }));
  return [
    ...table.declared.flatMap(({ name, spec }) => rulesIn(name, spec)),
    ...allReferences(table).flatMap(({ name, options }) => rulesIn(name, options)),
    ...fixes,
  ];
}

export function meaningOf(table: TablePlan): TableMeaning {
  return {
    name: table.name,
    kind: table.modelKind,
    renamedFrom: table.options.renamedFrom,
    key: table.kind === "dimension" || table.kind === "fact" ? namesOf(table.load.key) : undefined,
    line: table.kind === "fact" && table.load.line.length > 0 ? namesOf(table.load.line) : undefined,
    options: { ...optionsOf(table), ...memberOptionsOf(table) },
    specialRows:
      "specialRows" in table ? Object.fromEntries(table.specialRows.map(({ name, key }) => [name, key])) : undefined,
    columns: table.declared.map((field) => ({
      name: field.name,
      renamedFrom: field.spec.renamedFrom,
      scd: historyTypeOf(field),
    })),
    references: allReferences(table).map(referenceMeaning),
    rules: rulesOf(table),
  };
}
