import { parseArgs } from "node:util";
import { ConnectionLost, type Query, withConnection } from "../database/connection.ts";
import { requireEdition } from "../database/edition.ts";
import { exitCodeOf, Failure } from "../database/failure.ts";
import { type GeneratedOutput, openOutput } from "../database/generated-output.ts";
import { journalState } from "../database/journal-state.ts";
import { requireTarget } from "../database/server.ts";
import { shortScript } from "../database/short-script.ts";
import { staleModules } from "../database/stale-modules.ts";
import { destinationHelp, destinationOf } from "./destination.ts";
import { migrationPath } from "../migrate/history.ts";
import { dotted } from "../migrate/matching.ts";

export const help = `Usage: starsmith deploy [<output>] [--connection <string>] [--dry-run]

Runs an output's deploy.sql: every pending migration, then the procedures and views
that differ, and the seeds, in one transaction. It waits for running loads, and has no time limit.

  --dry-run              Show the migrations, procedures and views that it would apply, and
                         change nothing.
${destinationHelp}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { connection: { type: "string" }, "dry-run": { type: "boolean" } },
  });
  const { folder, connectionString } = destinationOf(positionals, values.connection);
  return exitCodeOf(async () => {
    const output = openOutput(folder);
    const script = output.read("deploy.sql");
    const absent = output.lock.migrations.find(({ hash }) => !script.includes(hash));
    if (absent) throw new Failure(`deploy.sql is stale: it lacks migration ${absent.name}. Generate the model again.`);

    const progress: string[] = [];
    const work = async (query: Query, place: string): Promise<void> => {
      await requireTarget(query, place, output.lock);
      for (const warning of await requireEdition(query, place, output.lock)) console.warn(`Warning: ${warning}`);
      await (values["dry-run"] ? preview(query, place, output) : deploy(query, place, script, progress));
    };
    await withConnection(connectionString, work, (message) => {
      // sp_rename warns, once for each table, that procedures may break. The deployment replaces them.
      if (message.startsWith("Caution:")) return;
      progress.push(message);
      console.log(`  ${message}`);
    });
    return 0;
  });
}

async function preview(query: Query, place: string, output: GeneratedOutput): Promise<void> {
  const { pending, conflict } = await journalState(query, output.lock);
  if (conflict) throw new Failure(`${conflict} A deployment to ${place} would be refused.`);
  console.log(`${place}: ${pending.length === 1 ? "1 migration is" : `${pending.length} migrations are`} pending.`);
  for (const name of pending) {
    const [summary = ""] = /^(--.*\n)+/.exec(output.read(migrationPath(name))) ?? [];
    console.log(`\n${summary.replace(/^-- ?/gm, "").trimEnd()}`);
  }
  const stale = await staleModules(query, output, output.lock.migrations.length - pending.length);
  console.log(`\n${stale.length === 1 ? "1 procedure or view" : `${stale.length} procedures and views`} will change.`);
  for (const { module, reason } of stale) console.log(`  ${module.kind} ${dotted(module)}: ${reason}`);
  console.log("\nA deployment also restores descriptions, seeded rows and grants. Nothing was changed.");
}

/** A server takes long to read a large script, so the definitions are sent only if the database lacks them. */
async function runScript(query: Query, script: string): Promise<void> {
  const short = shortScript(script);
  if (short === undefined || (await query(short)).some((row) => "Differs" in row)) await query(script);
}

async function deploy(query: Query, place: string, script: string, progress: readonly string[]): Promise<void> {
  console.log(`Deploying to ${place}`);
  const started = performance.now();
  await runScript(query, script).catch((error: unknown) => {
    if (!(error instanceof Failure) || error.message.includes("The deployment failed")) throw error;
    // The script names the place of every error that it can catch. For the rest, its last report does.
    const last = progress.findLast((message) => /^(Applying|Replacing|Updating|Seeding|Granting)\b/.test(message));
    const outcome =
      error instanceof ConnectionLost
        ? "the database has all of it or none of it. It is safe to deploy again"
        : "nothing was changed";
    throw new Failure(
      `${error.message}\n${last ? `The last step reported was: ${last}.\n` : ""}The deployment is one transaction, so ${outcome}.`,
    );
  });
  console.log(`Deployed in ${((performance.now() - started) / 1000).toFixed(1)} s.`);
}
