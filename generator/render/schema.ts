import { journalTable } from "../plan/journal.ts";
import { ownSchemas } from "../migrate/snapshot.ts";
import { planProbes, probeFolder } from "../plan/loads/extracts.ts";
import { isLoaded } from "../plan/loads/load.ts";
import type { Module } from "../plan/module.ts";
import type { PhysicalTable } from "../plan/physical.ts";
import type { Plan } from "../plan/plan.ts";
import { descriptionsOf } from "./descriptions.ts";
import { fileNamer } from "./file-names.ts";
import { formatFields, tableView } from "./table-view.ts";
import { renderTemplate } from "./templates.ts";
import { quoteExactly, quoteLiteral, renderVerbatim } from "./verbatim.ts";

export interface SchemaFolder {
  readonly files: Map<string, string>;
  /** The file of each procedure and view. */
  readonly paths: Map<Module, string>;
}

function objectFile(object: PhysicalTable | Module, definition: string): string {
  return renderVerbatim("schema/object", (keep) => {
    const descriptions = descriptionsOf(object).filter(({ text }) => text !== undefined);
    return {
      definition: keep(definition.trimEnd()),
      descriptions: descriptions.map(({ schema, name, type, column, text }) => ({
        type,
        schema: quoteExactly(schema),
        name: quoteExactly(name),
        column: column && quoteExactly(column),
        text: keep(quoteLiteral(text!)),
      })),
    };
  });
}

/** `schema/`: one file an object, as a SQL project. `texts` holds each module's rendered text. */
export function renderSchema(plan: Plan, texts: ReadonlyMap<Module, string>): SchemaFolder {
  const files = new Map<string, string>();
  const paths = new Map<Module, string>();
  const pathOf = fileNamer();
  const add = (folder: string, name: string, template: string, view: object): void =>
    void files.set(pathOf(`schema/${folder}`, [name]), renderTemplate(`schema/${template}`, view));

  files.set(pathOf("schema", [plan.settings.name], "sqlproj"), renderTemplate("schema/project", {}));
  for (const name of ownSchemas(plan.settings.schemas)) add("schemas", name, "schema", { name });
  for (const name of new Set(Object.values(plan.settings.roles))) add("roles", name, "role", { name });
  for (const name of new Set(plan.physical.map(({ filegroup }) => filegroup))) {
    if (name !== undefined && !/^(primary|default)$/i.test(name)) add("filegroups", name, "filegroup", { name });
  }
  for (const table of [journalTable(plan.settings.schemas.etl), ...plan.physical]) {
    const { partitioning, filegroup = "PRIMARY" } = table;
    if (partitioning) {
      add("partition-functions", partitioning.functionName, "partition-function", { partitioning });
      add("partition-schemes", partitioning.schemeName, "partition-scheme", { partitioning, filegroup });
    }
    files.set(
      pathOf("schema/tables", [table.schema, table.name]),
      objectFile(table, renderTemplate("schema/table", { ...tableView(table), separate: true })),
    );
  }
  for (const [module, text] of texts) {
    if (module.kind === "seed") continue;
    const path = pathOf(`schema/${module.kind}s`, [module.schema, module.name]);
    paths.set(module, path);
    files.set(path, objectFile(module, text));
  }
  return { files, paths };
}

/** `bcp/`: a format file for each staging table. */
export function renderFormatFiles(plan: Plan, orderOf: (table: PhysicalTable) => string[]): [string, string][] {
  const pathOf = fileNamer();
  return plan.physical
    .filter(({ role }) => role === "staging")
    .map((table) => [
      pathOf("bcp", [table.schema, table.name], "fmt"),
      renderTemplate("schema/format-file", { fields: formatFields(table, orderOf(table)) }),
    ]);
}

/** `extracts/`: a script for each query of an extract, which fails unless the query gives its columns. */
export function renderProbes(plan: Plan): [string, string][] {
  const pathOf = fileNamer();
  return plan.tables
    .filter(isLoaded)
    .flatMap(planProbes)
    .map(({ names, reading }) => [pathOf(probeFolder, names), renderTemplate("extracts/probe", { reading })]);
}
