import type { FactAdoption } from "../../model/adoption.ts";
import { familyOf, type SqlType } from "../../model/sql-type.ts";
import { splitQuery } from "../../sql/query.ts";
import { asField, bigintType, distinct, nullable } from "../columns.ts";
import { planCombine } from "../loads/junk-load.ts";
import { planLookup, type Lookup } from "../loads/lookup.ts";
import { fromLiteral, workColumn, type Written } from "../loads/printed.ts";
import { planStep, stepModule, type Step } from "../loads/step.ts";
import { tableModule } from "../module.ts";
import { stemOf } from "../names.ts";
import { personalFieldsOf, subjectsOf } from "../personal.ts";
import type { ObjectName, PhysicalColumn } from "../physical.ts";
import type { DimensionPlan, FactPlan, Field, ReferencePlan } from "../plan.ts";
import { clearNameOf } from "../repairs/erase.ts";
import type { Repairs } from "../repairs/index.ts";
import type { Context } from "../settings.ts";
import { adoptionOf, oldColumn, planAdoptionSteps, specialKeysOf, type AdoptionView } from "./adoption.ts";

/** A part of a source key that the fact keeps, which its member supplies. */
interface KeptSource {
  readonly field: Field;
  readonly part: Field;
  /** What it is on each special row that has source values. */
  readonly special: readonly { readonly key: number; readonly value: Written }[];
}

interface AdoptedReference extends Lookup {
  /** As the work table has it, wide enough for any old key. */
  readonly oldKey: PhysicalColumn;
  /** The alias of the version that a fact was on. */
  readonly oldAlias: string;
  readonly isRequired: boolean;
  readonly mappedKeys: ReturnType<typeof specialKeysOf>;
  readonly kept: readonly KeptSource[];
  /** Whether a fact is written on the version of its time, whichever it was on. */
  readonly moves: boolean;
}

/** A measure, with a type in which its old and its new values add up alike. */
interface Total {
  readonly field: Field;
  readonly position: number;
  readonly sum: Field;
  readonly isFloat: boolean;
}

export interface FactAdoptionView extends AdoptionView<FactPlan> {
  readonly hasKey: boolean;
  /** The columns that are copied as they are. */
  readonly values: readonly Field[];
  readonly workValues: readonly Field[];
  /** The procedures of its load that turn the values of junk dimensions into keys. */
  readonly combines: readonly Step[];
  readonly junkKeys: readonly Field[];
  readonly junkValues: readonly Field[];
  readonly references: readonly AdoptedReference[];
  /** Those whose rows can go between two chunks, with no foreign key to notice. */
  readonly unguarded: readonly AdoptedReference[];
  readonly moves: boolean;
  /** The dimensions that it refers to and that adopt too. */
  readonly targets: readonly DimensionPlan[];
  /** What numbers the rows, the same way on every call. */
  readonly order: readonly PhysicalColumn[];
  /** What a row that an earlier call adopted must still have. */
  readonly compared: readonly PhysicalColumn[];
  readonly wrongVersion: { readonly outcome: string; readonly words: string };
  readonly totals: readonly Total[];
  readonly reconcile: Step;
  /** The procedures that erase personal values from it. */
  readonly clears: readonly ObjectName[];
}

const wrongVersions = {
  refuse: { outcome: "Refused", words: 'Choose adopt.wrongVersion: "keep" or "move".' },
  keep: { outcome: "Accepted", words: "They keep their keys." },
  move: { outcome: "Repaired", words: "They move there." },
};

function planAdoptedReference(reference: ReferencePlan, { stored }: FactPlan, adopt: FactAdoption): AdoptedReference {
  const { target, source, at } = reference;
  return {
    ...planLookup(reference),
    oldKey: { ...nullable(reference.key), type: bigintType },
    oldAlias: `${stemOf(reference.name)}Old`,
    isRequired: reference.options.required === true,
    mappedKeys: target.kind === "dimension" ? specialKeysOf(target) : [],
    kept: source.flatMap((field, index) => {
      const special = target.specialRows.flatMap(({ key, sourceValues: [first] }) =>
        first ? { key, value: fromLiteral(field, first[index]!) } : [],
      );
      return stored.includes(field) ? { field, part: target.naturalKey[index]!, special } : [];
    }),
    moves: at.length > 0 && adopt.wrongVersion !== "keep",
  };
}

/** Up to four more decimals than the measure has, so that rounding shows. */
function totalOf(field: Field, index: number): Total[] {
  const { name, precision = 19, scale = name.endsWith("money") ? 4 : 0 } = field.type;
  const family = familyOf(field.type);
  if (!["bit", "integer", "decimal", "float"].includes(family)) return [];
  const isFloat = family === "float";
  const spare = Math.min(4, Math.max(0, 28 - precision));
  const type: SqlType = isFloat ? { name: "float" } : { name: "decimal", precision: 38, scale: scale + spare };
  return [{ field, position: index + 1, sum: { ...field, type }, isFloat }];
}

export function planFactAdoption(context: Context, table: FactPlan, adopt: FactAdoption): Repairs {
  const entry = adoptionOf(context, table);
  const references = table.references.map((reference) => planAdoptedReference(reference, table, adopt));
  const combines = table.junkReferences.map((reference) => planCombine(table, reference));
  const junkValues = combines.flatMap(({ values }) => values);
  const stored = table.stored.filter(({ id }) => id.role !== "key");
  const values = distinct([...stored.filter(({ id }) => id.role !== "source"), ...junkValues]);
  const personal = personalFieldsOf(table);
  const oldKey = workColumn("Key", bigintType);
  const asRead = (field: Field): PhysicalColumn =>
    references.find(({ source }) => source.includes(field))?.oldKey ?? field;
  const rest = table.grain.length > 0 ? table.grain.map(asRead) : [...values, ...references.map((each) => each.oldKey)];
  const view: FactAdoptionView = {
    ...planAdoptionSteps(
      context,
      table,
      ["DryRun", "RowsDone"],
      ["LoadRunId", "RowsDone", "ChunkRows"],
      ["RowsInserted"],
    ),
    table,
    query: splitQuery(adopt.sql),
    oldColumns: distinct([
      adopt.key !== undefined && oldColumn(oldKey, adopt.key),
      ...references.map((reference) => oldColumn(reference.oldKey)),
      ...values.map((field) => oldColumn(field)),
    ]),
    rowKey: table.load.key,
    required: distinct([
      ...stored.filter((field) => !field.nullable),
      ...junkValues.filter(({ spec }) => spec.required),
      ...references.map(({ isRequired, oldKey }) => isRequired && asField(oldKey)),
    ]),
    runCounts: ["RowsStaged", "RowsInserted", "RowsUnchanged"],
    hasKey: adopt.key !== undefined,
    values,
    workValues: distinct([...table.stored, ...junkValues]),
    combines: combines.map(({ procedure }) => procedure),
    junkKeys: combines.map(({ key }) => key),
    junkValues,
    references,
    unguarded: references.filter(({ target }) => table.isLean && target.kind === "dimension"),
    moves: references.some(({ moves }) => moves),
    targets: distinct(references.map(({ target }) => target.kind === "dimension" && target.options.adopt && target)),
    order: adopt.key === undefined ? distinct([table.occurredAt && asRead(table.occurredAt), ...rest]) : [oldKey],
    compared: [
      ...stored.filter((field) => !personal.includes(field)).map(nullable),
      ...references.filter(({ target }) => !target.hasHistory).map((reference) => reference.oldKey),
    ],
    wrongVersion: wrongVersions[adopt.wrongVersion ?? "refuse"],
    clears: distinct(subjectsOf(table).map(({ dimension }) => dimension)).map(clearNameOf),
    totals: table.measures.flatMap(totalOf),
    reconcile: planStep(
      entry,
      "Reconcile",
      `Compares the count and totals of ${table.name} with the old table's.`,
      [],
      [],
    ),
  };
  const description = `Fills ${table.name} from its old table, once, in chunks, and reconciles the two.`;
  return {
    inner: [
      stepModule(table, { kind: "procedure", purpose: "readOldFacts", view: { ...view, procedure: view.read } }),
      stepModule(table, { kind: "procedure", purpose: "checkOldFacts", view: { ...view, procedure: view.check } }),
      stepModule(table, { kind: "procedure", purpose: "writeOldFacts", view: { ...view, procedure: view.write } }),
      stepModule(table, { kind: "procedure", purpose: "reconcile", view: { ...view, procedure: view.reconcile } }),
    ],
    entries: [tableModule(table, entry, description, { kind: "procedure", purpose: "adoptFact", view })],
  };
}
