import type { Plan } from "../../plan/plan.ts";
import { renderDataMapCsv } from "./csv.ts";
import { describeWarehouse } from "./describe.ts";
import { renderPage } from "./html.ts";
import { renderDataMap, renderReadme } from "./markdown.ts";

/** `docs/`, by path in the output folder. `sqlFiles` holds the files of `schema/`, which the pages link to and show. */
export function renderDocs(plan: Plan, sqlFiles: ReadonlyMap<string, string>): Map<string, string> {
  const warehouse = describeWarehouse(plan, sqlFiles);
  return new Map([
    ["docs/README.md", renderReadme(warehouse)],
    ["docs/data-map.md", renderDataMap(warehouse)],
    ["docs/data-map.csv", renderDataMapCsv(warehouse)],
    ["docs/index.html", renderPage(warehouse, sqlFiles)],
  ]);
}
