import { columnsOf, isTracked } from "../change-types.ts";
import { distinct } from "../columns.ts";
import { unmatchedTableOf } from "../fact.ts";
import type { Holder } from "../holders.ts";
import { identifierTableOf } from "../identifiers.ts";
import { keptInLog, keptMarkOf } from "../kept-marks.ts";
import { asErased, planSubject, type SubjectView } from "../loads/forgetting.ts";
import { asHeld, planKeyReading, type KeyReading } from "../loads/key-reading.ts";
import type { LoadedTable } from "../loads/load.ts";
import { fromLiteral, systemColumns, type Written } from "../loads/printed.ts";
import { tableModule, type Module } from "../module.ts";
import { stemOf } from "../names.ts";
import { subjectsOf, type Subject } from "../personal.ts";
import type { ObjectName, PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { DimensionPlan, FactPlan, Field, ReferencePlan } from "../plan.ts";
import { entryName, innerName } from "./member-command.ts";

/** A staging or `held` table, or what undo keeps of the latter, and how the person is read from its rows. */
interface WaitingRows extends SubjectView {
  readonly rows: PhysicalTable;
  readonly blanked: readonly { readonly name: string }[];
  /** Set where its columns must be converted, or have other names. */
  readonly reading: KeyReading | undefined;
  /** The fields that `reading` reads, by the names that the load knows them by. */
  readonly read: readonly Field[];
  readonly assigned: readonly (SubjectView["rekeyed"][number] & { readonly column: Field })[];
}

/** What the procedures have that clear one table. */
interface ClearingView {
  readonly stem: string;
  readonly entry: ObjectName;
  readonly summary: string;
  readonly procedure: ObjectName;
  readonly subject: SubjectView;
  readonly waiting: readonly WaitingRows[];
  readonly isText: boolean;
  /** The personal columns of the table that reports read. */
  readonly columns: readonly Written[];
}

export interface ClearMembersView extends ClearingView {
  readonly table: DimensionPlan;
  /** The other tables that have a member's rows under its natural key: the log, and what undo keeps. */
  readonly copies: readonly {
    readonly rows: PhysicalTable;
    readonly columns: readonly Written[];
    /** In a log, a delete has no values, and neither has the note that there was no row. */
    readonly flags: readonly PhysicalColumn[];
  }[];
  /** The columns that start a version, where erasing can make neighbours equal and a log rebuilds them. */
  readonly versioned: readonly PhysicalColumn[];
}

export interface ClearFactsView extends ClearingView {
  readonly fact: FactPlan;
  readonly reference: ReferencePlan;
  readonly unmatched: PhysicalTable | undefined;
  readonly unmatchedImage: PhysicalTable | undefined;
  readonly identifierTable: PhysicalTable | undefined;
  /** The personal columns of `unmatched`, and the parts of the person's key that the fact keeps. */
  readonly unmatchedColumns: readonly Written[];
  readonly storedKey: readonly Written[];
  /** What undo keeps of the facts, if that has personal columns. */
  readonly image: { readonly rows: PhysicalTable; readonly columns: readonly Written[] } | undefined;
}

/** What undo keeps of one of a table's own physical tables, if it keeps anything. */
export const imageIn = ({ tables }: LoadedTable, of: PhysicalTable | undefined): PhysicalTable | undefined =>
  tables.find(({ role, reference }) => role === `undo:${of?.role}` && reference === undefined);

function planWaiting(table: LoadedTable, subject: Subject): WaitingRows[] {
  const { load } = table;
  const view = planSubject(subject, load);
  const read = view.lookup?.parts ?? subject.key;
  return distinct([load.staging, load.held, imageIn(table, load.held)]).map((rows) => {
    const named = (field: Field): Field => (rows === load.staging ? field : asHeld(field));
    const isPlain = !load.isText && read.every((field) => named(field).name === field.name);
    return {
      ...view,
      rows,
      blanked: subject.fields.filter((field) => load.staged.includes(field)).map(named),
      reading: isPlain ? undefined : planKeyReading(load, read.map(named)),
      read,
      assigned: view.rekeyed.map((part) => ({ ...part, column: named(part.field) })),
    };
  });
}

function planClearing(
  table: LoadedTable,
  subject: Subject,
  job: string,
  summary: string,
): Omit<ClearingView, "columns"> {
  const entry = entryName("Erase", subject.dimension);
  return {
    stem: `Erase${stemOf(subject.dimension.name)}`,
    entry,
    summary,
    procedure: innerName(entry, `Clear${job}`),
    subject: planSubject(subject, table.load),
    waiting: planWaiting(table, subject).filter(({ blanked }) => blanked.length > 0),
    isText: table.load.isText,
  };
}

function clearMembers(table: DimensionPlan, subject: Subject): Module {
  const fields = subject.fields.filter((field) => table.attributes.includes(field));
  const { changeLog } = table;
  const values = fields.flatMap(columnsOf).map(asErased);
  // A load logs an erased value that is NULL as one that was not sent.
  const marks = keptInLog(table)
    .filter((field) => fields.includes(field))
    .map((field) => fromLiteral(keptMarkOf(field), field.nullable || null));
  const keys = table.references.filter(({ source }) => source.some((part) => fields.includes(part)));
  const view: ClearMembersView = {
    ...planClearing(table, subject, "Members", `Clears the personal values of erased members of ${table.name}.`),
    table,
    columns: [...values, ...keys.map(({ key, missingKey }) => fromLiteral(key, missingKey))],
    copies: [
      ...distinct([changeLog, imageIn(table, changeLog)]).map((rows) => ({
        rows,
        columns: [...fields.map(asErased), ...marks],
        flags: systemColumns(rows, "IsDeleted", "_WasAbsent"),
      })),
      ...distinct([imageIn(table, table.main)]).map((rows) => ({ rows, columns: values, flags: [] })),
    ].filter(({ columns }) => columns.length > 0),
    versioned:
      changeLog && fields.some(isTracked)
        ? [...systemColumns(table.main, "IsDeleted"), ...table.attributes.filter(isTracked)]
        : [],
  };
  return tableModule(table, view.procedure, view.summary, { kind: "procedure", purpose: "clearMembers", view });
}

function clearFacts(fact: FactPlan, subject: Subject, reference: ReferencePlan): Module {
  const summary = `Clears the personal values of the ${fact.name} rows whose ${reference.name} is erased.`;
  const clearing = planClearing(fact, subject, fact.name + reference.name, summary);
  const { lookup, rekeyed, fields, dimension } = clearing.subject;
  const rows = imageIn(fact, fact.main);
  const imaged = fields.filter(({ name }) => rows?.columns.some((column) => column.name === name));
  const view: ClearFactsView = {
    ...clearing,
    fact,
    reference,
    columns: fields.filter((field) => fact.stored.includes(field)).map(asErased),
    unmatched: unmatchedTableOf(fact, reference),
    unmatchedImage: fact.tables.find((each) => each.role === "undo:unmatched" && each.reference === reference.name),
    identifierTable: identifierTableOf(fact, reference),
    unmatchedColumns: lookup?.parts.filter((part) => fields.includes(part)).map(asErased) ?? [],
    image: rows && imaged.length > 0 ? { rows, columns: imaged.map(asErased) } : undefined,
    storedKey: rekeyed.flatMap(({ field, part }) =>
      fact.stored.includes(field) ? { ...field, copies: part.name } : [],
    ),
  };
  return tableModule(dimension, view.procedure, view.summary, { kind: "procedure", purpose: "clearFacts", view });
}

/** The procedure that clears one holder of a dimension, if it has personal values. */
export function clearingOf(holder: Holder): Module[] {
  if (holder.kind === "self") return subjectsOf(holder.table).map((subject) => clearMembers(holder.table, subject));
  if (holder.kind !== "fact") return [];
  return subjectsOf(holder.table)
    .filter(({ reference }) => reference === holder.reference)
    .map((subject) => clearFacts(holder.table, subject, holder.reference));
}
