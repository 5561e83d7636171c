import type { Diagnostic, Finding } from "./check/diagnostic.ts";
import { hashOf } from "./migrate/hash.ts";
import { migrationPath, readHistory } from "./migrate/history.ts";
import { lockPath, readLock, writeLock } from "./migrate/lock.ts";
import { meaningOf } from "./migrate/meaning.ts";
import { ownSchemas, snapshotTable } from "./migrate/snapshot.ts";
import type { Plan } from "./plan/plan.ts";
import { renderDeployScript } from "./render/deploy-script.ts";
import { renderDocs } from "./render/docs/index.ts";
import { renderModule } from "./render/module.ts";
import { renderSchema } from "./render/schema.ts";
import { tableView } from "./render/table-view.ts";
import { renderTemplate } from "./render/templates.ts";

export interface Output {
  /** Every file of the output folder, by its relative path. Empty when there are findings or faults. */
  readonly files: Map<string, string>;
  /** Changes to the model that are refused. */
  readonly findings: Finding[];
  /** Faults in the previous lock and migrations, with paths relative to the output folder. */
  readonly fileFaults: Diagnostic[];
  /** The migration that this run adds. */
  readonly migration: { readonly path: string; readonly summary: string[] } | undefined;
}

/** The whole output folder for a plan. `previous` holds the last run's lock and migrations, by forward-slash relative path. */
export function buildOutput(plan: Plan, previous: ReadonlyMap<string, string>): Output {
  const history = readHistory(previous);
  if (history.faults.length > 0) return { files: new Map(), findings: [], fileFaults: history.faults, migration: undefined };

  const migrations = [...history.migrations];
  let migration: Output["migration"];
  if (!history.lock) {
    const text = [
      ...ownSchemas(plan.settings.schemas).map((name) => renderTemplate("migrate/create-schema", { name })),
      ...plan.physical.flatMap((table) => [
        ...(table.partitioning ? [renderTemplate("migrate/create-partitioning", { partitioning: table.partitioning, filegroup: table.filegroup ?? "PRIMARY" })] : []),
        renderTemplate("schema/table", { ...tableView(table), separate: false }),
      ]),
    ].map((batch) => `${batch}GO\n`).join("\n");
    migrations.push({ name: "0001_initial", hash: hashOf(text), text });
    migration = { path: migrationPath("0001_initial"), summary: ["Creates the warehouse."] };
  }

  const texts = new Map(plan.modules.map((module) => [module, renderModule(plan, module)]));
  const { files, paths } = renderSchema(plan, texts);
  for (const [path, text] of renderDocs(plan, files)) files.set(path, text);
  files.set("deploy.sql", renderDeployScript(plan, migrations, texts, []));
  const moduleFiles = new Set(paths.values());
  files.set(lockPath, writeLock({
    timeZone: plan.settings.timeZone,
    schemas: plan.settings.schemas,
    formerJournalSchemas: [],
    migrations: migrations.map(({ name, hash }) => ({ name, hash })),
    steps: [],
    model: plan.tables.map(meaningOf),
    tables: plan.physical.map(snapshotTable),
    modules: [...paths].map(([{ kind, schema, name }, file]) => ({ kind: kind as "procedure" | "view", schema, name, file })),
    files: [...files.keys()].filter((path) => !moduleFiles.has(path)).sort(),
  }));
  for (const { name, text } of migrations) files.set(migrationPath(name), text);
  return { files, findings: [], fileFaults: [], migration };
}

/** The files that the last run wrote, which are the only ones that the next may remove. */
export function writtenFiles(previous: ReadonlyMap<string, string>): string[] {
  const { lock } = readLock(previous.get(lockPath) ?? "");
  if (!lock) return [];
  return [lockPath, ...lock.migrations.map(({ name }) => migrationPath(name)), ...lock.modules.map(({ file }) => file), ...lock.files];
}
