import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shortScript } from "../../generator/database/short-script.ts";
import { runModel } from "../../generator/load/run-model.ts";
import type { Warehouse } from "../../generator/model/warehouse.ts";
import { openDatabase } from "../support/database.ts";
import { deployTo } from "../support/warehouse.ts";
import { starsmithModel } from "./generator-models.ts";
import { race, scaled } from "./harness.ts";

/** A deployment with nothing to change, and a night with nothing to load. */
export async function benchDeployment(): Promise<void> {
  const tables = scaled(100);
  const folder = mkdtempSync(join(tmpdir(), "starsmith-"));
  const database = await openDatabase();
  try {
    writeFileSync(join(folder, "model.ts"), starsmithModel(tables));
    const { exported } = (await runModel(join(folder, "model.ts"))) as { exported: Warehouse };
    const script = (await deployTo(database, exported.options)).get("deploy.sql")!;
    const runs = {
      "deploy.sql with nothing to change": script,
      "The same, as starsmith deploy sends it": shortScript(script)!,
      "etl.LoadAll with nothing to do": "EXEC etl.LoadAll;",
    };
    for (const [name, sql] of Object.entries(runs)) {
      const [time] = await race([{ name, database, prepare: async () => {}, run: () => sql }]);
      console.log(`| ${name}, ${tables} tables | ${(time / 1000).toFixed(3)} s | | | |`);
    }
  } finally {
    await database.close();
    rmSync(folder, { recursive: true });
  }
}
