/* global navigator, window */
import { calleesOf, callersOf } from "./calls.js";
import { commas, html, prose } from "./elements.js";
import { highlight } from "./highlight.js";
import { objects, sqlAt, sqlLink, tableLink } from "./model.js";
import { propertyList } from "./table-view.js";

/** A browser keeps the clipboard from a page that is served over plain HTTP, so the text is then selected instead. */
function copyButton(sql, code) {
  const status = html("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(sql);
      status.textContent = "Copied.";
    } catch {
      window.getSelection().selectAllChildren(code);
      status.textContent = "Selected. Press Ctrl+C or ⌘C to copy it.";
    }
  };
  return html("div", { class: "tools" }, html("button", { type: "button", onclick: copy }, "Copy SQL"), status);
}

const fileLink = (path) =>
  html(
    "p",
    {},
    "The warehouse has too much SQL for one page. ",
    html("a", { href: `../${path.split("/").map(encodeURIComponent).join("/")}` }, "Open the file"),
  );

/** The definition of a table, procedure or view. */
export function sqlView(path) {
  const object = objects.get(path);
  if (!object) return undefined;
  const sql = sqlAt(path);
  const code = html("code", {}, highlight(sql));
  return [
    html("h1", {}, object.name, " ", html("span", { class: "badge" }, `${object.kind} SQL`)),
    prose(object.description),
    propertyList([
      ["File", path],
      ["Belongs to", object.table ? [tableLink(object.table)] : []],
      ["Called by", commas(callersOf(object).map(sqlLink))],
      ["Calls", commas(calleesOf(object).map(sqlLink))],
    ]),
    sql ? [copyButton(sql, code), html("pre", { class: "sql" }, code)] : fileLink(path),
  ];
}
