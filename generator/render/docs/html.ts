import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { renderVerbatim } from "../verbatim.ts";
import { busMatrix } from "./bus-matrix.ts";
import type { WarehouseDoc } from "./content.ts";

/** What `docs/page` sees. Each part is escaped already, for its place in the page. */
export interface PageView {
  readonly name: string;
  readonly style: string;
  readonly data: string;
  readonly sql: string;
  readonly script: string;
  /** Lets the page's content security policy allow this script and no other. */
  readonly scriptHash: string;
}

const folder = new URL("../../../templates/docs/", import.meta.url);

/** The page's modules, each after those that it imports. */
const modules = [
  "elements.js",
  "model.js",
  "highlight.js",
  "calls.js",
  "diagram.js",
  "table-view.js",
  "sql-view.js",
  "search.js",
  "views.js",
  "main.js",
];

const styles = ["page.css", "diagram.css", "sql.css", "phone.css", "print.css"];

/** As many columns as fit a laptop's screen. */
const matrixWidth = 26;

/** Characters of SQL, or some 500 tables' worth. With more, the page would be too large to open or to keep in git. */
const mostSql = 40_000_000;

const asset = (name: string): string => readFileSync(new URL(name, folder), "utf8").replaceAll("\r\n", "\n");

const escapeText = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** JSON that cannot end its script element, with each table and column on a line of its own so that it diffs well. */
const scriptJson = (value: unknown): string =>
  JSON.stringify(value).replaceAll("<", "\\u003c").replaceAll('{"name":', '\n{"name":');

/** An object's file without the descriptions at its end, which the page shows in its own way. */
function definitionIn(file: string): string {
  const end = file.indexOf("GO\n\nEXEC sys.sp_addextendedproperty\n");
  return (end < 0 ? file : file.slice(0, end + 2)).trimEnd();
}

/** One page that needs nothing else. It holds data and plain SQL; the browser draws and highlights only what is on show. */
export function renderPage(warehouse: WarehouseDoc, sqlFiles: ReadonlyMap<string, string>): string {
  const script = `\n${modules
    .map(asset)
    .join("\n")
    .replace(/^import .*\n|^export /gm, "")}`;
  const tables = new Map(warehouse.tables.map((table) => [table.name, table]));
  const objects = [...warehouse.tables.flatMap((table) => table.objects), ...warehouse.objects];
  const size = objects.reduce((sum, { path }) => sum + sqlFiles.get(path)!.length, 0);
  const sql = (size <= mostSql ? objects : []).map(
    ({ path }) => `<template id="${path}">${escapeText(definitionIn(sqlFiles.get(path)!))}</template>`,
  );
  return renderVerbatim("docs/page", (keep): PageView => ({
    name: keep(escapeText(warehouse.name)),
    style: keep(styles.map(asset).join("\n").trimEnd()),
    data: keep(scriptJson({ ...warehouse, busMatrix: busMatrix(tables, matrixWidth) })),
    sql: sql.map(keep).join("\n"),
    script: keep(script),
    scriptHash: createHash("sha256").update(script).digest("base64"),
  }));
}
