import type { Lock } from "../migrate/lock.ts";
import { dotted, fold } from "../migrate/matching.ts";
import type { TableSnapshot } from "../migrate/snapshot.ts";
import { renderTemplate } from "../render/templates.ts";
import { targetOf } from "../targets/index.ts";
import type { TargetName } from "../model/warehouse.ts";
import type { Query } from "./connection.ts";
import { Failure } from "./failure.ts";

/** The values of SERVERPROPERTY('EngineEdition'). The versions of the hosted ones say nothing about their features. */
const engines = { installed: [2, 3, 4], azureDatabase: 5, analytics: [6, 11] };
/** SQL Server 2017. */
const oldestVersion = 14;
/** Below it there is no TRY_CONVERT. */
const lowestCompatibility = 110;

function some(tables: readonly TableSnapshot[]): string {
  const names = tables.slice(0, 3).map(dotted).join(", ");
  return tables.length > 3 ? `${names} and ${tables.length - 3} more` : names;
}

const readersWait =
  "Read committed snapshot is off, so a report can wait for a whole load. While nobody else is connected, run: " +
  "ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON;";

async function lacksOf(
  query: Query,
  server: Record<string, unknown>,
  tables: readonly TableSnapshot[],
): Promise<string[]> {
  const { Engine, Version, Tier, Objective, CompatibilityLevel } = server;
  const engine = Number(Engine);
  if (engines.analytics.includes(engine))
    return ["It is a Synapse pool or a Fabric warehouse, which enforces no keys. Use SQL Server or Azure SQL."];
  if (engines.installed.includes(engine) && parseInt(String(Version)) < oldestVersion)
    return [`It is version ${Version} of SQL Server. Use SQL Server 2017 (version ${oldestVersion}) or later.`];

  const lacks: string[] = [];
  if (CompatibilityLevel != null && Number(CompatibilityLevel) < lowestCompatibility)
    lacks.push(
      `Its compatibility level is ${CompatibilityLevel}. Raise it to ${lowestCompatibility} or more with ALTER DATABASE.`,
    );

  const isAzure = engine === engines.azureDatabase;
  const columnstores = tables.filter(({ indexes }) => indexes.some(({ kind }) => kind === "columnstore"));
  const smallTier = Tier === "Basic" ? Tier : /^S[012]$/.exec(String(Objective))?.[0];
  if (isAzure && smallTier && columnstores.length > 0)
    lacks.push(
      `${smallTier} has no columnstore, for ${some(columnstores)}. Scale it to S3 or above, or give each fact storage: "rowstore".`,
    );

  const needed = new Set(tables.flatMap(({ filegroup }) => filegroup ?? []));
  const present = needed.size > 0 ? await query(renderTemplate("deploy/read/filegroups", {})) : [];
  for (const name of needed) {
    if (present.some(({ Name }) => fold(String(Name)) === fold(name))) continue;
    const remedy = isAzure ? "Azure SQL Database has only PRIMARY, so remove" : "Add it, with a file, or remove";
    lacks.push(
      `It has no filegroup ${name}, for ${some(tables.filter(({ filegroup }) => filegroup === name))}. ${remedy} the option filegroup.`,
    );
  }
  return lacks;
}

/** Refuses a server whose version, edition or tier lacks something that an output needs. Returns its warnings. */
export async function requireEdition(query: Query, place: string, { target, tables }: Lock): Promise<string[]> {
  if (!targetOf({ target: target as TargetName }).hasEditions) return [];
  const [server = {}] = await query(renderTemplate("deploy/read/edition", {}));
  const lacks = await lacksOf(query, server, tables);
  if (lacks.length > 0)
    throw new Failure(
      [`${place} cannot take this output. Nothing was changed.`, ...lacks.map((lack) => `  ${lack}`)].join("\n"),
    );
  return server["ReadsSnapshots"] === 0 ? [readersWait] : [];
}
