import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { targets } from "../targets/index.ts";
import type { TargetPartial } from "../targets/target.ts";
import { helpers } from "./helpers.ts";
import { resolveLineBreaks } from "./layout.ts";
import { useStrictViews } from "./strict-view.ts";

const folder = new URL("../../templates/", import.meta.url);
const handlebars = Handlebars.create();
handlebars.registerHelper(helpers);
useStrictViews(handlebars);

const settings: CompileOptions = {
  strict: true,
  noEscape: true,
  knownHelpers: Object.fromEntries(Object.keys(handlebars.helpers).map((name) => [name, true])),
  knownHelpersOnly: true,
};

/** The start of an INSERT into a temp table, up to its column list. */
const insertIntoTemp = /INSERT INTO (#|\{\{temp[^}]*\}\})(\w|\{\{[^}]*\}\})*(?= \()/g;

const compiled = new Map<string, Handlebars.TemplateDelegate>();

/** The files of the partials that a template names, with every target's version of those that differ. */
function partialsIn(source: string): string[] {
  const named = (pattern: RegExp): string[] => [...source.matchAll(pattern)].map(([, name = ""]) => name);
  const versionsOf = (partial: string): string[] =>
    Object.values(targets).map(({ partials }) => `targets/${partials[partial as TargetPartial]}/${partial}`);
  return [
    ...named(/\{\{~?#?> *([\w/-]+)/g).filter((partial) => !source.includes(`inline "${partial}"`)),
    ...named(/\(forTarget "([\w-]+)"\)/g).flatMap(versionsOf),
  ];
}

/** Compiles a template, and the partials that it names, on first use. */
function compile(name: string): Handlebars.TemplateDelegate {
  let template = compiled.get(name);
  if (!template) {
    // Nested procedures see each other's temp tables, so each procedure's #Names start with its own stem.
    const source = readFileSync(new URL(`${name}.hbs`, folder), "utf8")
      .replaceAll("\r\n", "\n")
      .replace(/(?<![{~])#(?=[A-Z])/g, "#{{@stem}}")
      .replace(insertIntoTemp, "$&{{tablock}}");
    template = handlebars.compile(source, { ...settings, srcName: name } as PrecompileOptions);
    compiled.set(name, template);
    for (const partial of partialsIn(source)) handlebars.registerPartial(partial, compile(partial));
  }
  return template;
}

/** Renders `templates/<name>.hbs`. A property that the view lacks is an error wherever the template names it. */
export function renderTemplate(name: string, view: object): string {
  const { helpers, partials, decorators } = handlebars;
  const data = { root: view, steps: { count: 0 }, stem: "stem" in view ? view.stem : "" };
  // As a partial, it takes the helpers as they are. Otherwise Handlebars wraps each of them anew for every call.
  return resolveLineBreaks(compile(name)(view, { partial: true, helpers, partials, decorators, data }));
}
