import type { Report } from "../../diagnostic.ts";
import { extractsOf } from "../../plan/loads/extracts.ts";
import { isLoaded } from "../../plan/loads/load.ts";
import { personalAttributesOf, subjectsOf } from "../../plan/personal.ts";
import type { Field, TablePlan } from "../../plan/plan.ts";
import { reportNoEffect } from "../no-effect.ts";
import type { ModelColumn, Scope } from "../table-parts.ts";
import { show, spell, suggest } from "../wording.ts";

function checkMark({ table, references, report }: Scope, { section, spec, path }: ModelColumn): void {
  const at = [...path, "personal"];
  const people = references.filter(({ target }) => target.kind === "dimension").map(({ name }) => name);
  if (section === "naturalKey")
    report(
      "personal-key",
      at,
      `${spell(path)} is personal, but a natural key is never erased: it is how loads recognise the erased.`,
      "Key the dimension by a number that means nothing, or by a keyed hash that the extract computes. Keep the value as a personal attribute, and as an identifier if facts name it.",
    );
  else if (table.kind === "bridge" || section === "measures")
    report(
      "personal-misplaced",
      at,
      `${spell(path)} is personal, but ${table.kind === "bridge" ? "a bridge's columns" : "measures"} are never erased.`,
      "Make it an attribute of a dimension or a fact.",
    );
  else if (table.kind === "dimension" && spec.personal !== true)
    report("personal-misplaced", at, `${spell(path)} can only be about its own member.`, "Write personal().");
  else if (table.kind === "fact" && !people.includes(spec.personal as string))
    report(
      "personal-misplaced",
      at,
      `${spell(path)} must name the reference to a dimension that it is about${spec.personal === true ? "" : `, and ${show(spec.personal)} is none`}.`,
      suggest(String(spec.personal), people, `Write personal(${show(people[0] ?? "Customer")}).`),
    );
}

/** Checks where `personal` is written. */
export function checkPersonalMarks(scope: Scope): void {
  const { table, columns, references, report } = scope;
  for (const column of columns) if (column.spec.personal !== undefined) checkMark(scope, column);
  for (const { path } of references.filter(({ options }) => options.personal && table.kind !== "dimension"))
    reportNoEffect([...path, "personal"], "it is for a dimension's references, such as a birth date", report);
}

/** Why a fact or dimension cannot do without a field's value, if it cannot. */
function needFor(table: TablePlan, field: Field): string | undefined {
  const { key, line, changedAt, orderedBy, absence } = table.load!;
  const times = [...table.references, ...table.groupReferences].flatMap(({ at }) => at);
  if ([...key, ...line].includes(field)) return "it identifies a row";
  if ([changedAt, orderedBy, ...times].includes(field)) return "it orders rows or picks their versions";
  if (isLoaded(table) && extractsOf(table).some(([, { watermark }]) => watermark === field.name))
    return "it is a watermark, which each run logs";
  if (absence?.within.includes(field)) return "it tells what a snapshot covers";
  if (table.references.some(({ options, source }) => options.required && source.includes(field)))
    return "its reference is required";
  if (table.kind !== "fact") return undefined;
  if (field === table.occurredAt) return "it is the fact's time";
  if (table.measures.includes(field)) return "it is a measure, and totals stay";
  return table.references.some(({ source }) => source.includes(field)) ? "it is a reference's key" : undefined;
}

/** Checks the columns that are personal, whether they are marked or give a marked one away. */
export function checkPersonalColumns(table: TablePlan, report: Report): void {
  for (const field of subjectsOf(table).flatMap(({ fields }) => fields)) {
    const need = needFor(table, field);
    if (!need) continue;
    const why = field.spec.personal || field.id.role === "source" ? "is personal" : "gives a personal value away";
    report(
      "personal-key",
      field.origin,
      `${table.name}.${field.name} ${why}, but cannot be erased: ${need}.`,
      "Use a column that is not personal for that, or work the value out before you stage it.",
    );
  }
  for (const { name, target, options, origin } of table.kind === "fact" ? [] : table.references) {
    const personal = target.kind === "dimension" ? personalAttributesOf(target) : [];
    for (const attribute of personal.filter((field) => options.inferFrom?.[field.name]))
      report(
        "personal-misplaced",
        [...origin, "inferFrom"],
        `${table.name}.${name} supplies ${target.name}.${attribute.name}, which is personal, but ${table.name}'s copy cannot be erased.`,
        "Remove it from inferFrom.",
      );
  }
}
