import type { Diagnostic, Finding } from "./diagnostic.ts";
import { hashOf } from "./migrate/hash.ts";
import { migrationPath, readHistory } from "./migrate/history.ts";
import { withLoadTimes } from "./migrate/load-times.ts";
import { lockPath, readLock, writeLock } from "./migrate/lock.ts";
import { modelVersionOf } from "./migrate/model-version.ts";
import { nextLock } from "./migrate/next-lock.ts";
import { nextMigration } from "./migrate/next-migration.ts";
import type { Plan } from "./plan/plan.ts";
import { renderDeployScript } from "./render/deploy-script.ts";
import { renderDocs } from "./render/docs/index.ts";
import { renderMigration } from "./render/migration.ts";
import { renderModule } from "./render/module.ts";
import { renderFormatFiles, renderProbes, renderSchema } from "./render/schema.ts";

export interface Output {
  /** Every file of the output folder, by its relative path. Empty when there are findings or faults. */
  readonly files: Map<string, string>;
  /** Changes to the model that are refused. */
  readonly findings: Finding[];
  /** Faults in the previous lock and migrations, with paths relative to the output folder. */
  readonly fileFaults: Diagnostic[];
  /** The migration that this run adds. */
  readonly migration: { readonly path: string; readonly summary: string[]; readonly risks: string[] } | undefined;
}

/** The whole output folder for a plan. `previous` holds the last run's lock and migrations, by forward-slash relative path. */
export function buildOutput(plan: Plan, previous: ReadonlyMap<string, string>): Output {
  try {
    return build(plan, previous);
  } catch (error) {
    if (!(error instanceof RangeError) || error.message !== "Invalid string length") throw error;
    return { files: new Map(), findings: [tooMuchSql], fileFaults: [], migration: undefined };
  }
}

const tooMuchSql: Finding = {
  code: "model-too-large",
  path: [""],
  message: "The model gives more SQL than Node can hold in one text, which is about 500 MB.",
  remedy: "Split it into several warehouses.",
};

function build(modelPlan: Plan, previous: ReadonlyMap<string, string>): Output {
  const history = readHistory(previous);
  if (history.faults.length > 0)
    return { files: new Map(), findings: [], fileFaults: history.faults, migration: undefined };
  const plan = withLoadTimes(modelPlan, history.lock);
  const advance = nextMigration(history.lock, plan);
  if (advance.findings.length > 0)
    return { files: new Map(), findings: advance.findings, fileFaults: [], migration: undefined };

  const { migration } = advance;
  const migrations = [...history.migrations];
  if (migration) {
    const text = renderMigration(plan, migration);
    migrations.push({ name: migration.name, hash: hashOf(text), text });
  }
  const versionSuffix = modelVersionOf(plan.model, history.lock).suffix;
  const texts = new Map(plan.modules.map((module) => [module, renderModule(plan, module, versionSuffix)]));
  const { files, paths } = renderSchema(plan, texts);
  const lock = nextLock(history.lock, plan, advance, migrations, paths);
  for (const [path, text] of renderDocs(plan, files)) files.set(path, text);
  for (const [path, text] of renderFormatFiles(plan, advance.orderOf)) files.set(path, text);
  for (const [path, text] of renderProbes(plan)) files.set(path, text);
  files.set("deploy.sql", renderDeployScript(plan, migrations, texts, lock));

  const moduleFiles = new Set(paths.values());
  files.set(lockPath, writeLock({ ...lock, files: [...files.keys()].filter((path) => !moduleFiles.has(path)).sort() }));
  for (const { name, text } of migrations) files.set(migrationPath(name), text);
  return {
    files,
    findings: [],
    fileFaults: [],
    migration: migration && { path: migrationPath(migration.name), summary: migration.summary, risks: migration.risks },
  };
}

/** The files that the last run wrote, which are the only ones that the next may remove. */
export function writtenFiles(previous: ReadonlyMap<string, string>): string[] {
  const { lock } = readLock(previous.get(lockPath) ?? "");
  if (!lock) return [];
  return [
    lockPath,
    ...lock.migrations.map(({ name }) => migrationPath(name)),
    ...lock.modules.map(({ file }) => file),
    ...lock.files,
  ];
}
