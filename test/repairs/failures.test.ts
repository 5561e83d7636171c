import { expect, test } from "vitest";
import { bridge, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { month, rowsOf, useWarehouse } from "../facts/support.ts";
import { writesOf } from "../loads/sabotage.ts";
import { wholeTablesOf } from "./whole.ts";

const Person = dimension("Person", {
  naturalKey: { Id: int() },
  changedAt: "At",
  keySource: "keyMap",
  attributes: { City: nvarchar(9).scd(2).required() },
});
const Team = bridge("Team", { member: Person.ref({ onUnknown: "unknown" }), groups: "perFact" });
const timed = { grain: ["Id"], occurredAt: "At", attributes: { Id: int(), At: datetime2(0) } } as const;
const Sale = fact("Sale", { ...timed, references: { Buyer: Person.ref({ onUnknown: "unknown" }), Team: Team.ref() } });
const Party = bridge("Party", { member: Person.ref({ onUnknown: "hold" }) });
const Guest = Person.ref({ onUnknown: "hold", at: "current" });
const Visit = fact("Visit", { ...timed, references: { Guest, Party: Party.ref({ at: "current" }) } });
const Family = bridge("Family", { owner: Person.ref(), member: Person.ref() });
const options = { name: "Test", tables: [Person, Team, Party, Sale, Visit, Family] };
const warehouse = useWarehouse(options.tables);
const read = wholeTablesOf(options);

async function night(name: string, number: number, rows: Record<string, Record<string, unknown>[]>): Promise<void> {
  for (const [table, own] of Object.entries(rows)) await warehouse.stage(table, own);
  await warehouse.database.run(`EXEC etl.LoadAll @AsOf = '${month(number)}', @ExecutionId = N'${name}';`);
}

/** Makes a repair fail after each statement of some procedures that writes, and then lets it succeed. */
async function failEverywhere(procedures: RegExp, call: string, skips = /^$/): Promise<void> {
  const { database } = warehouse;
  const before = await read(database);
  const {
    writes: all,
    inject,
    restore,
  } = await writesOf(options, new RegExp(`^schema/procedures/etl.(${procedures.source})`));
  const writes = all.filter(({ sql }) => !skips.test(sql));
  expect(writes.length).toBeGreaterThan(3);
  for (const [place, write] of writes.entries()) {
    await inject(database, write, `THROW 59999, N'Failure ${place}.', 1;`);
    await expect(database.run(call), write.sql).rejects.toThrow(`Failure ${place}.`);
    expect(await read(database), write.sql).toEqual(before);
  }
  expect(
    await warehouse.rows("SELECT Status, Message FROM etl.LoadRun WHERE Status <> 'Succeeded' ORDER BY LoadRunId;"),
  ).toEqual(writes.map((_, place) => ["Failed", `Failure ${place}.`]));
  await restore(database);
  await database.run(call);
}

const firstNight = () =>
  night("good", 3, {
    Person: rowsOf(
      "Id City At",
      [1, "Oslo", month(1)],
      [1, "Lund", month(2)],
      [2, "Alta", month(1)],
      [9, null, month(1)],
    ),
    Sale: rowsOf("Id Buyer At", [1, 1, month(6)], [2, 3, month(6)]),
    SaleTeam: rowsOf("Id Member", [1, 2], [2, 3]),
    Family: rowsOf("Owner Member", [1, 2]),
  });
const people = () => warehouse.rows("SELECT Id, City FROM dim.Person WHERE PersonKey > 0 ORDER BY Id, ValidFrom;");

test("a failure at each writing step of an undo changes nothing", async () => {
  await firstNight();
  await night("bad", 4, {
    Person: rowsOf(
      "Id City At",
      [1, "Oslo", month(2)],
      [2, "Wrong", month(2)],
      [3, "Wrong", month(1)],
      [9, "Wrong", month(1)],
    ),
    Sale: rowsOf("Id Buyer At", [1, 2, month(6)], [3, 1, month(6)]),
    SaleTeam: rowsOf("Id Member", [1, 1]),
    Family: rowsOf("Owner Member", [1, 1], [1, 4]),
  });
  await warehouse.load("Visit", [{ Id: 1, Guest: 3, At: month(6) }]);
  await failEverywhere(
    /Undo|Repair(Person|Sale|Family)_|RepairVisit_HoldBack/,
    "EXEC etl.UndoLoad @ExecutionId = N'bad';",
  );
  expect(await people()).toEqual([
    [1, "Oslo"],
    [1, "Lund"],
    [2, "Alta"],
  ]);
});

test("a failure at each writing step of a retraction changes nothing", async () => {
  await firstNight();
  // Only the retraction of a member's last change reaches these.
  const forLast = /SET \[AuditKey\] = @AuditKey WHERE|Person_Undo\][^]*JOIN #PersonChange AS/;
  await failEverywhere(/Retract|LoadPerson_(Rebuild|Mark|Follow)/, `EXEC etl.RetractPerson 1, '${month(2)}';`, forLast);
  expect(await people()).toEqual([
    [1, "Oslo"],
    [2, "Alta"],
  ]);
});

test("nor does one while a member's last change is retracted", async () => {
  await firstNight();
  await failEverywhere(/Retract/, `EXEC etl.RetractPerson 2, '${month(1)}';`);
  expect((await people()).at(-1)).toEqual([2, "Unknown"]);
});
