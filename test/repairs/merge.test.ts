import { expect, test } from "vitest";
import { bridge, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { month, rowsOf, useWarehouse } from "../facts/support.ts";
import { contentsOf } from "../loads/sabotage.ts";
import { expectAtomic } from "./atomic.ts";

const Customer = dimension("Customer", {
  naturalKey: { Code: nvarchar(10) },
  attributes: { City: nvarchar(20).scd(2), Email: nvarchar(20) },
  identifiers: { Email: { Email: [] } },
  changedAt: "ChangedAt",
  keySource: "keyMap",
  merges: true,
});
const Shop = dimension("Shop", {
  naturalKey: { Chain: nvarchar(5).caseSensitive(), No: int() },
  attributes: { Phone: nvarchar(10).personal() },
  identifiers: { Phone: { Phone: [] } },
  merges: true,
});
const Account = dimension("Account", {
  naturalKey: { Id: int() },
  references: { Holder: Customer.ref(), Branch: Shop.ref({ onUnknown: "hold" }) },
});
const Buyers = bridge("Buyers", { member: Customer.ref(), weight: "share", measures: { Items: int() } });
const Shops = bridge("Shops", { member: Shop.ref(), groups: "perFact" });
const Balance = fact("Balance", {
  grain: ["Customer", "At"],
  occurredAt: "At",
  attributes: { At: datetime2() },
  references: { Customer: Customer.ref({ match: false }) },
  measures: { Amount: int() },
});
const Sale = fact("Sale", {
  grain: ["Id"],
  occurredAt: "At",
  attributes: { Id: int(), At: datetime2() },
  references: {
    Payer: Customer.ref({ onUnknown: "unknown" }),
    Shop: Shop.ref(),
    With: Buyers.ref({ at: "current" }),
    Via: Shops.ref(),
  },
});
const tables = [Customer, Shop, Account, Buyers, Shops, Balance, Sale];
const options = { name: "Test", tables };
const warehouse = useWarehouse(tables);
const contents = contentsOf(options);
const run = (sql: string) => warehouse.database.run(sql);
const merge = (from: string, into: string) =>
  run(`EXEC etl.MergeCustomer @FromCode = N'${from}', @IntoCode = N'${into}';`);
const customers = (...rows: unknown[][]) => warehouse.load("Customer", rowsOf("Code ChangedAt City Email", ...rows));
const balance = (...rows: unknown[][]) => warehouse.load("Balance", rowsOf("Customer At Amount", ...rows));
const balances = () =>
  warehouse.rows(
    "SELECT Customer, Amount, Code, City FROM fact.Balance AS f JOIN dim.Customer AS d ON d.CustomerKey = f.CustomerKey ORDER BY Amount",
  );
const payers = async () =>
  (await warehouse.rows("SELECT Code FROM fact.Sale JOIN dim.Customer ON CustomerKey = PayerKey ORDER BY Id")).flat();

async function fill() {
  await customers(["A", month(1), "Alta", "a@x"], ["A", month(3), "Ayr", "a@x"], ["B", month(1), "Bern", "a@x"]);
  await customers(["B", month(5), "Bonn", "a@x"], ["C", month(1), "Cork"]);
  await balance(["A", month(2), 1], ["A", month(6), 2], ["B", month(6), 3]);
  await warehouse.load("Account", [{ Id: 1, Holder: "A" }]);
  await warehouse.load("Sale", [{ Id: 1, At: month(2), PayerEmail: "a@x" }], {
    members: { With: rowsOf("Id Member Share Items", [1, "A", 1, 10], [1, "B", 2, 20], [1, "C", 1, 5]) },
  });
}

test("facts, outriggers and bridge members move to the survivor, and weights add up", async () => {
  await fill();
  expect(await payers()).toEqual([null]);
  await merge("a", "B");
  expect(await balances()).toEqual([
    ["A", 1, "B", "Bern"],
    ["A", 2, "B", "Bonn"],
    ["B", 3, "B", "Bonn"],
  ]);
  expect(await payers()).toEqual(["B"]);
  const holder = () =>
    warehouse.rows("SELECT City FROM dim.Account JOIN dim.Customer ON CustomerKey = HolderKey WHERE Id = 1");
  expect(await holder()).toEqual([["Bonn"]]);
  expect(
    await warehouse.rows(
      "SELECT City, Weight, Items FROM bridge.Buyers AS b JOIN dim.Customer AS d ON d.CustomerKey = b.CustomerKey WHERE b.CustomerKey > 0 ORDER BY City",
    ),
  ).toEqual([
    ["Bonn", 0.75, 30],
    ["Cork", 0.25, 5],
  ]);
  expect(await warehouse.rows("SELECT Code FROM dim.CurrentCustomer ORDER BY Code")).toEqual([["B"], ["C"]]);

  expect(
    await warehouse.rows("SELECT DISTINCT City FROM dim.LatestCustomer WHERE CustomerKey > 0 ORDER BY City"),
  ).toEqual([["Bonn"], ["Cork"]]);

  // A re-sent fact corrects its own row, the duplicate's changes stay its own, and the survivor's move everything.
  expect(await balance(["A", month(6), 4], ["A", month(8), 5])).toEqual({
    RowsStaged: 2,
    RowsUpdated: 1,
    RowsInserted: 1,
  });
  await customers(["A", month(7), "Aden"], ["B", month(7), "Bath"]);
  expect((await balances()).slice(2)).toEqual([
    ["A", 4, "B", "Bonn"],
    ["A", 5, "B", "Bath"],
  ]);
  expect(await holder()).toEqual([["Bath"]]);
  await run("EXEC etl.RunQualityChecks;");
});

test("chains resolve, a repeat changes nothing, and a cycle or a second survivor is refused", async () => {
  await fill();
  await customers(["D", month(1), "Derry"]);
  await merge("A", "B");
  await merge("B", "C");
  expect((await balances()).map((row) => row[3])).toEqual(["Cork", "Cork", "Cork"]);
  const before = await contents(warehouse.database);
  await merge("A", "B");
  await merge("A", "C");
  await expect(merge("C", "A")).rejects.toThrow("Merging C into A would make a cycle");
  await expect(merge("D", "d")).rejects.toThrow("cycle");
  await expect(merge("A", "D")).rejects.toThrow("A is already merged into C.");
  await expect(merge("Z", "D")).rejects.toThrow("Customer has no member Z.");
  await expect(merge("D", "ABCDEFGHIJK")).rejects.toThrow("@IntoCode must be a key");
  expect(await contents(warehouse.database)).toEqual(before);
  await merge("D", "A");
  await balance(["D", month(1), 0]);
  expect((await balances())[0]).toEqual(["D", 0, "C", "Cork"]);
});

test.each([false, true])(
  "a renumbered member keeps its history and keys (a fact came first: %s)",
  async (isInferred) => {
    await fill();
    const versions = (code: string) =>
      warehouse.rows(
        `SELECT CustomerKey, City, ValidFrom FROM dim.Customer WHERE Code = N'${code}' ORDER BY ValidFrom`,
      );
    const before = await versions("A");
    await warehouse.load("Sale", [{ Id: 2, At: month(2), Payer: "N" }]);
    if (isInferred) await balance(["N", month(1), 0]);
    await merge("A", "N");
    expect(await versions("N")).toEqual(before);
    expect(await warehouse.rows("SELECT Code FROM dim.Customer WHERE Code = N'A' OR IsInferred = 1")).toEqual([]);
    expect(await payers()).toEqual([null, "N"]);

    await balance(["N", month(1), 0], ["A", month(9), 9]);
    await customers(["N", month(8), "Nice"]);
    expect((await balances()).map((row) => row[3])).toEqual(["Alta", "Alta", "Ayr", "Bonn", "Nice"]);
    await run("EXEC etl.RunQualityChecks;");
  },
);

test("it works without history, on a key of two parts in which case counts", async () => {
  await warehouse.load("Shop", rowsOf("Chain No Phone", ["x", 1, "11"], ["X", 1, "11"], ["x", 2, "22"]));
  await warehouse.load("Account", [{ Id: 1, BranchChain: "x", BranchNo: 1 }]);
  await warehouse.load(
    "Sale",
    rowsOf("Id At ShopChain ShopNo ShopPhone", [1, month(1), "x", 1], [2, month(1), null, null, "11"]),
    {
      members: { Via: rowsOf("Id MemberChain MemberNo", [1, "x", 1], [1, "X", 1], [1, "x", 2]) },
    },
  );
  await run("EXEC etl.MergeShop @FromChain = N'x', @FromNo = 1, @IntoChain = N'X', @IntoNo = 1;");
  const shops = (from: string, key: string) =>
    warehouse.rows(
      `SELECT Chain, No FROM ${from} AS f JOIN dim.Shop AS d ON d.ShopKey = f.${key} WHERE No > 0 ORDER BY No`,
    );
  expect(await shops("fact.Sale", "ShopKey")).toEqual([
    ["X", 1],
    ["X", 1],
  ]);
  expect(await shops("dim.Account", "BranchKey")).toEqual([["X", 1]]);
  expect(await shops("bridge.Shops", "ShopKey")).toEqual([
    ["X", 1],
    ["x", 2],
  ]);
  // The number that both had stands for the survivor, also once it is erased.
  await run("EXEC etl.EraseShop N'x', 1;");
  expect(await warehouse.rows("SELECT Chain, No FROM etl.ShopErasedIdentifier")).toEqual([["X", 1]]);
  await run("EXEC etl.RunQualityChecks;");
});

test("facts can be undone across a merge, and the dimension's earlier loads cannot", async () => {
  const last = async (table: string) =>
    (await warehouse.rows(`SELECT MAX(LoadRunId) AS Id FROM etl.LoadRun WHERE Process = N'Load${table}'`))[0]![0];
  await fill();
  await balance(["A", month(2), 7], ["P", month(1), 8]);
  await merge("A", "B");
  await merge("P", "Q");
  await expect(run(`EXEC etl.UndoLoad ${await last("Customer")};`)).rejects.toThrow("can no longer be undone");
  await run(`EXEC etl.UndoLoad ${await last("Balance")};`);
  await balance(["P", month(1), 0]);
  await customers(["Q", month(1), "Quito"]);
  await run(`EXEC etl.UndoLoad ${await last("Customer")};`);
  expect(await balances()).toEqual([
    ["P", 0, "Q", null],
    ["A", 1, "B", "Bern"],
    ["A", 2, "B", "Bonn"],
    ["B", 3, "B", "Bonn"],
  ]);
  await run("EXEC etl.RunQualityChecks;");
});

test("a failure at any writing step of a merge changes nothing", async () => {
  await fill();
  await balance(["N", month(1), 0]);
  await expectAtomic(warehouse, options, "MergeCustomer", "N'A', N'N'");
});
