import { randomBytes } from "node:crypto";
import mssql from "mssql";
import { expect, onTestFinished, test, vi } from "vitest";
import { Driver, month } from "../facts/support.ts";
import { onServer } from "../support/database.ts";
import { deployWarehouse } from "../support/warehouse.ts";
import { customer, people, search } from "./people.ts";

// The embedded engine has no users.
test.runIf(onServer)("a steward can merge, erase and drop old facts, and a loader can only go on loading", async () => {
  const warehouse = new Driver(await deployWarehouse({ name: "Test", tables: people }));
  const { database } = warehouse;
  const pools = new Map<string, mssql.ConnectionPool>();
  onTestFinished(async () => {
    for (const pool of pools.values()) await pool.close();
    // The server takes a moment to see that a session has ended.
    for (const user of pools.keys()) await vi.waitFor(() => database.run(`DROP LOGIN ${user};`), 30_000);
    await database.close();
  });
  const memberOf = async (role: string) => {
    const [user, password] = [`user_${randomBytes(5).toString("hex")}`, `Aa1-${randomBytes(12).toString("hex")}`];
    const settings = mssql.ConnectionPool.parseConnectionString(database.url);
    const pool = new mssql.ConnectionPool({
      ...settings,
      user,
      password,
      requestTimeout: 0,
      connectionTimeout: 90_000,
    });
    await database.run(`CREATE LOGIN ${user} WITH PASSWORD = '${password}';`);
    pools.set(user, pool);
    await database.run(`CREATE USER ${user} FOR LOGIN ${user};\nGO\nALTER ROLE ${role} ADD MEMBER ${user};`);
    await pool.connect();
    return (sql: string) => pool.request().batch(sql);
  };
  const [steward, loader] = [await memberOf("WarehouseSteward"), await memberOf("WarehouseLoader")];

  await warehouse.load("Customer", [customer("A", "Zelda", 1), customer("B", "Zelda", 2)]);
  await steward("EXEC etl.MergeCustomer N'B', N'A'; EXEC etl.EraseCustomer N'A';");
  await warehouse.stage("Sale", [{ Id: 1, At: month(3), BuyerEmail: "Zelda2@mail", ShipTo: "Zelda Lane", Amount: 1 }]);
  await loader("EXEC etl.LoadSale;");
  expect(await warehouse.rows("SELECT Code FROM fact.Sale JOIN dim.Customer ON CustomerKey = BuyerKey")).toEqual([
    ["A"],
  ]);
  expect(await search(warehouse, "Zelda")).toEqual([]);
  await expect(loader("EXEC etl.DropOldSale '2025-01-01';")).rejects.toThrow(/permission/i);
  await steward("EXEC etl.DropOldSale '2025-01-01';");
  expect(await warehouse.rows("SELECT Id FROM fact.Sale")).toEqual([]);
  const auditor = await memberOf("WarehouseAuditor");
  await auditor("SELECT * FROM etl.CustomerErasedIdentifier;");
  await expect(auditor("SELECT * FROM etl.CustomerErasedSalt;")).rejects.toThrow(/permission/i);
  await expect(loader("EXEC etl.EraseCustomer N'A';")).rejects.toThrow(/permission/i);
  await expect(loader("EXEC etl.MergeCustomer N'A', N'C';")).rejects.toThrow(/permission/i);
});
