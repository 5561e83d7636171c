// Random wrong runs of a dimension are undone under facts that no time moves back: those that took the current version, and groups.
// A twin of the star never gets the wrong runs. STARSMITH_HISTORIES sets how many histories are played, and STARSMITH_SEED which.
import { expect, test } from "vitest";
import { bridge, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { Random } from "../facts/random.ts";
import { month, useWarehouse } from "../facts/support.ts";
import { wholeTablesOf } from "./whole.ts";

const histories = Number(process.env.STARSMITH_HISTORIES ?? 2);
const seed = Number(process.env.STARSMITH_SEED ?? 1);

const groups = ["Team", "Crew", "Club"];

function starOf(name: string) {
  const Person = dimension(`${name}Person`, {
    naturalKey: { Id: int() },
    changedAt: "At",
    attributes: { City: nvarchar(9).scd(2) },
  });
  const Team = bridge(`${name}Team`, { member: Person.ref({ onUnknown: "unknown" }) });
  const Crew = bridge(`${name}Crew`, { member: Person.ref({ onUnknown: "unknown" }), groups: "perFact" });
  const Deal = fact(`${name}Deal`, {
    grain: ["Id"],
    occurredAt: "At",
    attributes: { Id: int(), At: datetime2(0) },
    measures: { Amount: int() },
    references: {
      Buyer: Person.ref({ at: "current" }),
      Team: Team.ref(),
      Crew: Crew.ref(),
      Club: Crew.ref({ at: "current" }),
    },
  });
  return [Person, Team, Crew, Deal];
}

const warehouse = useWarehouse([...starOf("Our"), ...starOf("Twin")]);
const read = wholeTablesOf({ name: "Test", tables: starOf("Our") });
const whole = () => read(warehouse.database);
const run = (sql: string) => warehouse.database.run(sql);
const lastRun = async () => (await warehouse.rows("SELECT MAX(LoadRunId) FROM etl.LoadRun;"))[0]![0];
const undo = (id: unknown) => run(`EXEC etl.UndoLoad @LoadRunId = ${id};`);

/** Each fact's versions, without their keys. */
function versionsIn(star: string) {
  const members = groups.map((group) => {
    const name = `${star}${group === "Team" ? "Team" : "Crew"}`;
    return `SELECT '${group}', f.Id, b.${star}PersonKey FROM fact.${star}Deal AS f JOIN bridge.${name} AS b ON b.${name}GroupKey = f.${group}Key`;
  });
  return warehouse.rows(`
    SELECT x.Role, x.Deal, d.Id, d.City, d.ValidFrom
    FROM (SELECT 'Buyer' AS Role, Id AS Deal, BuyerKey FROM fact.${star}Deal UNION ALL ${members.join(" UNION ALL ")}) AS x
    JOIN dim.${star}Person AS d ON d.${star}PersonKey = x.BuyerKey
    ORDER BY x.Role, x.Deal, d.Id, d.City;`);
}

async function play(random: Random): Promise<void> {
  let amount = 0;
  const some = (count: number, of: number): number[] => random.shuffled([...Array(of).keys()]).slice(0, count);
  // With two cities and few times, a correction often makes a version equal to the one before it.
  const changes = (people: number[]) =>
    people.flatMap((Id) =>
      some(2, 3).map((time) => ({ Id, City: random.pick(["Oslo", "Lund"]), At: month(time + 1) })),
    );
  const deals = (ids: number[]) => ({
    rows: ids.map((Id) => ({ Id, At: month(1 + random.below(3), 9), Buyer: random.below(4), Amount: ++amount })),
    members: Object.fromEntries(
      groups.map((group) => [group, ids.flatMap((Id) => some(2, 6).map((Member) => ({ Id, Member })))]),
    ),
  });
  const loadDeals = async ({ rows, members }: ReturnType<typeof deals>, stars = ["Twin", "Our"]) => {
    for (const star of stars) await warehouse.load(`${star}Deal`, rows, { members });
    return lastRun();
  };
  const wrongRun = async (): Promise<unknown> => {
    const logged = await warehouse.rows("SELECT Id, _ChangedAt FROM etl.OurPersonChangeLog ORDER BY Id, _ChangedAt;");
    const [id, time] = random.pick(logged);
    if (random.chance(25)) await run(`EXEC etl.RetractOurPerson ${id}, '${time}';`);
    else await warehouse.load("OurPerson", changes(some(5, 6)));
    return lastRun();
  };

  for (let night = 0; night < 2; night++) {
    const people = [...changes(some(4, 4)), { Id: 4, City: "Alta", At: month(1) }];
    for (const star of ["Twin", "Our"]) await warehouse.load(`${star}Person`, people);
    await loadDeals(deals(some(6, 8)));

    const before = await whole();
    const [earlier, later] = [await wrongRun(), await wrongRun()];
    await undo(later);
    await undo(earlier);
    expect(await whole(), `night ${night}: after two undos`).toEqual(before);

    const wrong = await wrongRun();
    const since = deals(some(4, 10));
    const dealt = await loadDeals(since, night === 0 ? ["Our"] : undefined);
    await undo(wrong);
    if (night === 0) {
      await undo(dealt);
      expect(await whole(), "after the facts that came since were undone too").toEqual(before);
    }
    expect(await versionsIn("Our"), `night ${night}: beside the twin`).toEqual(await versionsIn("Twin"));
  }
}

for (let history = 0; history < histories; history++)
  test(`history ${history}`, () => play(new Random(seed * 1000 + history)));
