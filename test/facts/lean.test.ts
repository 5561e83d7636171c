import { describe, expect, test } from "vitest";
import { bridge, calendar, datetime2, dimension, fact, int, junk, nvarchar } from "../../generator/index.ts";
import { migrationsOf, named, Warehouse } from "../migrate/support.ts";
import { deleteAsLoad, deployTo } from "../support/warehouse.ts";
import { month, rowsOf, useWarehouse } from "./support.ts";

const text = nvarchar(10);
const Day = calendar("Day", { from: "2024-01-01", to: "2024-06-30" });
const Person = dimension("Person", {
  naturalKey: { Code: text },
  changedAt: "ChangedAt",
  attributes: { City: text.scd(2).personal() },
  merges: true,
});
const Team = bridge("Team", { member: Person.ref(), groups: "perFact" });
const Flags = junk("Flags", { attributes: { Tender: text } });
const sale = (name: string, lean: boolean) =>
  fact(name, {
    lean,
    grain: ["Id"],
    occurredAt: "At",
    attributes: { Id: int(), At: datetime2(), ShipTo: text.personal("Buyer") },
    references: {
      Day: Day.ref({ from: "At" }),
      Buyer: Person.ref(),
      Agent: Person.ref({ at: "current" }),
      Team: Team.ref(),
      Flags: Flags.ref(),
    },
  });
const sales = rowsOf(
  "Id At Buyer Agent FlagsTender",
  [1, month(1, 15), "A", "A", "cash"],
  [2, month(2, 15), "A", "B", "card"],
  [3, month(4, 15), "B", "A", "card"],
);
const members = { Team: rowsOf("Id Member", [1, "A"], [2, "A"], [2, "B"]) };
const people = (...rows: unknown[][]) => rowsOf("Code City ChangedAt", ...rows);

describe("beside its twin, which has foreign keys", () => {
  const warehouse = useWarehouse([Day, Person, Team, Flags, sale("Lean", true), sale("Twin", false)]);
  const run = (sql: string) => warehouse.database.run(sql);
  const read = (table: string) =>
    warehouse.rows(`
      SELECT f.Id, CONCAT(b.Code, b.City) AS Buyer, CONCAT(a.Code, a.City) AS Agent, j.Tender,
        (SELECT MAX(CONCAT(p.Code, p.City)) FROM bridge.Team AS t JOIN dim.Person AS p ON p.PersonKey = t.PersonKey
         WHERE t.TeamGroupKey = f.TeamKey AND p.Code IS NOT NULL) AS Team
      FROM fact.${table} AS f
      LEFT JOIN dim.Person AS b ON b.PersonKey = f.BuyerKey
      LEFT JOIN dim.Person AS a ON a.PersonKey = f.AgentKey
      LEFT JOIN dim.Flags AS j ON j.FlagsKey = f.FlagsKey
      ORDER BY f.Id`);
  async function expectBoth(...rows: unknown[][]): Promise<void> {
    expect(await read("Lean")).toEqual(rows);
    expect(await read("Twin")).toEqual(rows);
    await run("EXEC etl.RunQualityChecks N'Lean';");
  }
  const undoLast = (table: string) =>
    run(`
      DECLARE @Id bigint = (SELECT MAX(LoadRunId) FROM etl.LoadRun WHERE TableName = N'${table}' AND Process = N'Load${table}');
      EXEC etl.UndoLoad @Id;`);
  async function start(): Promise<void> {
    await warehouse.load("Person", people(["A", "x", month(1)], ["A", "y", month(3)], ["B", "z", month(1)]));
    for (const table of ["Lean", "Twin"]) await warehouse.load(table, sales, { members });
  }
  const first = [
    [1, "Ax", "Ay", "cash", "Ax"],
    [2, "Ax", "Bz", "card", "Bz"],
    [3, "Bz", "Ay", "card", null],
  ];

  test("a lean fact has no foreign key, and no index for a reference", async () => {
    const counts = (table: string) =>
      warehouse.rows(`SELECT
        (SELECT COUNT(*) FROM sys.foreign_keys WHERE parent_object_id = OBJECT_ID(N'fact.${table}')) AS ForeignKeys,
        (SELECT COUNT(*) FROM sys.indexes WHERE object_id = OBJECT_ID(N'fact.${table}') AND name LIKE N'IX[_]%') AS Indexes`);
    expect(await counts("Lean")).toEqual([[0, 0]]);
    expect(await counts("Twin")).toEqual([[5, 3]]);
  });

  test("it follows late changes, versions that cease to exist, and their undoing", async () => {
    await start();
    await expectBoth(...first);
    await warehouse.load("Person", people(["A", "w", month(2, 15)], ["B", "v", month(4)]));
    await expectBoth(first[0]!, [2, "Aw", "Bz", "card", "Bz"], [3, "Bv", "Ay", "card", null]);
    await undoLast("Person");
    await expectBoth(...first);
    await warehouse.load("Person", people(["A", "x", month(3)]));
    await expectBoth([1, "Ax", "Ax", "cash", "Ax"], first[1]!, [3, "Bz", "Ax", "card", null]);
  });

  test("it follows a merge", async () => {
    await start();
    await run("EXEC etl.MergePerson @FromCode = N'A', @IntoCode = N'B';");
    await expectBoth([1, "Bz", "Bz", "cash", "Bz"], [2, "Bz", "Bz", "card", "Bz"], [3, "Bz", "Bz", "card", null]);
  });

  test("an erasure reaches it, and DropOld takes its old facts with their groups", async () => {
    await start();
    const row = rowsOf(
      "Id At Buyer Agent FlagsTender ShipTo",
      [4, month(5), "A", "B", "cash", "a"],
      [5, month(5), "B", "B", "cash", "b"],
    );
    for (const table of ["Lean", "Twin"]) await warehouse.load(table, row);
    await run(`
      EXEC etl.ErasePerson @Code = N'A';
      EXEC etl.DropOldLean @Before = '2024-05-01';
      EXEC etl.DropOldTwin @Before = '2024-05-01';`);
    await expectBoth([4, "A", "Bz", "cash", null], [5, "Bz", "Bz", "cash", null]);
    expect(await warehouse.rows("SELECT ShipTo FROM fact.Lean ORDER BY Id")).toEqual([[null], ["b"]]);
    expect(await warehouse.rows("SELECT PersonKey FROM bridge.Team WHERE PersonKey > 0")).toEqual([]);
  });

  test("an undo spares the placeholders and combinations that only it has", async () => {
    await start();
    const row = rowsOf("Id At Buyer Agent FlagsTender", [4, month(5), "N", "N", "gift"]);
    for (const table of ["Twin", "Lean"]) await warehouse.load(table, row);
    await undoLast("Twin");
    expect(await read("Lean")).toEqual([...first, [4, "N", "N", "gift", null]]);
    await undoLast("Lean");
    await expectBoth(...first);
    expect(await warehouse.rows("SELECT Code FROM dim.Person WHERE IsInferred = 1")).toEqual([]);
  });

  test("the quality checks find an orphan in each kind of reference", async () => {
    await start();
    await run("UPDATE fact.Lean SET DayKey = 77, BuyerKey = 9999, TeamKey = 9999, FlagsKey = 9999 WHERE Id < 3;");
    await expect(run("EXEC etl.RunQualityChecks N'Lean';")).rejects.toMatchObject({ number: 50010 });
    const found: unknown[] = [];
    for (const [name, query] of await warehouse.rows(
      "SELECT CheckName, Query FROM etl.QualityCheck WHERE CheckName LIKE N'% has no orphans' ORDER BY CheckName",
    ))
      found.push([name, ...(await warehouse.rows(String(query))).flat().map(Number)]);
    expect(found).toEqual([
      ["Agent has no orphans"],
      ["Buyer has no orphans", 9999, 2],
      ["Day has no orphans", 77, 2],
      ["Flags has no orphans", 9999, 2],
      ["Team has no orphans", 9999, 2],
    ]);
  });
});

test("a fact becomes lean and ceases to be, unless it has an orphan by then", async () => {
  const version = (lean: boolean) => ({ tables: [Day, Person, Team, Flags, sale("Sale", lean)] });
  const shop = await Warehouse.at(version(false));
  await shop.load("Sale", sales);
  const facts = () => shop.rows("SELECT * FROM fact.Sale ORDER BY Id");
  const checks = () =>
    shop.rows("SELECT COUNT(*) FROM etl.QualityCheck WHERE IsActive = 1 AND CheckName LIKE N'%orphans'");
  const before = await facts();

  await shop.migrate(version(true));
  expect(migrationsOf(shop.files).at(-1)).toBe("migrations/0002_make_sale_lean.sql");
  expect(await checks()).toEqual([[5]]);
  const shiftDays = (by: number) =>
    deleteAsLoad(shop.database, named(version(true)), `UPDATE fact.Sale SET DayKey = DayKey + ${by};`);
  await shiftDays(10000);
  await expect(deployTo(shop.database, named(version(false)), shop.files)).rejects.toThrow(/foreign key/i);
  await shiftDays(-10000);

  await shop.migrate(version(false));
  expect(await checks()).toEqual([[0]]);
  expect(await facts()).toEqual(before);
});

test("an adoption stops when a member goes between two chunks", async () => {
  const Item = dimension("Item", { naturalKey: { Code: text } });
  const adopt = { sql: "SELECT ItemKey FROM dim.Item WHERE ItemKey > 0" };
  const shop = await Warehouse.at({
    tables: [Item, fact("Pick", { lean: true, references: { Item: Item.ref() }, adopt })],
  });
  await shop.load("Item", rowsOf("Code", ["A"], ["B"]));
  // It is called between the chunks, when no lock is held.
  await shop.database.run(`
    DROP PROCEDURE etl.ReportProgress;
    GO
    CREATE PROCEDURE etl.ReportProgress @TableName nvarchar(128), @Rows bigint, @What nvarchar(100) AS
    IF @What = N'adopted' DELETE FROM dim.Item WHERE ItemKey > (SELECT MAX(ItemKey) FROM fact.Pick);`);
  await expect(shop.database.run("EXEC etl.AdoptPick @ChunkRows = 1;")).rejects.toMatchObject({ number: 50060 });
  await shop.database.run("EXEC etl.AdoptPick;");
  expect(
    await shop.rows(
      "SELECT COUNT(*) AS Facts, COUNT(d.Code) AS Found FROM fact.Pick AS f LEFT JOIN dim.Item AS d ON d.ItemKey = f.ItemKey",
    ),
  ).toEqual([[1, 1]]);
});
