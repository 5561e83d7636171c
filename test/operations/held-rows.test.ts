import { bridge, dimension, fact, int, nvarchar } from "starsmith";
import { describe, expect, test } from "vitest";
import { counts, deployed, load, shared, tuples } from "../quality/support.ts";
import { onServer } from "../support/database.ts";

const item = (name) =>
  dimension(name, {
    naturalKey: { Id: int() },
    attributes: { Name: nvarchar(9).required(), Reason: nvarchar(9).required() },
  });
const Person = dimension("Person", { naturalKey: { Id: int() } });
const Account = dimension("Account", { naturalKey: { Id: int() } });
const Team = bridge("Team", { member: Person.ref(), weight: "share" });
const Holders = bridge("Holders", { owner: Account.ref(), member: Person.ref(), weight: "share", changedAt: "At" });
const Sale = fact("Sale", { grain: ["Id"], attributes: { Id: int() }, references: { Team: Team.ref() } });
const lines = (name, staging) =>
  fact(name, {
    staging,
    replaceBy: ["Invoice"],
    attributes: { Invoice: int(), Line: int() },
    measures: { Units: int().required() },
  });
const Log = fact("Log", { attributes: { Text: nvarchar(9) }, measures: { Units: int().required() } });
const BAD_ITEMS = [
  { Id: 1, Reason: "r" },
  { Id: 2, Reason: "r" },
  { Id: 3, Name: "c" },
];

describe("held rows", () => {
  const database = shared([
    item("Released"),
    item("Discarded"),
    item("Refused"),
    Person,
    Account,
    Team,
    Holders,
    Sale,
    lines("Typed", "typed"),
    lines("Text", "text"),
    Log,
  ]);
  const idOf = async (table, where) =>
    (await database.query(`SELECT HeldRowId FROM held.${table} WHERE ${where};`))[0].HeldRowId;
  const runs = (table) =>
    tuples(
      database,
      `SELECT Process, Status, AsOf, RowsDiscarded, Message FROM etl.LoadRun WHERE TableName = N'${table}' AND Process LIKE N'%HeldRows' ORDER BY LoadRunId;`,
    );

  test("are released by id, by reason or all, and the next load takes those that were corrected", async () => {
    const statuses = async () => (await tuples(database, "SELECT HeldStatus FROM held.Released ORDER BY Id;")).flat();
    await load(database, "Released", BAD_ITEMS);
    await database.run(`EXEC etl.ReleaseHeldRows N'Released', @HeldRowId = ${await idOf("Released", "Id = 1")};`);
    expect(await statuses()).toEqual(["Released", "Held", "Held"]);
    await database.run("EXEC etl.ReleaseHeldRows N'Released', @Reason = N'Reason is required.';");
    expect(await statuses()).toEqual(["Released", "Held", "Released"]);
    await database.run(
      "UPDATE held.Released SET Name = N'a' WHERE Id = 1; EXEC etl.ReleaseHeldRows N'Released', @All = 1;",
    );
    expect(await runs("Released")).toEqual(
      Array(3).fill(["ReleaseHeldRows", "Succeeded", null, 0, "Released 1 of the held rows of Released."]),
    );

    const since = await tuples(database, "SELECT Id, HeldSince FROM held.Released WHERE Id > 1 ORDER BY Id;");
    await load(database, "Released", []);
    expect(await counts(database, "Released")).toEqual({ RowsRetried: 3, RowsInserted: 1, RowsHeld: 2 });
    expect(await tuples(database, "SELECT Id, Name FROM dim.CurrentReleased;")).toEqual([[1, "a"]]);
    expect(
      await tuples(database, "SELECT Id, HeldSince FROM held.Released WHERE HeldStatus = 'Held' ORDER BY Id;"),
    ).toEqual(since);
  });

  test("are discarded likewise, and each leaves an event", async () => {
    await load(database, "Discarded", BAD_ITEMS);
    await database.run(`EXEC etl.DiscardHeldRows N'Discarded', @HeldRowId = ${await idOf("Discarded", "Id = 2")};`);
    await database.run(
      "EXEC etl.DiscardHeldRows N'Discarded', @Reason = N'Reason is required.'; EXEC etl.DiscardHeldRows N'Discarded', @Reason = N'No such reason.';",
    );
    expect(await tuples(database, "SELECT Id FROM held.Discarded;")).toEqual([[1]]);
    await database.run("EXEC etl.DiscardHeldRows N'Discarded', @All = 1;");
    expect(await tuples(database, "SELECT Id FROM held.Discarded;")).toEqual([]);
    expect(await runs("Discarded")).toEqual(
      [1, 1, 0, 1].map((rows) => [
        "DiscardHeldRows",
        "Succeeded",
        null,
        rows,
        `Discarded ${rows} of the held rows of Discarded.`,
      ]),
    );
    expect(
      await tuples(
        database,
        "SELECT Response, RowKey, Message FROM etl.ErrorEvent WHERE TableName = N'Discarded' ORDER BY ErrorEventId;",
      ),
    ).toEqual([
      ["discard", "2", "Name is required."],
      ["discard", "3", "Reason is required."],
      ["discard", "1", "Name is required."],
    ]);
  });

  test("of a fact without a key are logged by their first column", async () => {
    await load(database, "Log", [{ Text: "lost" }]);
    await database.run("EXEC etl.DiscardHeldRows N'Log', @All = 1;");
    expect(await tuples(database, "SELECT RowKey FROM etl.ErrorEvent WHERE TableName = N'Log';")).toEqual([["lost"]]);
  });

  test("stay as they are when a call is unclear, or inside a transaction", async () => {
    await load(database, "Refused", BAD_ITEMS);
    for (const parameters of [
      "N'Refused'",
      "N'Refused', @All = NULL",
      "N'Refused', @HeldRowId = 1, @All = 1",
      "N'Nothing', @All = 1",
      "NULL, @All = 1",
    ]) {
      await expect(database.run(`EXEC etl.DiscardHeldRows ${parameters};`)).rejects.toMatchObject({ number: 50009 });
    }
    await expect(
      database.run("BEGIN TRANSACTION; EXEC etl.DiscardHeldRows N'Refused', @All = 1;"),
    ).rejects.toMatchObject({ number: 50001 });
    await database.run("IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;");
    expect(await tuples(database, "SELECT Id, HeldStatus FROM held.Refused ORDER BY Id;")).toEqual([
      [1, "Held"],
      [2, "Held"],
      [3, "Held"],
    ]);
    expect(await runs("Refused")).toEqual([]);
  });

  test.each([
    ["Typed", 1],
    ["Text", " 01"],
  ])("of one set in %s are released together", async (table, spelling) => {
    await load(database, table, [{ Invoice: 1, Line: 1, Units: 1 }]);
    await load(database, table, [
      { Invoice: spelling, Line: 1, Units: 5 },
      { Invoice: 1, Line: 2 },
      { Invoice: 2, Line: 1 },
    ]);
    const id = await idOf(table, "Line = '2'");
    await database.run(
      `UPDATE held.${table} SET Units = 6 WHERE HeldRowId = ${id}; EXEC etl.ReleaseHeldRows N'${table}', @HeldRowId = ${id}; EXEC etl.Load${table};`,
    );
    expect(await counts(database, table)).toEqual({ RowsRetried: 2, RowsInserted: 2, FactsReplaced: 1 });
    expect(await tuples(database, `SELECT Invoice, Line, Units FROM fact.${table} ORDER BY Line;`)).toEqual([
      [1, 1, 5],
      [1, 2, 6],
    ]);
  });

  test("that are one fact's members are released together, and the fact follows", async () => {
    await database.insert("stg.SaleTeam", [
      { Id: 1, Member: 1, Share: 1 },
      { Id: 1, Member: 2, Share: -3 },
      { Id: 2, Member: 1 },
    ]);
    await load(database, "Sale", [{ Id: 1 }, { Id: 2 }]);
    await database.run(
      "UPDATE held.SaleTeam SET Share = 3 WHERE Share = -3; EXEC etl.ReleaseHeldRows N'SaleTeam', @Reason = N'Share is negative.'; EXEC etl.LoadSale;",
    );
    expect(await tuples(database, "SELECT Id, TeamWeight FROM fact.SaleTeamAllocated ORDER BY TeamWeight;")).toEqual([
      [1, 0.25],
      [1, 0.75],
    ]);

    await database.run("EXEC etl.DiscardHeldRows N'SaleTeam', @All = 1;");
    expect(await counts(database, "Sale")).toEqual({ BridgeRowsRead: 1, BridgeRowsDropped: 1 });

    // Released members load also when nothing else is staged or waits.
    await database.run("EXEC etl.DiscardHeldRows N'Sale', @All = 1;");
    await database.insert("stg.SaleTeam", [{ Id: 1, Member: 2, Share: -1 }]);
    await load(database, "Sale", []);
    await database.run(
      "UPDATE held.SaleTeam SET Share = 1; EXEC etl.ReleaseHeldRows N'SaleTeam', @All = 1; EXEC etl.LoadSale;",
    );
    expect(await counts(database, "Sale")).toMatchObject({ BridgeRowsRead: 1, BridgeRowsLoaded: 1 });
    expect(await tuples(database, "SELECT Id, TeamWeight FROM fact.SaleTeamAllocated;")).toEqual([[1, 1]]);
  });

  test("that are one owner's members at one time are released together", async () => {
    const holder = (At, Member, Share) => ({ Owner: 1, At, Member, Share });
    await load(database, "Holders", [
      holder("2024-01-01", 1, 1),
      holder("2024-01-01", 2, -1),
      holder("2024-02-01", 1, null),
    ]);
    await database.run(
      "UPDATE held.Holders SET Share = 1 WHERE Share = -1; EXEC etl.ReleaseHeldRows N'Holders', @Reason = N'Share is negative.'; EXEC etl.LoadHolders;",
    );
    expect(await counts(database, "Holders")).toEqual(expect.objectContaining({ RowsRetried: 2, RowsInserted: 2 }));
    expect(await tuples(database, "SELECT Weight FROM bridge.Holders;")).toEqual([[0.5], [0.5]]);
  });
});

test.runIf(onServer)("releasing waits for the table's lock", async () => {
  const database = await deployed([item("Item")], { lockTimeoutSeconds: 1 });
  await load(database, "Item", BAD_ITEMS);
  const other = await database.session();
  await other.run("BEGIN TRANSACTION;");
  await other.run("EXEC etl.TakeLock N'Item';");
  await expect(database.run("EXEC etl.ReleaseHeldRows N'Item', @All = 1;")).rejects.toMatchObject({ number: 50002 });
  await other.run("ROLLBACK TRANSACTION;");
  expect(await tuples(database, "SELECT DISTINCT HeldStatus FROM held.Item;")).toEqual([["Held"]]);
  expect(await tuples(database, "SELECT Status FROM etl.LoadRun WHERE Process = N'ReleaseHeldRows';")).toEqual([
    ["Failed"],
  ]);
});
