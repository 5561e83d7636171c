import { describe, expect, test } from "vitest";
import { datetime2, dimension, fact, int, nvarchar, type WarehouseOptions } from "../../generator/index.ts";
import { renderModule } from "../../generator/render/module.ts";
import { quoteName } from "../../generator/render/quote.ts";
import { exampleModel } from "../examples/example.ts";
import { month, useWarehouse } from "../facts/support.ts";
import { people } from "../repairs/people.ts";
import { onServer } from "../support/database.ts";
import { planOf } from "../support/warehouse.ts";

const NAME = String.raw`\[[^\]]+\]\.\[[^\]]+\]`;
const groups = (text: string, pattern: string) => [...text.matchAll(new RegExp(pattern, "g"))].map(([, one]) => one!);

/** The objects that some SQL changes, by name or through an alias. */
const writtenBy = (sql: string): string[] =>
  sql
    .split(";")
    .flatMap((statement) => [
      ...groups(statement, `(?:INSERT INTO|UPDATE|DELETE FROM|MERGE) (${NAME})`),
      ...groups(statement, String.raw`(?:UPDATE|DELETE) (\w+)\s`).flatMap((alias) =>
        groups(statement, String.raw`(${NAME}) AS ${alias}\b`).slice(0, 1),
      ),
    ]);

/** For each load, the locks that it takes, and those that the SQL of all its procedures needs. */
function locksOf(options: WarehouseOptions) {
  const plan = planOf(options);
  const modules = new Map(plan.modules.map((module) => [quoteName(module), module]));
  const owners = new Map(
    plan.tables
      .filter(({ kind }) => kind !== "calendar")
      .flatMap(({ name, tables }) => tables.map((table) => [quoteName(table), name])),
  );
  const ownersOf = (names: string[]) => new Set(names.flatMap((name) => owners.get(name) ?? []));
  return plan.tables.flatMap(({ name, load }) => {
    if (!load) return [];
    const reached = new Set([quoteName(load.procedure)]);
    let sql = "";
    for (const each of reached) {
      const module = modules.get(each);
      const text = module ? renderModule(plan, module).replace(/^ *--.*/gm, "") : "";
      for (const named of groups(text.replace(/'[^']*'/g, ""), `(${NAME})`)) reached.add(named);
      sql += text;
    }
    return {
      name,
      taken: groups(sql, String.raw`\[TakeLock\] N'([^':]+)'`),
      shared: groups(sql, String.raw`\[TakeLock\] N'([^':]+)', @Mode = 'Shared'`),
      used: ownersOf([...reached]),
      written: ownersOf(writtenBy(sql)),
    };
  });
}

test.each(["retail.ts", "property.ts", "adventure-works.ts", "people"])(
  "each load of %s locks once and in order, and shares only what its SQL never writes",
  async (model) => {
    const loads = locksOf(model === "people" ? { name: "Test", tables: people } : (await exampleModel(model)).options);
    for (const { name, taken, shared, used, written } of loads) {
      expect(taken, name).toEqual([...new Set(taken)].sort());
      expect(written).toContain(name);
      expect
        .soft(
          shared.filter((table) => written.has(table)),
          `${name} writes`,
        )
        .toEqual([]);
      expect
        .soft(
          [...used].filter((table) => !taken.includes(table)),
          `${name} has not locked`,
        )
        .toEqual([]);
    }
  },
);

const Store = dimension("Store", {
  naturalKey: { Id: int() },
  changedAt: "At",
  attributes: { City: nvarchar(20).scd(2) },
});
const Buyer = dimension("Buyer", { naturalKey: { Id: int() } });
const event = { occurredAt: "At", attributes: { At: datetime2() } } as const;
const Sale = fact("Sale", { ...event, references: { Store: Store.ref({ onUnknown: "unknown" }), Buyer: Buyer.ref() } });
const Stock = fact("Stock", { ...event, references: { Store: Store.ref({ onUnknown: "hold" }) } });
const Move = fact("Move", { ...event, references: { From: Store.ref({ onUnknown: "hold" }), To: Store.ref() } });

describe("loads that share a dimension", () => {
  const warehouse = useWarehouse([Store, Buyer, Sale, Stock, Move], { lockTimeoutSeconds: 5 });

  test("are listed in pairs", async () => {
    const pairs = await warehouse.rows(
      "SELECT TableName, OtherTableName, CanOverlap, ContestedTables FROM etl.ConcurrentLoads ORDER BY TableName, OtherTableName;",
    );
    const expected = [
      ["Buyer", "Move", true, null],
      ["Buyer", "Sale", false, "Buyer"],
      ["Buyer", "Stock", true, null],
      ["Buyer", "Store", true, null],
      ["Move", "Sale", false, "Store"],
      ["Move", "Stock", false, "Store"],
      ["Move", "Store", false, "Move, Store"],
      ["Sale", "Stock", true, null],
      ["Sale", "Store", false, "Sale, Store"],
      ["Stock", "Store", false, "Stock, Store"],
    ];
    expect(pairs).toEqual([...expected, ...expected.map(([one, other, ...rest]) => [other, one, ...rest])].sort());
  });

  test.runIf(onServer)(
    "run side by side if they only read it, and keep its writers out",
    async ({ onTestFinished }) => {
      const { database } = warehouse;
      const [gate, other] = [await database.session(), await database.session()];
      onTestFinished(async () => void (await Promise.all([gate.close(), other.close()])));
      await warehouse.load("Store", [{ Id: 1, City: "A", At: month(1) }]);

      // Sale stops at its insert, with its locks and its uncommitted rows in the shared tables.
      await warehouse.stage("Sale", [{ At: month(3), Store: 1, Buyer: 1 }]);
      await gate.run("BEGIN TRANSACTION; INSERT INTO dim.Buyer (Id, IsInferred, AuditKey) VALUES (1, 1, 0);");
      const sale = other.run("EXEC etl.LoadSale;");
      const probe = () =>
        database
          .run("SET XACT_ABORT ON; BEGIN TRANSACTION; EXEC etl.TakeLock N'Store'; ROLLBACK TRANSACTION;")
          .catch(String);
      await expect.poll(probe, { timeout: 120_000, interval: 500 }).toContain("Could not lock Store");
      await database.run("IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION; SET XACT_ABORT OFF;");

      expect(await warehouse.load("Stock", [{ At: month(3), Store: 1 }])).toMatchObject({ RowsInserted: 1 });
      await expect(warehouse.load("Move", [{ At: month(3), From: 1, To: 1 }])).rejects.toThrow("Could not lock Store");
      await expect(warehouse.load("Store", [{ Id: 1, City: "B", At: month(2) }])).rejects.toThrow(
        "Could not lock Sale",
      );

      await gate.run("ROLLBACK TRANSACTION;");
      await sale;
      expect(await warehouse.load("Store")).toMatchObject({ FactsRekeyed: 2 });
    },
  );
});

describe.runIf(onServer)("readers and writers of a dimension that start together", () => {
  const warehouse = useWarehouse([Store, Buyer, Sale, Stock, Move]);

  test("never deadlock, and leave every fact on its version", async () => {
    const rounds = [1, 2, 3, 4, 5, 6, 7, 8];
    const run = async (table: string, columns: string, values: (round: number) => string) => {
      const session = await warehouse.database.session();
      for (const round of rounds)
        await session.run(`INSERT INTO stg.${table} (${columns}) VALUES (${values(round)}); EXEC etl.Load${table};`);
    };
    await warehouse.load("Store", [{ Id: 1, City: "0", At: "2023-01-01" }]);
    await Promise.all([
      run("Sale", "At, Store, Buyer", (round) => `'${month(round)}', 1, ${round}`),
      run("Stock", "At, Store", (round) => `'${month(round)}', 1`),
      run("Move", "At, [From], [To]", (round) => `'${month(round)}', 1, ${round}`),
      run("Store", "Id, City, At", (round) => `1, N'${9 - round}', '${month(9 - round)}'`),
    ]);

    for (const [table, key] of [
      ["Sale", "StoreKey"],
      ["Stock", "StoreKey"],
      ["Move", "FromKey"],
    ])
      expect(
        await warehouse.rows(
          `SELECT s.City FROM fact.${table} AS f JOIN dim.Store AS s ON s.StoreKey = f.${key} ORDER BY f.At;`,
        ),
      ).toEqual(rounds.map((round) => [String(round)]));
    expect(await warehouse.rows("SELECT Status, COUNT(*) AS Runs FROM etl.LoadRun GROUP BY Status;")).toEqual([
      ["Succeeded", 33],
    ]);
  });
});
