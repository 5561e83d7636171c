import { hashOf } from "../migrate/hash.ts";
import type { Migration } from "../migrate/history.ts";
import { journalTable } from "../plan/journal.ts";
import type { Lock } from "../migrate/lock.ts";
import { dotted } from "../migrate/matching.ts";
import type { Module } from "../plan/module.ts";
import { chunksOf } from "../plan/operations/chunks.ts";
import type { ObjectName } from "../plan/physical.ts";
import type { Plan, Settings } from "../plan/plan.ts";
import { bareCode, splitBatches } from "../sql/batches.ts";
import { descriptionsOf } from "./descriptions.ts";
import { type ModuleText, needsOf } from "../sql/module-needs.ts";
import { quoteName, quoteText } from "./quote.ts";
import { tableView } from "./table-view.ts";
import { renderTemplate } from "./templates.ts";
import { type Keep, quoteScript, quoteScriptValue, renderVerbatim } from "./verbatim.ts";

/** Starts the names of the script's temp tables. */
const stem = "Deploy";

/** SQL that is already quoted, to stand in `EXEC (...)` or as a value. */
type Quoted = string;

interface MigrationView {
  readonly id: number;
  readonly name: string;
  readonly hash: string;
  readonly batches: readonly Quoted[];
}

/** What `deploy/find-stale.hbs` reads. Names are in brackets. */
interface ModulesView {
  readonly modules: readonly {
    readonly kind: ModuleText["kind"];
    readonly name: string;
    readonly label: string;
    readonly lastMigration: number;
    readonly definition: Quoted;
  }[];
  readonly viewsOnViews: readonly { readonly name: string; readonly reads: string }[];
}

interface SeedView {
  readonly label: string;
  readonly script: Quoted;
}

interface StemView {
  readonly stem: string;
}

interface DescriptionRowsView extends StemView {
  readonly rows: readonly string[];
}

interface ScriptView extends StemView, ModulesView {
  readonly warehouse: Settings;
  /** Whether a client that misreads its encoding would damage it. */
  readonly isBeyondAscii: boolean;
  /** Of all the SQL that it runs. */
  readonly hash: string;
  readonly journal: ObjectName;
  readonly journalName: string;
  readonly createJournalSchema: Quoted;
  readonly createJournal: Quoted;
  readonly formerJournals: readonly ObjectName[];
  readonly formerViews: Lock["formerViews"];
  readonly saveGrants: Quoted;
  readonly restoreGrants: Quoted;
  readonly migrations: readonly MigrationView[];
  readonly migrationChunks: readonly (readonly MigrationView[])[];
  readonly roles: readonly { readonly name: string; readonly script: Quoted }[];
  readonly descriptionRows: readonly Quoted[];
  readonly seeds: readonly SeedView[];
  readonly grants: readonly SeedView[];
  readonly grantsHash: string;
  readonly digestGrants: Quoted;
}

/** INSERT ... VALUES takes no more. */
const mostRows = 1000;

function modulesView(
  { target }: Settings,
  texts: ReadonlyMap<Module, string>,
  migrations: readonly Migration[],
  keep: Keep,
): ModulesView {
  const modules = [...texts].flatMap(([{ kind, schema, name }, text]): ModuleText[] =>
    kind === "seed" ? [] : [{ kind, schema, name, quotedName: quoteName({ schema, name }), text: text.trim() }],
  );
  const needs = needsOf(
    modules,
    migrations.map(({ text }) => text),
  );
  const verb = target.supportsCreateOrAlter ? "CREATE OR ALTER" : "CREATE";
  return {
    modules: modules.map((module, index) => ({
      kind: module.kind,
      name: module.quotedName,
      label: dotted(module),
      lastMigration: needs[index]!.lastMigration,
      definition: keep(quoteScriptValue(module.text.replace(/^CREATE(?= (PROCEDURE|VIEW)\b)/m, verb))),
    })),
    viewsOnViews: modules.flatMap((module, index) =>
      needs[index]!.views.map((read) => ({ name: module.quotedName, reads: modules[read]!.quotedName })),
    ),
  };
}

function descriptionInserts(plan: Plan): string[] {
  const objects = [
    journalTable(plan.settings.schemas.etl),
    ...plan.physical,
    ...plan.modules.filter(({ kind }) => kind !== "seed"),
  ];
  const cell = (text: string | undefined): string => (text === undefined ? "NULL" : quoteText(text));
  const rows = objects
    .flatMap(descriptionsOf)
    .map(({ schema, type, name, column, text }) => [schema, type, name, column, text].map(cell).join(", "));
  return chunksOf(rows, mostRows).map((chunk) =>
    renderTemplate("deploy/description-rows", { stem, rows: chunk } satisfies DescriptionRowsView),
  );
}

/** `deploy.sql`. `texts` holds each module's rendered text. */
export function renderDeployScript(
  plan: Plan,
  migrations: readonly Migration[],
  texts: ReadonlyMap<Module, string>,
  { formerJournalSchemas, formerViews }: Pick<Lock, "formerJournalSchemas" | "formerViews">,
): string {
  const { settings } = plan;
  const journal = journalTable(settings.schemas.etl);
  const seeds = [...texts].filter(([{ kind }]) => kind === "seed");
  const grants = seeds.filter(([{ purpose }]) => purpose === "grants");
  const descriptions = descriptionInserts(plan);
  const allSql = [...texts.values(), ...migrations.map(({ text }) => text), ...descriptions];
  return renderVerbatim("deploy/script", (keep): ScriptView => {
    const script = (sql: string): Quoted => keep(quoteScript(sql.trim()));
    const seedView = ([seed, text]: [Module, string]): SeedView => ({
      label: `seed ${dotted(seed)}`,
      script: script(text),
    });
    const numbered = migrations.map(({ name, hash, text }, index): MigrationView => ({
      id: index + 1,
      name,
      hash,
      batches: splitBatches(text)
        .filter((batch) => bareCode(batch)?.trim() !== "")
        .map(script),
    }));
    return {
      stem,
      warehouse: settings,
      isBeyondAscii: allSql.some((sql) => /\P{ASCII}/u.test(sql)),
      hash: hashOf(allSql.map(hashOf).join("")),
      journal,
      journalName: quoteName(journal),
      createJournalSchema: script(renderTemplate("schema/schema", { name: journal.schema })),
      createJournal: script(renderTemplate("schema/table", { ...tableView(journal), separate: false })),
      formerJournals: formerJournalSchemas.map((schema) => ({ schema, name: journal.name })),
      formerViews,
      saveGrants: script(renderTemplate("deploy/save-grants", { stem } satisfies StemView)),
      restoreGrants: script(renderTemplate("deploy/restore-grants", { stem } satisfies StemView)),
      migrations: numbered,
      migrationChunks: chunksOf(numbered, mostRows),
      roles: [...new Set(Object.values(settings.roles))].map((name) => ({
        name,
        script: script(renderTemplate("schema/role", { name })),
      })),
      ...modulesView(settings, texts, migrations, keep),
      descriptionRows: descriptions.map(script),
      seeds: seeds.filter(([{ purpose }]) => purpose !== "grants").map(seedView),
      grants: grants.map(seedView),
      grantsHash: hashOf(grants.map(([, text]) => text).join("")),
      digestGrants: script(renderTemplate("deploy/digest-grants", { stem } satisfies StemView)),
    };
  });
}
