// Ways to make a generated load stop part-way.
import type { WarehouseOptions } from "../../generator/index.ts";
import { bareCode, splitBatches } from "../../generator/sql/batches.ts";
import { quoteName } from "../../generator/render/quote.ts";
import type { Database } from "../support/database.ts";
import { forServer, generate, planOf } from "../support/warehouse.ts";

/** An UPDATE or DELETE whose alias stands for a temp table. */
const writesWorkTable = /\b(?:UPDATE|DELETE) (\w+)\s[^]*(?:FROM|JOIN) #\w+ AS \1\b/;

/** Runs without rows have their own call, and end with the FinishRun that takes no counts. */
const isIdle = ({ statement, sql }: { statement: string; sql: string }): boolean =>
  /IF @Until IS NULL[^;]*EXEC \S+\s+@LoadRunId,/.test(statement) ||
  sql.includes("[FinishRun] @LoadRunId = @LoadRunId, @Delivery");

/** A table's load, with a way to put a statement after any statement of its procedures that writes. */
export const procedureOf = (options: WarehouseOptions, table: string) =>
  writesOf(options, new RegExp(`^schema/procedures/etl.Load${table}(?!_Deliveries)[_.]`));

/** The same for the procedures whose paths match. */
export async function writesOf(options: WarehouseOptions, paths: RegExp) {
  const files = [...generate(await forServer(options))].filter(([path]) => paths.test(path));
  const writes = files.flatMap(([path, file]) => {
    const procedure = {
      name: path.slice("schema/procedures/".length, -".sql".length),
      text: splitBatches(file).find((batch) => batch.includes("CREATE PROCEDURE"))!,
    };
    return [...bareCode(procedure.text)!.matchAll(/[^;]+;/g)]
      .map(({ 0: statement, index }) => ({
        procedure,
        statement,
        end: index + statement.length,
        sql: procedure.text.slice(index, index + statement.length).trim(),
      }))
      .filter(
        ({ statement, sql }) =>
          (/\b(INSERT INTO|DELETE FROM|DELETE|UPDATE|MERGE) (?!#|@|FROM)/.test(statement) &&
            !writesWorkTable.test(statement)) ||
          /EXEC \[etl\]\.\[(GetAuditKey|FinishRun|\w+_Run)\]/.test(sql),
      );
  });
  const install = (database: Database, name: string, body: string) =>
    database.run(`DROP PROCEDURE ${name};\nGO\n${body}`);
  let altered: (typeof writes)[number]["procedure"] | undefined;
  const restore = async (database: Database) => {
    if (altered) await install(database, altered.name, altered.text);
    altered = undefined;
  };
  return {
    writes: writes.filter((write) => !isIdle(write)),
    idleWrites: writes.filter(isIdle),
    async inject(database: Database, { procedure, end }: (typeof writes)[number], statement: string) {
      if (altered !== procedure) await restore(database);
      altered = procedure;
      await install(
        database,
        procedure.name,
        `${procedure.text.slice(0, end)}\n${statement}${procedure.text.slice(end)}`,
      );
    },
    restore,
  };
}

/** Reads every table of a model, and the audit dimension, each in a fixed order. */
export function contentsOf(options: WarehouseOptions) {
  const names = [...planOf(options).tables.flatMap((table) => table.tables.map(quoteName)), "dim.Audit"];
  return async (database: Database) => {
    const results = await database.run(names.map((name) => `SELECT * FROM ${name};`).join("\n"));
    return Object.fromEntries(
      names.map((name, place) => [name, results[place]!.map((row) => JSON.stringify(row)).sort()]),
    );
  };
}
