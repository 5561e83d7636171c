import { beforeEach, describe, expect, test } from "vitest";
import { bridge, calendar, datetime2, decimal, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { month, rowsOf, useWarehouse } from "../facts/support.ts";
import { wholeTablesOf } from "./whole.ts";

const text = nvarchar(20);
const Day = calendar("Day", { from: "2024-01-01", to: "2024-12-31" });
const Person = dimension("Person", {
  naturalKey: { Code: text },
  attributes: { City: text.scd(2).required(), Email: text },
  identifiers: { Mail: { Email: [] } },
  specialRows: { house: { key: -5, sourceValues: ["HOUSE"] } },
});
const Shop = dimension("Shop", {
  naturalKey: { Id: int() },
  references: { Boss: Person.ref({ onUnknown: "unknown" }), Owner: Person.ref({ onUnknown: "hold" }) },
});
const Crew = bridge("Crew", { member: Person.ref({ onUnknown: "unknown" }), groups: "perFact" });
const Team = bridge("Team", { member: Person.ref() });
const timed = {
  occurredAt: "At",
  attributes: { Id: int(), At: datetime2(0) },
  measures: { Amount: decimal(9, 2) },
} as const;
const by = (name: string, onUnknown: "infer" | "unknown" | "hold" | "discard", more = {}) =>
  fact(name, { ...timed, grain: ["Id"], references: { Buyer: Person.ref({ onUnknown, match: false }) }, ...more });
const tables = [
  ...[Day, Person, Shop, Crew, Team],
  ...[by("Inferring", "infer"), by("Unknowing", "unknown"), by("Holding", "hold"), by("Discarding", "discard")],
  fact("Order", {
    ...timed,
    replaceBy: ["Id"],
    staging: "text",
    measures: { Amount: decimal(9, 3).style("1.234,5") },
    references: { Buyer: Person.ref({ onUnknown: "hold", match: false }), Seller: Person.ref(), Due: Day.ref() },
  }),
  fact("Job", {
    ...timed,
    grain: ["Id"],
    deletes: "flagged",
    screens: { Usual: { check: "outlier", column: "Amount", response: "tag" } },
    references: {
      Client: Person.ref({ onUnknown: "hold", match: false }),
      Payer: Person.ref({ onUnknown: "unknown", at: "current" }),
      Crew: Crew.ref(),
      Team: Team.ref(),
    },
  }),
];

const warehouse = useWarehouse(tables);
const run = (sql: string) => warehouse.database.run(sql);
const rows = (sql: string) => warehouse.rows(sql);
const read = wholeTablesOf({ name: "Test", tables });
const whole = () => read(warehouse.database);
const undo = (id: unknown) => run(`EXEC etl.UndoLoad @LoadRunId = ${id};`);
async function load(...given: Parameters<typeof warehouse.load>): Promise<unknown> {
  await warehouse.load(...given);
  return (await rows("SELECT MAX(LoadRunId) FROM etl.LoadRun;"))[0]![0];
}
const people = (asOf: number, ...given: unknown[][]) =>
  load("Person", rowsOf("Code City Email", ...given), { asOf: month(asOf) });
const sales = (table: string, ...given: unknown[][]) => load(table, rowsOf("Id Buyer At Amount", ...given));
const buyers = (table: string) =>
  rows(
    `SELECT f.Id, d.Code, d.City FROM fact.${table} AS f JOIN dim.Person AS d ON d.PersonKey = f.BuyerKey ORDER BY f.Id;`,
  );
const members = () =>
  rows("SELECT Code, City, IsInferred FROM dim.Person WHERE PersonKey > 0 ORDER BY Code, ValidFrom;");

let first: unknown;
beforeEach(async () => {
  await run("DELETE FROM etl.ScreenStatistic;");
  first = await people(1, ["a", "Oslo", "a@x"], ["b", "Bergen", "b@x"]);
});

describe("facts that were loaded after an undone run of a dimension", () => {
  const wrong = () => people(3, ["a", "Wrong", "a@x"], ["c", "Wrong", "c@x"]);

  test.each([
    ["Inferring", [2, "c", "Unknown"]],
    ["Unknowing", [2, null, "Unknown"]],
    ["Holding", undefined],
    ["Discarding", [2, "c", "Unknown"]],
  ])("%s: move to the right version, and find their member when it comes again", async (table, meanwhile) => {
    const id = await wrong();
    await sales(table, [1, "a", month(6), 1], [2, "c", month(6), 2]);
    await undo(id);
    expect(await buyers(table)).toEqual([[1, "a", "Oslo"], ...(meanwhile ? [meanwhile] : [])]);
    expect(await members()).toEqual([
      ["a", "Oslo", false],
      ["b", "Bergen", false],
      ...(meanwhile?.[1] ? [["c", "Unknown", true]] : []),
    ]);
    expect(await rows(`SELECT Id, Buyer, Amount, HeldStatus, Reason FROM held.${table};`)).toEqual(
      meanwhile ? [] : [[2, "c", 2, "Waiting", "Buyer is not in Person yet."]],
    );

    await people(3, ["a", "Lund", "a@x"], ["c", "Molde", "c@x"]);
    await warehouse.load(table);
    expect(await buyers(table)).toEqual([
      [1, "a", "Lund"],
      [2, "c", "Molde"],
    ]);
  });

  test("a set goes back to held whole, as text that loads the same again", async () => {
    const id = await wrong();
    const order = await load(
      "Order",
      rowsOf(
        "Id Buyer Seller SellerEmail Due At Amount",
        ["1", "c", "HOUSE", null, "2024-02-03", "2024-06-01 10:00", "1.500,250"],
        ["1", "b", null, "b@x", "2031-01-01", "2024-06-01 10:00", "2,000"],
        ["2", "b", "a", null, null, "2024-06-01 10:00", "3"],
      ),
    );
    const lines = () =>
      rows(`
        SELECT f.Id, b.Code, COALESCE(s.Code, s.City) AS Seller, f.DueKey, u.Due, f.At, f.Amount
        FROM fact.[Order] AS f
        JOIN dim.Person AS b ON b.PersonKey = f.BuyerKey
        JOIN dim.Person AS s ON s.PersonKey = f.SellerKey
        LEFT JOIN etl.OrderDueUnmatched AS u ON u.OrderKey = f.OrderKey
        ORDER BY f.Id, f.Amount;`);
    const loaded = await lines();
    await undo(id);
    expect(await lines()).toEqual(loaded.slice(2));
    await expect(undo(order)).rejects.toThrow("can no longer be undone");
    await wrong();
    expect(await warehouse.load("Order")).toEqual({ RowsRetried: 2, RowsInserted: 2 });
    expect(await lines()).toEqual(loaded);
  });

  test("bridge members and outriggers follow their own onUnknown, and a held fact takes its members along", async () => {
    const id = await wrong();
    await load("Shop", [{ Id: 1, Boss: "c", Owner: "c" }]);
    await load("Job", rowsOf("Id Client Payer At", [1, "a", "a", month(6)], [2, "c", "c", month(6)]), {
      members: {
        Crew: rowsOf("Id Member", [1, "a"], [1, "c"], [2, "b"]),
        Team: rowsOf("Id Member", [1, "c"], [2, "a"]),
      },
    });
    const state = () =>
      rows(`
        SELECT x.Role, x.Id, CONCAT(d.Code, N':', d.City) AS Who
        FROM (
            SELECT 'Crew' AS Role, f.Id, b.PersonKey FROM fact.Job AS f JOIN bridge.Crew AS b ON b.CrewGroupKey = f.CrewKey
            UNION ALL SELECT 'Team', f.Id, b.PersonKey FROM fact.Job AS f JOIN bridge.Team AS b ON b.TeamGroupKey = f.TeamKey
            UNION ALL SELECT 'Payer', Id, PayerKey FROM fact.Job
            UNION ALL SELECT 'Boss', Id, BossKey FROM dim.Shop WHERE Id = 1
            UNION ALL SELECT 'Owner', Id, OwnerKey FROM dim.Shop WHERE Id = 1
        ) AS x
        JOIN dim.Person AS d ON d.PersonKey = x.PersonKey;`).then((found) => found.map((row) => row.join(" ")).sort());
    const loaded = await state();
    await undo(id);
    expect(await state()).toEqual([
      ...["Boss 1 :Unknown", "Crew 1 :Unknown", "Crew 1 a:Oslo"],
      ...["Owner 1 c:Unknown", "Payer 1 a:Oslo", "Team 1 c:Unknown"],
    ]);
    await run("EXEC etl.RunQualityChecks;");
    await wrong();
    await warehouse.load("Job");
    expect(await state()).toEqual(loaded.map((row) => row.replace("Payer 1 a:Wrong", "Payer 1 a:Oslo")));
  });
});

test("an undone run of a fact leaves whole tables as they were: keys, groups, placeholders and statistics", async () => {
  const jobs = (members: object, ...given: unknown[][]) =>
    load("Job", rowsOf("Id Client Payer PayerEmail At Amount IsDeleted", ...given), { members: members as never });
  await jobs(
    {
      Crew: rowsOf("Id Member", [1, "a"], [1, "b"], [2, "b"], [4, "x"]),
      Team: rowsOf("Id Member", [1, "a"], [2, "y"]),
    },
    [1, "a", "a", null, month(2), 1],
    [2, "b", "gone", "b@x", month(2), 2],
    [3, "b", "x", null, month(2), 3],
    [4, "b", null, null, month(2), 4],
  );
  await people(3, ["a", "Lund", "a@x"]);
  const before = await whole();
  const id = await jobs(
    { Crew: rowsOf("Id Member", [1, "b"], [3, "a"], [5, "a"]), Team: rowsOf("Id Member", [1, "new"], [3, "b"]) },
    [1, "a", "b", null, month(6), 9],
    [2, null, null, null, null, null, true],
    [3, "b", "z", null, month(2), 3],
    [4, "a", null, null, month(6), 4],
    [5, "a", "a", null, month(6), 5],
    [6, "nobody", "a", null, month(6), 6],
  );
  expect(await whole()).not.toEqual(before);
  await undo(id);
  expect(await whole()).toEqual(before);
});

test("a fact that a run matched with someone else gets the version back that was current when it loaded", async () => {
  await load("Job", rowsOf("Id Client PayerEmail At", [1, "a", "b@x", month(6)]));
  await people(2, ["b", "Lund", "b@x"]);
  const before = await whole();
  const swap = await people(3, ["a", "Oslo", "b@x"], ["b", "Lund", "a@x"]);
  expect(await rows("SELECT Code FROM fact.Job JOIN dim.Person ON PersonKey = PayerKey;")).toEqual([["a"]]);
  await undo(swap);
  expect(await whole()).toEqual(before);
});

test("a fact that comes back finds the version that is in force by then, or waits if its member has gone", async () => {
  const arrival = await people(2, ["c", "Molde", null]);
  await sales("Holding", [1, "a", month(6), 1], [2, "c", month(6), 2]);
  const correction = await sales("Holding", [1, "b", month(6), 1], [2, "b", month(6), 2]);
  await undo(arrival);
  await people(3, ["a", "Lund", "a@x"]);
  await undo(correction);
  expect(await buyers("Holding")).toEqual([[1, "a", "Lund"]]);
  expect(await rows("SELECT Id, Buyer, HeldStatus FROM held.Holding;")).toEqual([[2, "c", "Waiting"]]);
  expect(await rows("SELECT Code FROM dim.Person WHERE Code = N'c';")).toEqual([]);
});

test("a placeholder goes with the last run that needed it, in whatever order they are undone", async () => {
  const before = await whole();
  const naming = await sales("Inferring", [1, "c", month(6), 1]);
  const filling = await people(3, ["c", "Molde", null]);
  await undo(naming);
  await undo(filling);
  expect(await whole()).toEqual(before);
});

test("a whole night is undone with one call, which is logged", async () => {
  const before = await whole();
  await warehouse.stage("Person", rowsOf("Code City", ["a", "Wrong"], ["c", "Wrong"]));
  await warehouse.stage("Holding", rowsOf("Id Buyer At", [1, "c", month(6)]));
  await run(`EXEC etl.LoadAll @AsOf = '${month(3)}', @ExecutionId = N'night';`);
  await run("EXEC etl.LoadAll @ExecutionId = N'an empty night';");
  await run("EXEC etl.UndoLoad @ExecutionId = N'night';");
  expect(await whole()).toEqual(before);
  const undone = await rows(
    "SELECT LoadRunId, TableName FROM etl.LoadRun WHERE Status = 'Undone' ORDER BY LoadRunId DESC;",
  );
  expect(undone.map(([, table]) => table)).toEqual(["Holding", "Person"]);
  expect(
    await rows(
      "SELECT Status, Message, CASE WHEN LoginName IS NULL THEN 0 ELSE 1 END AS Who FROM etl.LoadRun WHERE Process = N'UndoLoad';",
    ),
  ).toEqual([["Succeeded", `Undid ${undone.map(([id, table]) => `${id} (${table})`).join(", ")}.`, 1]]);
});

test("it refuses what it cannot undo, and says why", async () => {
  const second = await people(2, ["a", "Lund", null]);
  const third = await people(3, ["a", "Molde", null]);
  const empty = await load("Person");
  const before = await whole();
  await expect(undo(first)).rejects.toThrow(`Undo these before: ${third} (Person), ${second} (Person).`);
  for (const id of [empty, -1]) await expect(undo(id)).rejects.toThrow("There is nothing to undo.");
  await expect(run("EXEC etl.UndoLoad;")).rejects.toThrow("exactly one");
  await expect(run(`EXEC etl.UndoLoad ${third}, N'night';`)).rejects.toThrow("exactly one");
  expect(await whole()).toEqual(before);
  await undo(third);
  await expect(undo(third)).rejects.toThrow("There is nothing to undo.");
});

test("a run is kept for undoDays, and what was kept of it goes with the table's next load", async () => {
  const old = await people(2, ["a", "Oslo", "new@x"]);
  const kept = () => rows("SELECT Email FROM etl.Person_Undo;");
  expect(await kept()).toEqual([["a@x"]]);
  await run("UPDATE etl.LoadRun SET StartedAt = DATEADD(hour, -169, StartedAt);");
  await expect(undo(old)).rejects.toThrow(`These runs can no longer be undone: ${old} (Person).`);
  // A version that only ends is not kept.
  await people(3, ["b", "Lund", "b@x"]);
  expect(await kept()).toEqual([]);
});
