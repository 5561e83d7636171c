// Loads, merges, erasures, retractions and undos in any order, beside the reference models.
import { expect, test } from "vitest";
import { bridge, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { Random, seeds } from "../facts/random.ts";
import { month, useWarehouse } from "../facts/support.ts";
import { type MemberRow, weigh } from "../reference/bridge.ts";
import { Members } from "../reference/fact-members.ts";
import { type OwnedSet, ownedRows } from "../reference/owners.ts";
import { END_OF_TIME } from "../reference/rows.ts";
import { search } from "./people.ts";

const text = nvarchar(30);
const Person = dimension("Person", {
  naturalKey: { Code: nvarchar(10) },
  attributes: { Label: text.scd(2), Name: text.personal().scd(6), Email: text.personal() },
  identifiers: { Email: { Email: [] } },
  deletes: "flagged",
  changedAt: "At",
  merges: true,
});
const orUnknown = Person.ref({ onUnknown: "unknown" });
const Party = bridge("Party", { member: orUnknown, weight: "share" });
const warehouse = useWarehouse([
  Person,
  Party,
  dimension("Team", { naturalKey: { Id: int() }, references: { Coach: orUnknown } }),
  bridge("Kin", { owner: Person.ref(), member: orUnknown, weight: "share", changedAt: "At" }),
  fact("Sale", {
    grain: ["Id"],
    occurredAt: "At",
    attributes: { Id: int(), At: datetime2(), ShipTo: text.personal("Buyer"), Card: text.personal("Payer") },
    references: { Buyer: Person.ref(), Payer: Person.ref({ onUnknown: "unknown", match: false }), With: Party.ref() },
    measures: { Amount: int().required() },
  }),
]);

interface Sale {
  readonly Id: number;
  readonly At: string;
  readonly buyer: string;
  readonly payer: string;
  readonly Amount: number | null;
  readonly party: MemberRow[];
}

const codes = ["A", "B", "C", "D", "E", "F", "G", "H"];
/** These have an address from the start, by which sales may name them. */
const regulars = ["A", "B", "C"];
const long = "2023-01-01T00:00:00.000";
/** Every personal value of a key has its word. */
const word = (code: string) => `~${code}~`;
const sorted = (rows) => rows.map((row) => row.join(" | ")).sort();
const named = (role: string) =>
  `${role}.Code AS ${role}Code, ${role}.Label AS ${role}Label, ${role}.ValidFrom AS ${role}From`;
const joined = (role: string, key: string) => `JOIN dim.Person AS ${role} ON ${role}.PersonKey = ${key}`;
const of = (row, role: string) =>
  row[`${role}Code`] ? `${row[`${role}Code`]} from ${row[`${role}From`]}` : row[`${role}Label`];

test.each(seeds(2))("repairs of every kind agree with the reference models through history %i", async (seed) => {
  const random = new Random(seed);
  const run = (sql: string) => warehouse.database.run(sql);
  const members = new Members();
  const sent = { Sale: [] as Sale[][], Kin: [] as OwnedSet[][], Team: [] as { Id: number; Coach: string }[][] };
  /** The runs that can be undone, each with what undoes it in the reference. */
  let undoable: { table: string; id: unknown; undo: () => void }[] = [];
  /** Whose values the rows of a key have. They go with a renumbering. */
  const origins = new Map(codes.map((code) => [code, code]));
  const story: string[] = [];

  const code = () => random.pick(codes);
  const time = () => month(1 + random.below(6), random.pick([1, 15]));
  const group = () =>
    [...new Set(random.list(1 + random.below(3), code))].map((Member) => ({ Member, Share: 1 + random.below(3) }));
  const unique = <T>(rows: T[], keyOf: (row: T) => unknown) => [...new Map(rows.map((r) => [keyOf(r), r])).values()];
  const person = (Code: string, At: string, Label: string) => {
    const origin = origins.get(members.writtenBy(Code))!;
    const Email = regulars.includes(origin) ? `${word(origin)}@mail` : null;
    return { Code, At, Label, Name: word(origin) + Label, Email, IsDeleted: !Email && random.chance(15) };
  };
  const call = async (table: string, sql: string, undo: () => void) => {
    const [[{ id }]] = await run(`${sql} SELECT MAX(LoadRunId) AS id FROM etl.LoadRun;`);
    undoable.push({ table, id, undo });
  };
  const load = async <T>(table: keyof typeof sent, loads: T[][], batch: T[]) => {
    story.push(JSON.stringify(batch));
    loads.push(batch);
    await call(table, `EXEC etl.Load${table};`, () => void loads.pop());
  };

  const steps = {
    async people() {
      const rows = random.list(1 + random.below(4), () =>
        person(code(), month(1 + random.below(6)), random.pick(["x", "y"])),
      );
      const batch = unique(rows, ({ Code, At }) => Code + At);
      await warehouse.stage("Person", batch);
      if (random.chance(5)) await steps.erase();
      story.push(JSON.stringify(batch.map(({ Code, At, Label, IsDeleted }) => [Code, At, IsDeleted ? null : Label])));
      await call("Person", "EXEC etl.LoadPerson;", members.remember());
      members.deliver(batch.map(({ Code, At, Label, IsDeleted }) => [Code, At, IsDeleted ? null : Label]));
    },
    async sales() {
      const make = () => ({ Id: random.below(8), At: time(), buyer: code(), payer: code(), party: group() });
      const batch = unique(random.list(1 + random.below(3), make), ({ Id }) => Id).map((sale) =>
        // One without an amount is held for good.
        random.chance(15) ? { ...sale, Id: 100 + sale.Id, Amount: null } : { ...sale, Amount: random.below(100) },
      );
      const staged = batch.map(({ Id, At, Amount, buyer, payer }) => ({
        ...{ Id, At, Amount, Payer: payer, ShipTo: `${word(buyer)} Street`, Card: `${word(payer)} card` },
        ...(regulars.includes(buyer) && random.chance(60) ? { BuyerEmail: `${word(buyer)}@mail` } : { Buyer: buyer }),
      }));
      const With = batch.flatMap(({ Id, party }) => party.map((row) => ({ Id, ...row })));
      await warehouse.stage("Sale", staged, { With });
      if (random.chance(5)) await steps.erase();
      await load("Sale", sent.Sale, batch);
    },
    async kin() {
      const set = { Owner: code(), At: time(), rows: group() };
      await warehouse.stage(
        "Kin",
        set.rows.map((row) => ({ Owner: set.Owner, At: set.At, ...row })),
      );
      await load("Kin", sent.Kin, [set]);
    },
    async team() {
      const batch = [{ Id: random.below(3), Coach: code() }];
      await warehouse.stage("Team", batch);
      await load("Team", sent.Team, batch);
    },
    async merge() {
      const [from, into] = [code(), code()];
      const [wasMerged, origin] = [members.survivor(from) !== from, origins.get(from)!];
      const refusal = members.merge(from, into);
      story.push(`${from} into ${into}`);
      const merging = run(`EXEC etl.MergePerson N'${from}', N'${into}';`);
      await (refusal ? expect(merging).rejects.toThrow(refusal) : merging);
      if (refusal || wasMerged) return;
      origins.set(members.writtenBy(from), origin);
      undoable = undoable.filter(({ table }) => table !== "Person");
    },
    async erase() {
      const key = random.pick(codes.filter((each) => members.isReal(each) || members.inferred.has(each)));
      story.push(`erase ${key}`);
      members.erase(key);
      await run(`EXEC etl.ErasePerson N'${key}';`);
    },
    async retract() {
      const [key, at] = random.pick(members.logged().filter(([, at]) => at !== long)) ?? [];
      if (!key || !at) return;
      story.push(`${key} at ${at}`);
      await call("Person", `EXEC etl.RetractPerson N'${key}', '${at}';`, members.remember());
      members.retract(key, at);
    },
    async undo() {
      const table = random.pick(undoable)?.table;
      const last = undoable.findLast((each) => each.table === table);
      if (!last) return;
      story.push(`${table} run ${last.id}`);
      undoable = undoable.filter((each) => each !== last);
      await run(`EXEC etl.UndoLoad ${last.id};`);
      last.undo();
    },
  };

  await warehouse.load(
    "Person",
    regulars.map((key) => person(key, long, "x")),
  );
  members.deliver(regulars.map((key) => [key, long, "x"]));
  const choices = "people people people sales sales sales kin kin team merge merge erase retract undo undo undo".split(
    " ",
  );
  for (let turn = 0; turn < 30; turn++) {
    const step = random.pick(choices);
    story.push(`\n${step}`);
    await steps[step]();
    const [people, facts, groups, teams, periods] = await run(`
      SELECT ${named("M")}, M.Name, M.IsInferred, M.IsDeleted FROM dim.Person AS M WHERE PersonKey > 0;
      SELECT f.Id, f.Amount, f.ShipTo, f.Card, ${named("B")}, ${named("P")}
      FROM fact.Sale AS f ${joined("B", "f.BuyerKey")} ${joined("P", "f.PayerKey")};
      SELECT f.Id, ${named("M")}, CAST(b.Weight AS varchar(20)) AS Weight, b.IsPrimary
      FROM fact.Sale AS f JOIN bridge.Party AS b ON b.PartyGroupKey = f.WithKey ${joined("M", "b.PersonKey")};
      SELECT t.Id, ${named("M")} FROM dim.CurrentTeam AS t ${joined("M", "t.CoachKey")};
      SELECT ${named("O")}, b.ValidFrom, b.ValidTo, ${named("M")}, CAST(b.Weight AS varchar(20)) AS Weight, b.IsPrimary
      FROM bridge.Kin AS b ${joined("O", "b.OwnerPersonKey")} ${joined("M", "b.PersonKey")};`);
    // A placeholder that nothing needs may stay. Those that are needed show in the facts.
    members.inferred.clear();
    for (const { MCode, IsInferred } of people) if (IsInferred) members.inferred.add(String(MCode));

    const sales = unique(sent.Sale.flat(), ({ Id }) => Id).filter(({ Amount }) => Amount !== null);
    const at = (key: string, when: string) => `${members.survivor(key)} from ${members.startAt(key, when)}`;
    const shown = (key: string, suffix: string) => (members.isErased(key) ? null : word(key) + suffix);
    const real = people.filter(({ IsInferred }) => !IsInferred);
    expect(
      {
        versions: sorted(real.map((row) => [of(row, "M"), row.IsDeleted ? null : row.MLabel])),
        unnamed: real.filter((row) => !row.IsDeleted && row.Name === null).map((row) => of(row, "M")),
        facts: sorted(facts.map((row) => [row.Id, row.Amount, row.ShipTo, row.Card, of(row, "B"), of(row, "P")])),
        groups: sorted(groups.map((row) => [row.Id, of(row, "M"), row.Weight, row.IsPrimary])),
        teams: sorted(teams.map((row) => [row.Id, of(row, "M")])),
        periods: sorted(periods.map((r) => [of(r, "O"), r.ValidFrom, r.ValidTo, of(r, "M"), r.Weight, r.IsPrimary])),
        leaks: await search(warehouse, ...codes.filter((key) => members.isErased(key)).map(word)),
      },
      story.join(" "),
    ).toEqual({
      versions: sorted(members.versions().map(([key, from, label]) => [`${key} from ${from}`, label])),
      unnamed: real.filter((row) => !row.IsDeleted && members.isErased(String(row.MCode))).map((row) => of(row, "M")),
      facts: sorted(
        sales.map(({ Id, At, Amount, buyer, payer }) => [
          ...[Id, Amount, shown(buyer, " Street"), shown(payer, " card")],
          ...[at(buyer, At), members.isReal(payer) ? at(payer, At) : "Unknown"],
        ]),
      ),
      groups: sorted(sales.flatMap(({ Id, At, party }) => weigh(party, members, At).map((row) => [Id, ...row]))),
      teams: sorted(
        unique(sent.Team.flat(), ({ Id }) => Id).map(({ Id, Coach }) => [
          Id,
          members.isReal(Coach) ? at(Coach, END_OF_TIME) : "Unknown",
        ]),
      ),
      periods: sorted(ownedRows(sent.Kin.flat(), members)),
      leaks: [],
    });
  }
  await run("EXEC etl.RunQualityChecks;");
});
