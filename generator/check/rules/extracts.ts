import type { Extract } from "../../model/extract.ts";
import type { ModelPath } from "../../model/path.ts";
import { digitsOf, familyOf, typeText, type SqlType } from "../../model/sql-type.ts";
import type { Report } from "../../diagnostic.ts";
import { extractsOf } from "../../plan/loads/extracts.ts";
import { isLoaded, type LoadedTable } from "../../plan/loads/load.ts";
import type { TablePlan } from "../../plan/plan.ts";
import { checkName } from "../names.ts";
import { reportNoEffect } from "../no-effect.ts";
import { checkQuery } from "../user-query.ts";
import { show, spell, suggest } from "../wording.ts";
import { checkStep } from "./dimension.ts";

/** Checks a table's extracts against its staging columns, which only its plan knows. */
export function checkExtracts(table: TablePlan, report: Report): void {
  if (!isLoaded(table)) return;
  const extracts = extractsOf(table);
  const { key, absence, isText } = table.load;
  const path = [table.name, "extracts"];
  if (extracts.length > 0 && key.length === 0) {
    const message = `${table.name} is only appended to, so a row that an extract gives again would count twice.`;
    report("grain-required", path, message, `Give ${table.name} a grain or replaceBy, or fill its staging table.`);
  }
  if (absence && isText && (extracts.length > 1 || extracts.some(([, { watermark }]) => watermark !== undefined))) {
    const message = `${table.name} finds its deletes from the keys of its extracts, which it cannot compare as text.`;
    report("invalid-option", path, message, 'Convert the values in the query, and remove staging: "text".');
  }
  for (const [name, extract] of extracts) {
    checkName(name, "extract", [...path, name], report);
    checkQuery(extract.sql, [...path, name, "sql"], report);
    checkWatermark(table, extract, [...path, name], report);
    checkIdentifiers(table, extract, [...path, name, "identifiers"], report);
    checkMembers(table, extract, [...path, name, "members"], report);
  }
}

/** Whether a type's values have an exact order that a mark can keep. */
export function isOrdered(type: SqlType): boolean {
  const family = familyOf(type);
  if (family === "binary") return type.length !== "max" && (type.length ?? 1) <= 32;
  return family === "integer" || (family === "decimal" && digitsOf(type).scale === 0);
}

function checkWatermark({ load }: LoadedTable, extract: Extract, path: ModelPath, report: Report): void {
  const { watermark, watermarkType, lookBack } = extract;
  if (watermark === undefined) {
    for (const option of ["watermarkType", "lookBack"] as const)
      if (extract[option] !== undefined) reportNoEffect([...path, option], "the extract has no watermark", report);
    return;
  }
  checkName(watermark, "column", [...path, "watermark"], report);
  const own = load.staged.find(({ name }) => name === watermark);
  if (own && watermarkType)
    reportNoEffect([...path, "watermarkType"], `${show(watermark)} is a column with a type of its own`, report);
  const type = own?.type ?? watermarkType?.spec.type ?? { name: "datetime2" };
  if (familyOf(type) !== "instant" && !isOrdered(type)) {
    const message = `The watermark of ${spell(path)} is ${typeText(type)}, which cannot say what is new.`;
    report("wrong-column-type", [...path, "watermark"], message, "Use a time, a whole number, or up to 32 bytes.");
  } else if (typeof lookBack === "number" && lookBack > 0 && ["instant", "binary"].includes(familyOf(type))) {
    const message = `${spell([...path, "lookBack"])} is a number of values, but the watermark is ${typeText(type)}.`;
    report("invalid-option", [...path, "lookBack"], message, "Give a duration, such as { hours: 6 }.");
  }
}

function checkIdentifiers({ load }: LoadedTable, { identifiers = {} }: Extract, path: ModelPath, report: Report): void {
  const texts = load.staged.filter(({ type }) => familyOf(type) === "text").map(({ name }) => name);
  for (const [name, steps] of Object.entries(identifiers)) {
    if (!texts.includes(name)) {
      const message = `${load.staging.name} stages no text column ${show(name)}.`;
      report("unknown-column", [...path, name], message, suggest(name, texts, "Name a staging column."));
    }
    steps.forEach((step, index) => {
      checkStep(step, [...path, name, String(index), "sql"], report);
      if (step.only) reportNoEffect([...path, name, String(index), "only"], "these steps tidy one source", report);
    });
  }
}

function checkMembers(table: LoadedTable, extract: Extract, path: ModelPath, report: Report): void {
  const names = table.groupReferences.map(({ name }) => name);
  for (const [name, { sql, watermark }] of Object.entries(extract.members ?? {})) {
    if (!names.includes(name)) {
      const message = `${table.name} has no reference ${show(name)} to a bridge.`;
      report("unknown-column", [...path, name], message, suggest(name, names, "Remove it."));
    }
    checkQuery(sql, [...path, name, "sql"], report);
    if (watermark !== undefined && extract.watermark === undefined)
      reportNoEffect([...path, name, "watermark"], "the extract has no watermark", report);
  }
}
