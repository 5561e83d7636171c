// Deliveries that should never have come. They are loaded and undone, and the reference model never hears of them.
import { expect } from "vitest";
import type { Random } from "../facts/random.ts";
import { month } from "../facts/support.ts";
import { wholeTablesOf } from "../repairs/whole.ts";
import type { Database } from "../support/database.ts";
import { type Design, warehouseOf } from "./random-designs.ts";
import { shopCode, Source } from "./random-source.ts";
import { MAIN, MEMBERS } from "./random-subjects.ts";

const iso = (time: number): string => new Date(time).toISOString().slice(0, -1);

export class Detours {
  private readonly database: Database;
  private readonly design: Design;
  private readonly random: Random;
  private readonly source: Source;
  private readonly read: ReturnType<typeof wholeTablesOf>;

  constructor(database: Database, design: Design, random: Random, histories: number) {
    this.database = database;
    this.design = design;
    this.random = random;
    this.source = new Source(design, random, histories);
    this.read = wholeTablesOf(warehouseOf(design));
  }

  /** Retracts all changes of two shops, so that the facts which name them wait again, and then loads those changes anew. */
  async loseShops(now: number): Promise<void> {
    const { database } = this;
    const changes = await database.query(
      `SELECT Code, _ChangedAt AS ChangedAt, Label FROM etl.ShopChangeLog WHERE Code IN (N'${shopCode(0)}', N'${shopCode(1)}');`,
    );
    for (const { Code, ChangedAt } of changes) await database.run(`EXEC etl.RetractShop N'${Code}', '${ChangedAt}';`);
    await database.insert("stg.Shop", changes);
    await database.run(`EXEC etl.LoadShop; EXEC etl.LoadSubject @AsOf = '${iso(now)}';`);
  }

  /** Staging must be empty. The loads take times just after `now`, which the real ones then use again. */
  async take(night: number, now: number): Promise<void> {
    const { database, design, random, source } = this;
    const before = await this.read(database);
    const given = `@ExecutionId = N'detour ${night}'`;
    if (random.chance(50)) {
      await database.insert("stg.Shop", [
        { Code: shopCode(random.below(3)), ChangedAt: month(1, 20), Label: "wrong" },
        // This removes the version of each shop that has moved.
        ...[0, 1, 2].map((shop) => ({ Code: shopCode(shop), ChangedAt: month(1, 15), Label: "x" })),
        { Code: shopCode(night + 2), ChangedAt: month(1), Label: "early" },
      ]);
      await database.run(`EXEC etl.LoadShop ${given};`);
    }
    for (let delivery = random.pick([1, 1, 2]); delivery > 0; delivery--) {
      now += 1000;
      const clumps = source.extract(night);
      for (const table of design.hasTeam ? [MAIN, MEMBERS] : [MAIN]) {
        const rows = clumps.filter((clump) => clump.table === table).flatMap((clump) => clump.rows);
        await database.insert(
          `stg.${table}`,
          rows.map((row) => ({ ...source.spell(row), _StagedAt: iso(now) })),
        );
      }
      await database.run(`
        EXEC etl.EndDelivery N'Subject';
        EXEC etl.LoadSubject @AsOf = '${iso(now)}', ${given}${design.kind === "snapshot" ? ", @AllowMassDelete = 1" : ""};`);
    }
    const runs = await database.query(
      `SELECT LoadRunId FROM etl.LoadRun WHERE ExecutionId = N'detour ${night}' AND RowsRead + BridgeRowsRead > 0 ORDER BY LoadRunId DESC;`,
    );
    if (runs.length > 0 && random.chance(50)) await database.run(`EXEC etl.UndoLoad ${given};`);
    else for (const { LoadRunId } of runs) await database.run(`EXEC etl.UndoLoad @LoadRunId = ${LoadRunId};`);
    expect(await this.read(database), `after the undo on night ${night}`).toEqual(before);
  }
}
