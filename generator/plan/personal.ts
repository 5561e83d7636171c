import type { Dimension } from "../model/dimension.ts";
import type { Screen } from "../model/screen.ts";
import type { Table } from "../model/warehouse.ts";
import { distinct } from "./columns.ts";
import type { DimensionPlan, Field, ReferencePlan, TablePlan } from "./plan.ts";
import { stagedPartsOf } from "./reference.ts";

/** The person that some of a table's columns are about: a dimension's own member, or the member of a fact's reference. */
export interface Subject {
  readonly dimension: DimensionPlan;
  readonly reference: ReferencePlan | undefined;
  /** The fields that name the person, in the order of the dimension's natural key. */
  readonly key: readonly Field[];
  /** Those that are marked, and those that give a marked one away. */
  readonly fields: readonly Field[];
}

const named = new WeakMap<readonly Table[], ReadonlySet<unknown>>();

/** The dimensions that a personal attribute of some fact is about. They are found once for each list of tables. */
function namedByFacts(tables: readonly Table[]): ReadonlySet<unknown> {
  if (!named.has(tables)) {
    const targets = tables
      .filter((table) => table.kind === "fact")
      .flatMap(({ options: { attributes = {}, references } }) =>
        Object.values(attributes).map(
          ({ spec }) => typeof spec.personal === "string" && references?.[spec.personal]?.target,
        ),
      );
    named.set(tables, new Set(targets));
  }
  return named.get(tables)!;
}

/** Whether a dimension, or a fact that refers to it, marks something as personal. */
export function isErasable(dimension: Dimension, tables: readonly Table[]): boolean {
  const { attributes = {}, references = {} } = dimension.options;
  return (
    Object.values(attributes).some(({ spec }) => spec.personal) ||
    Object.values(references).some(({ options }) => options.personal) ||
    namedByFacts(tables).has(dimension)
  );
}

/** Whether an expression names a column. A part of a longer name, or of a text constant, does not count. */
export function uses(sql: string | undefined, { name }: Field): boolean {
  const tokens = sql?.match(/'(?:[^']|'')*'|\[(?:[^\]]|\]\])*\]|"[^"]*"|[\p{L}\p{N}_@#$]+/gu) ?? [];
  const unquoted = (token: string): string => (/^["[]/.test(token) ? token.slice(1, -1).replaceAll("]]", "]") : token);
  return tokens.some((token) => unquoted(token).toLowerCase() === name.toLowerCase());
}

export const screensOf = ({ options }: TablePlan): [string, Screen][] =>
  Object.entries(("screens" in options && options.screens) || {});

/** Whether a load works a field out from another: by deriving it, taking a key from it, fixing it or recording its format. */
function comesFrom(table: TablePlan, field: Field, input: Field): boolean {
  const gives = ([, screen]: [string, Screen]): boolean => {
    const { column, recordIn, fix } = screen as { column?: string; recordIn?: string; fix?: { sql?: string } | null };
    return (recordIn === field.name && column === input.name) || (column === field.name && uses(fix?.sql, input));
  };
  return uses(field.spec.derived, input) || field.takenFrom?.name === input.name || screensOf(table).some(gives);
}

/** Some fields with all that are worked out from them, in the table's order. */
export function withDerived(table: TablePlan, marked: readonly Field[]): Field[] {
  const fields = table.load?.fields ?? [];
  const found = new Set(marked);
  for (const input of found) for (const field of fields) if (comesFrom(table, field, input)) found.add(field);
  return fields.filter((field) => found.has(field));
}

/** A dimension's personal attributes, the source keys of its personal references included. */
export function personalAttributesOf(dimension: DimensionPlan): Field[] {
  const sources = dimension.references.flatMap(({ options, source }) => (options.personal ? source : []));
  const isTaken = ({ name }: Field): boolean => sources.some(({ takenFrom }) => takenFrom?.name === name);
  const marked = dimension.load.fields.filter((field) => field.spec.personal || isTaken(field));
  return withDerived(dimension, [...marked, ...sources]);
}

/** The staged parts of a reference's other identifiers that are personal attributes of its dimension. */
function personalPartsOf(reference: ReferencePlan): Field[] {
  const { target, source } = reference;
  const parts = stagedPartsOf(reference).filter((part) => !source.includes(part));
  if (parts.length === 0 || target.kind !== "dimension") return [];
  return parts.filter(({ id }) => personalAttributesOf(target).some(({ name }) => name === id.part));
}

/** The staged parts of a reference that are not personal. */
export function shownPartsOf(reference: ReferencePlan): Field[] {
  const isPersonal = reference.options.personal === true || reference.source[0]?.takenFrom?.spec.personal !== undefined;
  const hidden = isPersonal ? reference.source : personalPartsOf(reference);
  return stagedPartsOf(reference).filter((part) => !hidden.includes(part));
}

function subjectOf(fact: TablePlan, reference: ReferencePlan): Subject | undefined {
  const { target, source, options } = reference;
  if (target.kind !== "dimension" || !target.erased) return undefined;
  const supplied = personalAttributesOf(target).map(({ name }) => options.inferFrom?.[name]);
  const fields = withDerived(fact, [
    ...fact.load!.fields.filter(({ name, spec }) => spec.personal === reference.name || supplied.includes(name)),
    ...personalPartsOf(reference),
  ]);
  return { dimension: target, reference, key: source, fields };
}

/** The people that a table has personal values of. */
export function subjectsOf(table: TablePlan): Subject[] {
  const subjects =
    table.kind === "dimension"
      ? [{ dimension: table, reference: undefined, key: table.naturalKey, fields: personalAttributesOf(table) }]
      : distinct(table.references.map((reference) => table.kind === "fact" && subjectOf(table, reference)));
  return subjects.filter(({ fields }) => fields.length > 0);
}

export const personalFieldsOf = (table: TablePlan): Field[] =>
  distinct(subjectsOf(table).flatMap(({ fields }) => fields));

/** The numbers, as a SQL list, of a dimension's identifiers that have a personal part. */
export function personalRulesOf(dimension: DimensionPlan): string {
  const personal = personalAttributesOf(dimension);
  return dimension.identifiers
    .flatMap(({ number, parts }) => (parts.some(({ field }) => personal.includes(field)) ? [number] : []))
    .join(", ");
}

/** Whether a table without a key has a personal value first, where events take a row's label from. */
export const hasPersonalLabel = (table: TablePlan): boolean =>
  table.load?.key.length === 0 && personalFieldsOf(table).includes(table.load.staged[0]!);
