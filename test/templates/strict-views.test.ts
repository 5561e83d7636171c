import Handlebars from "handlebars";
import { expect, test } from "vitest";
import { useStrictViews } from "../../generator/render/strict-view.ts";

const handlebars = Handlebars.create();
useStrictViews(handlebars);
handlebars.registerHelper("echo", (value) => value);
handlebars.registerPartial("inner", handlebars.compile("{{#if typo}}{{/if}}", { srcName: "inner" }));
const view = { rows: [{ name: "a" }], table: { name: "t" }, absent: undefined };
const { helpers, partials } = handlebars;
const render = (source) =>
  handlebars.compile(source, { strict: true, srcName: "sample" })(view, {
    partial: true,
    helpers,
    partials,
    data: { root: view },
  });

test.each([
  "{{#if typo}}{{/if}}",
  "{{#each table.typo}}{{/each}}",
  "{{echo typo}}",
  "{{#each rows}}{{#if name}}{{echo ../typo}}{{/if}}{{/each}}",
  "{{#each rows as |row|}}{{echo row.typo}}{{/each}}",
  "{{echo @root.table.typo}}",
  "{{> inner given=1}}",
])("%s fails on the property that the view lacks", (source) => {
  expect(() => render(source)).toThrow('A template reads "typo", but its view has only: ');
});

test("a property may be undefined, optional, or past the end of a list", () => {
  expect(render("{{#if absent}}A{{/if}}{{#if table.description}}B{{/if}}{{#if rows.[1]}}C{{/if}}.")).toBe(".");
});
