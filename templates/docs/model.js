/* global document */
import { html } from "./elements.js";

export const warehouse = JSON.parse(document.getElementById("model").textContent);

export const tables = new Map(warehouse.tables.map((table) => [table.name, table]));

export const ofKind = (...kinds) => warehouse.tables.filter(({ kind }) => kinds.includes(kind));

/** Every object that has SQL, with the table that it belongs to, by path. */
export const objects = new Map(
  [...warehouse.tables, warehouse].flatMap((owner) =>
    owner.objects.map((object) => [object.path, { ...object, table: owner === warehouse ? undefined : owner.name }]),
  ),
);

export const address = (...parts) => `#/${parts.map((part) => encodeURIComponent(part.toWellFormed())).join("/")}`;

export const tableLink = (name) => html("a", { href: address("table", name) }, tables.get(name).title);

export const columnLink = (table, column) =>
  html("a", { href: address("table", table.name, column.name) }, column.name);

export const sqlLink = ({ name, path }) => html("a", { href: address("sql", path) }, name);

/** Where a name with its schema leads: to a table's view if it has one, else to the object's SQL. */
export const addresses = new Map([
  ...[...objects.values()].map(({ name, path }) => [name, address("sql", path)]),
  ...[...tables.keys()].map((name) => [name, address("table", name)]),
]);

/** An object's definition. The page of a very large warehouse has none. */
export const sqlAt = (path) => document.getElementById(path)?.content.textContent ?? "";

const anyName = [...addresses.keys()]
  .sort((a, b) => b.length - a.length)
  .map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
  .join("|");
const wholeName = new RegExp(`(?<![\\p{L}\\p{N}_.])(${anyName})(?![\\p{L}\\p{N}_])`, "u");

/** Text in which the name of each table, procedure and view is a link. */
export const linked = (text) =>
  text?.split(wholeName).map((piece, place) => (place % 2 ? html("a", { href: addresses.get(piece) }, piece) : piece));
