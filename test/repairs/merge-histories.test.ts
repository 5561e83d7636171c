import { expect, test } from "vitest";
import { bridge, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { Random, seeds } from "../facts/random.ts";
import { month, useWarehouse } from "../facts/support.ts";
import { type MemberRow, weigh } from "../reference/bridge.ts";
import { keyOf, Members } from "../reference/fact-members.ts";
import { Facts } from "../reference/facts.ts";
import { HistoryBridge } from "../reference/history-bridge.ts";
import { END_OF_TIME } from "../reference/rows.ts";
import { wholeTablesOf } from "./whole.ts";

const Person = dimension("Person", {
  naturalKey: { Code: nvarchar(10) },
  attributes: { Label: nvarchar(20).scd(2) },
  deletes: "flagged",
  changedAt: "ChangedAt",
  merges: true,
});
const Team = dimension("Team", {
  naturalKey: { Id: int() },
  references: { Coach: Person.ref({ onUnknown: "unknown" }) },
});
const Party = bridge("Party", { member: Person.ref({ onUnknown: "unknown" }), weight: "share" });
const Roster = bridge("Roster", {
  owner: Team.ref(),
  member: Person.ref({ onUnknown: "hold" }),
  weight: "share",
  changedAt: "ChangedAt",
});
const links = [
  { name: "A", onUnknown: "infer" },
  { name: "B", onUnknown: "hold" },
  { name: "C", onUnknown: "unknown" },
  { name: "D", onUnknown: "discard" },
  { name: "E", onUnknown: "infer", at: "current" },
] as const;
const shape = { grain: ["Id"], occurredAt: "At", attributes: { Id: int(), At: datetime2() } };
const tables = [
  ...[Person, Team, Party, Roster],
  fact("Sale", {
    ...shape,
    references: Object.fromEntries(links.map(({ name, ...options }) => [name, Person.ref(options)])),
    measures: { Amount: int() },
  }),
  fact("Trip", { ...shape, references: { With: Party.ref() } }),
];
const warehouse = useWarehouse(tables);
const withImages = wholeTablesOf({ name: "Test", tables });
// Any load purges what was kept for the runs that a merge has made final.
const whole = async () =>
  Object.entries(await withImages(warehouse.database)).filter(([name]) => !name.includes("Person_Undo"));

const codes = ["A", "B", "C", "D", "E", "F", "G"];
const sorted = (rows) => rows.map((row) => row.join(" | ")).sort();
const version = (code, label, from) => (code === null ? label : `${keyOf(code)} from ${from}`);
const named = (role: string) =>
  `${role}.Code AS ${role}Code, ${role}.Label AS ${role}Label, ${role}.ValidFrom AS ${role}From`;
const joined = (role: string, key: string) => `JOIN dim.Person AS ${role} ON ${role}.PersonKey = ${key}`;
const of = (row, role: string) => version(row[`${role}Code`], row[`${role}Label`], row[`${role}From`]);

test.each(seeds(3))("merges agree with the reference models through history %i", async (seed) => {
  const random = new Random(seed);
  const members = new Members();
  const sales = new Facts(
    "grain",
    links.map((link) => ({ ...link, members })),
  );
  const roster = new HistoryBridge(members);
  const trips = new Map<number, { At: string; rows: MemberRow[] }>();
  const coaches = new Map<number, string>();
  const code = () => random.pick(codes);
  const time = () => month(1 + random.below(6), random.pick([1, 15]));
  const group = () =>
    [...new Set(random.list(1 + random.below(4), code))].map((Member) => ({ Member, Share: 1 + random.below(3) }));

  const steps = {
    async people() {
      const changes = random.list(1 + random.below(3), () => ({ Code: code(), ChangedAt: month(1 + random.below(6)) }));
      const batch = [...new Map(changes.map((change) => [change.Code + change.ChangedAt, change])).values()].map(
        (change) => ({ ...change, Label: random.pick(["x", "y"]), IsDeleted: random.chance(10) }),
      );
      members.deliver(
        batch.map(({ Code, ChangedAt, Label, IsDeleted }) => [Code, ChangedAt, IsDeleted ? null : Label]),
      );
      sales.loaded.follow();
      await warehouse.load("Person", batch);
    },
    async sales() {
      const batch = random.list(1 + random.below(4), () => ({
        Id: random.below(12),
        At: time(),
        Amount: random.below(100),
        ...Object.fromEntries(
          links.map(({ name, onUnknown }) => [name, random.chance(onUnknown === "unknown" ? 10 : 60) ? null : code()]),
        ),
      }));
      expect(await warehouse.load("Sale", batch)).toEqual(sales.load(batch));
    },
    async trip() {
      const [Id, At, rows] = [random.below(5), time(), group()];
      trips.set(Id, { At, rows });
      await warehouse.load("Trip", [{ Id, At }], { members: { With: rows.map((row) => ({ Id, ...row })) } });
    },
    async team() {
      const [Id, Coach, ChangedAt] = [random.below(3), code(), time()];
      const batch = group().map((row) => ({ Owner: Id, ChangedAt, ...row }));
      coaches.set(Id, Coach);
      roster.load(batch, "");
      await warehouse.load("Team", [{ Id, Coach }]);
      await warehouse.load("Roster", batch);
    },
    /** A load that is undone at once, which the reference never sees. */
    async mistake() {
      const [Id, At] = [random.below(5), time()];
      const [table, rows, With] = random.pick([
        [
          "Person",
          random.list(3, (n) => ({ Code: code(), ChangedAt: month(1 + n + random.below(2) * 3), Label: "z" })),
        ],
        ["Sale", [{ Id, At, ...Object.fromEntries(links.map(({ name }) => [name, code()])) }]],
        ["Trip", [{ Id, At }], group().map((row) => ({ Id, ...row }))],
        ["Roster", group().map((row) => ({ Owner: random.pick([...coaches.keys(), 0]), ChangedAt: At, ...row }))],
      ] as [string, object[], object[]?][]);
      const before = await whole();
      await warehouse.load(table, rows, { members: With && { With } });
      await warehouse.database.run(
        "DECLARE @Id bigint = (SELECT MAX(LoadRunId) FROM etl.LoadRun); EXEC etl.UndoLoad @Id;",
      );
      expect(await whole(), `${story.join(", ")} in ${table}`).toEqual(before);
    },
    async merge() {
      const [from, into] = [code(), code()];
      const refusal = sales.loaded.through(() => members.merge(from, into));
      const call = warehouse.database.run(`EXEC etl.MergePerson N'${from}', N'${into}';`);
      await (refusal ? expect(call).rejects.toThrow(refusal) : call);
    },
  };

  const story: string[] = [];
  for (let turn = 0; turn < 30; turn++) {
    const step = random.pick([
      "people",
      "people",
      "sales",
      "sales",
      "trip",
      "team",
      "merge",
      "merge",
      "mistake",
    ] as const);
    story.push(step);
    await steps[step]();
    const [facts, groups, teams, periods, placeholders] = await warehouse.database.run(`
      SELECT f.Id, f.At, f.Amount, ${links.map(({ name }) => named(name)).join(", ")}
      FROM fact.Sale AS f ${links.map(({ name }) => joined(name, `f.${name}Key`)).join(" ")};
      SELECT f.Id, ${named("M")}, CAST(b.Weight AS varchar(20)) AS Weight, b.IsPrimary
      FROM fact.Trip AS f JOIN bridge.Party AS b ON b.PartyGroupKey = f.WithKey ${joined("M", "b.PersonKey")};
      SELECT t.Id, ${named("M")} FROM dim.CurrentTeam AS t ${joined("M", "t.CoachKey")};
      SELECT t.Id, b.ValidFrom, b.ValidTo, ${named("M")}, CAST(b.Weight AS varchar(20)) AS Weight, b.IsPrimary
      FROM bridge.Roster AS b JOIN dim.Team AS t ON t.TeamKey = b.TeamKey ${joined("M", "b.PersonKey")};
      SELECT Code FROM dim.Person WHERE IsInferred = 1;`);
    expect(
      {
        facts: sorted(facts.map((row) => [row.Id, row.At, row.Amount, ...links.map(({ name }) => of(row, name))])),
        groups: sorted(groups.map((row) => [row.Id, of(row, "M"), row.Weight, row.IsPrimary])),
        teams: sorted(teams.map((row) => [row.Id, of(row, "M")])),
        periods: sorted(
          periods.map((row) => [row.Id, row.ValidFrom, row.ValidTo, of(row, "M"), row.Weight, row.IsPrimary]),
        ),
        placeholders: placeholders.map(({ Code }) => Code).sort(),
      },
      story.join(", "),
    ).toEqual({
      facts: sorted(sales.table()),
      groups: sorted([...trips].flatMap(([Id, { At, rows }]) => weigh(rows, members, At).map((row) => [Id, ...row]))),
      teams: sorted([...coaches].map(([Id, Member]) => [Id, weigh([{ Member }], members, END_OF_TIME)[0]![0]])),
      periods: sorted(roster.table()),
      placeholders: [...members.inferred].sort(),
    });
  }
});
