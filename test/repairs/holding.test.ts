// What a reference with `onUnknown: "hold"` does when its member goes away.
import { beforeEach, expect, test } from "vitest";
import { bridge, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { month, rowsOf, useWarehouse } from "../facts/support.ts";

const text = nvarchar(20);
const Person = dimension("Person", {
  naturalKey: { Code: text },
  changedAt: "At",
  attributes: { City: text.scd(2), Email: text },
  identifiers: { Mail: { Email: [] } },
});
const Shop = dimension("Shop", { naturalKey: { Id: int() }, attributes: { Name: text } });
const Buyer = Person.ref({ onUnknown: "hold", match: false });
const Team = bridge("Team", { member: Person.ref({ onUnknown: "hold" }), weight: "share" });
const Crew = bridge("Crew", { member: Person.ref({ onUnknown: "hold" }), groups: "perFact" });
const attributes = { Id: int(), At: datetime2(0) };
const timed = { grain: ["Id"], occurredAt: "At", attributes } as const;
const warehouse = useWarehouse([
  ...[Person, Shop, Team, Crew],
  fact("Job", { ...timed, references: { Team: Team.ref(), Crew: Crew.ref() } }),
  fact("Letter", { ...timed, references: { Reader: Person.ref({ onUnknown: "hold" }) } }),
  fact("Sale", {
    ...timed,
    attributes: { ...attributes, ShopName: text.stagedOnly() },
    references: { Buyer, Shop: Shop.ref({ inferFrom: { Name: "ShopName" } }) },
  }),
  fact("Visit", {
    ...timed,
    attributes: { ...attributes, Age: int().stagedOnly(), Decade: int().derived("Age / 10") },
    references: { Buyer },
  }),
  fact("Claim", {
    ...timed,
    attributes: { ...attributes, Proof: text.stagedOnly(), Stamp: text.stagedOnly() },
    screens: {
      Stamped: { check: "required", column: "Stamp", response: "hold" },
      Proven: { check: "predicate", sql: "Proof IS NOT NULL", response: "hold" },
    },
    references: { Buyer },
  }),
]);
const rows = (sql: string) => warehouse.rows(sql);
const run = (sql: string) => warehouse.database.run(sql);
const lastRun = async () => (await rows("SELECT MAX(LoadRunId) FROM etl.LoadRun;"))[0]![0];
const undo = (id: unknown) => run(`EXEC etl.UndoLoad @LoadRunId = ${id};`);
async function arrive(...codes: string[]): Promise<unknown> {
  await warehouse.load(
    "Person",
    codes.map((Code) => ({ Code, City: "Oslo", Email: `${Code}@x`, At: month(1) })),
  );
  return lastRun();
}
const people = async () => (await rows("SELECT Code FROM dim.Person WHERE PersonKey > 0 ORDER BY Code;")).flat();
const held = (table: string) => rows(`SELECT Id, HeldStatus, Reason FROM held.${table} ORDER BY Id;`);

let arrival: unknown;
beforeEach(async () => {
  await arrive("a", "b");
  arrival = await arrive("c");
});

const jobs = (ids: number[], Team: unknown[][], Crew: unknown[][]) =>
  warehouse.load(
    "Job",
    ids.map((Id) => ({ Id, At: month(6) })),
    { members: { Team: rowsOf("Id Member Share", ...Team), Crew: rowsOf("Id Member", ...Crew) } },
  );
const staff = async () =>
  (
    await rows(`
      SELECT x.Id, x.Role, d.Code, x.Weight
      FROM (
          SELECT f.Id, 'Team' AS Role, b.PersonKey, b.Weight FROM fact.Job AS f JOIN bridge.Team AS b ON b.TeamGroupKey = f.TeamKey
          UNION ALL
          SELECT f.Id, 'Crew', b.PersonKey, b.Weight FROM fact.Job AS f JOIN bridge.Crew AS b ON b.CrewGroupKey = f.CrewKey
      ) AS x
      JOIN dim.Person AS d ON d.PersonKey = x.PersonKey
      ORDER BY x.Id, x.Role, d.Code;`)
  ).map((row) => row.join(" "));

test.each([
  ["an undo", () => undo(arrival)],
  ["a retraction", () => run(`EXEC etl.RetractPerson N'c', '${month(1)}';`)],
])("after %s, a fact waits with all its members for a bridge member that has gone", async (_, repair) => {
  await jobs(
    [1, 2, 3],
    [
      [1, "a", 3],
      [1, "c", 1],
      [2, "a", 1],
      [3, "b", 1],
    ],
    [
      [1, "b"],
      [2, "c"],
      [2, "b"],
      [3, "a"],
    ],
  );
  const loaded = await staff();
  await repair();
  expect(await staff()).toEqual(["3 Crew a 1", "3 Team b 1"]);
  expect(await people()).toEqual(["a", "b"]);
  expect(await held("Job")).toEqual([
    [1, "Waiting", "Its Team members are held."],
    [2, "Waiting", "Its Crew members are held."],
  ]);
  await warehouse.load("Job");
  expect(await staff()).toEqual(["3 Crew a 1", "3 Team b 1"]);

  await arrive("c");
  await warehouse.load("Job");
  expect(await staff()).toEqual(loaded);
  expect([await held("Job"), await held("JobTeam"), await held("JobCrew")]).toEqual([[], [], []]);
});

test("a fact whose old members come back waits if one of them has gone meanwhile", async () => {
  await jobs([1], [[1, "c", 1]], [[1, "a"]]);
  const loaded = await staff();
  await jobs([], [[1, "b", 1]], []);
  const correction = await lastRun();
  await undo(arrival);
  expect(await staff()).toEqual(["1 Crew a 1", "1 Team b 1"]);
  await undo(correction);
  expect([await staff(), await people()]).toEqual([[], ["a", "b"]]);
  await arrive("c");
  await warehouse.load("Job");
  expect(await staff()).toEqual(loaded);
});

test("a fact that another identifier had matched waits too", async () => {
  await warehouse.load(
    "Letter",
    rowsOf(
      "Id Reader ReaderEmail At",
      [1, null, "c@x", month(6)],
      [2, "c", "a@x", month(6)],
      [3, null, "b@x", month(6)],
    ),
  );
  const readers = () =>
    rows("SELECT f.Id, d.Code FROM fact.Letter AS f JOIN dim.Person AS d ON d.PersonKey = f.ReaderKey ORDER BY f.Id;");
  const loaded = await readers();
  await undo(arrival);
  expect(await readers()).toEqual([[3, "b"]]);
  expect(await rows("SELECT Id, Reader, ReaderEmail FROM held.Letter ORDER BY Id;")).toEqual([
    [1, null, "c@x"],
    [2, "c", null],
  ]);
  await arrive("c");
  await warehouse.load("Letter");
  expect(await readers()).toEqual(loaded);
});

test("a column that is only staged keeps a fact from waiting only if the fact would load differently without it", async () => {
  const row = { Id: 1, Buyer: "c", At: month(6) };
  await warehouse.load("Sale", [{ ...row, Shop: 7, ShopName: "Corner" }]);
  await warehouse.load("Visit", [{ ...row, Age: 47 }]);
  await warehouse.load("Claim", [{ ...row, Proof: "Receipt", Stamp: "Paid" }]);
  await undo(arrival);
  const visits = () =>
    rows(`
      SELECT f.Decade, d.Code, d.IsInferred, (SELECT COUNT(*) FROM fact.Claim AS c WHERE c.BuyerKey = f.BuyerKey) AS Claims
      FROM fact.Visit AS f JOIN dim.Person AS d ON d.PersonKey = f.BuyerKey;`);
  expect(await visits()).toEqual([[4, "c", true, 1]]);
  expect(await held("Sale")).toEqual([[1, "Waiting", "Buyer is not in Person yet."]]);

  await arrive("c");
  await warehouse.load("Sale");
  expect(await visits()).toEqual([[4, "c", false, 1]]);
  expect(await rows("SELECT f.Id, s.Name FROM fact.Sale AS f JOIN dim.Shop AS s ON s.ShopKey = f.ShopKey;")).toEqual([
    [1, "Corner"],
  ]);
});
