// Each feature's first load, and then its nights of a few changes, at one size and at a tenth of it.
import assert from "node:assert/strict";
import {
  bit,
  bridge,
  calendar,
  datetime2,
  decimal,
  dimension,
  fact,
  int,
  junk,
  nvarchar,
  varchar,
  type Table,
} from "../../generator/index.ts";
import type { Database } from "../support/database.ts";
import { count, numbers, race, reportCost, rounds, scaled, withWarehouse, type Side } from "./harness.ts";

interface Feature {
  readonly title: string;
  readonly tables: readonly Table[];
  readonly setUp?: string;
  /** Sends the rows `n` of `from`, as they are in a round. */
  readonly send: (from: string, round: number) => string;
  /** What the first load calls, unless that is LoadAll. */
  readonly first?: string;
  /** The rows that have the values of the last round. */
  readonly changed: (round: number) => string;
}

const changes = 500;
const day = (round: number): string => `'2024-02-${String(round + 1).padStart(2, "0")}'`;
const Day = calendar("Day", { from: "2024-01-01", to: "2024-12-31" });
const Person = dimension("Person", { naturalKey: { Code: varchar(12) }, attributes: { Town: nvarchar(40).scd(2) } });
const code = (number: string): string => `CONCAT('P-', ${number})`;
const member = { naturalKey: { Code: varchar(12) }, attributes: { Town: nvarchar(40), Round: int().scd(2) } };
const current = (round: number): string => `dim.Item WHERE IsCurrent = 1 AND Round = ${round}`;
const sold = (round: number): string => `fact.Sale WHERE Amount = ${round}`;
const sale = {
  grain: ["Id"],
  occurredAt: "At",
  attributes: { Id: int(), At: datetime2(0) },
  measures: { Amount: decimal(12, 2) },
};
const soldAt = "DATEADD(minute, n, CAST('2024-01-01' AS datetime2(0)))";

const saleSource = {
  setUp: `CREATE TABLE dbo.Sale (Id int PRIMARY KEY, At datetime2(0), Buyer varchar(12), Amount decimal(12, 2), Mark int);
    CREATE INDEX IX_Sale ON dbo.Sale (Mark);`,
  send: (from: string, round: number): string =>
    round === 0
      ? `INSERT INTO dbo.Sale SELECT n, ${soldAt}, ${code("n % 700")}, 0, -n FROM ${from};`
      : `UPDATE dbo.Sale SET Amount = ${round}, Mark = ${round} WHERE Id IN (SELECT n FROM ${from});`,
  changed: sold,
};

const Profile = junk("Profile", { attributes: { IsNew: bit(), Channel: nvarchar(20), Band: int() } });
const Item = dimension("Item", member);

const features: Record<string, Feature> = {
  junk: {
    title: "Facts with a junk dimension, and a day from their time",
    tables: [
      Profile,
      Day,
      fact("Sale", { ...sale, references: { Profile: Profile.ref(), Day: Day.ref({ from: "At" }) } }),
    ],
    send: (from, round) => `INSERT INTO stg.Sale (Id, At, Amount, ProfileIsNew, ProfileChannel, ProfileBand)
      SELECT n, ${soldAt}, ${round}, n % 2, CONCAT(N'Channel ', n % 31), (n + ${round}) % 90 FROM ${from};`,
    changed: sold,
  },
  factExtract: {
    title: "Facts from an extract that is compared whole",
    tables: [
      Person,
      fact("Sale", {
        ...sale,
        references: { Buyer: Person.ref() },
        deletes: "absent",
        extracts: { Till: { sql: "SELECT * FROM dbo.Sale" } },
      }),
    ],
    ...saleSource,
  },
  factWatermark: {
    title: "Facts from an extract with a watermark",
    tables: [
      Person,
      fact("Sale", {
        ...sale,
        references: { Buyer: Person.ref() },
        extracts: { Till: { sql: "SELECT * FROM dbo.Sale", watermark: "Mark", watermarkType: int(), lookBack: 0 } },
      }),
    ],
    ...saleSource,
  },
  feed: {
    title: "A change feed with `orderedBy` and `keepWhenNull`",
    tables: [
      dimension("Item", {
        ...member,
        attributes: { ...member.attributes, Town: nvarchar(40).keepWhenNull() },
        changedAt: "At",
        orderedBy: "Position",
        deletes: "flagged",
      }),
    ],
    send: (from, round) => `INSERT INTO stg.Item (Code, Town, Round, At, Position, IsDeleted)
      SELECT ${code("n")}, CASE WHEN n % 3 = ${round % 3} THEN N'Town' END, ${round} + late - 1, ${day(round)}, ${round} * 2 + late, 0
      FROM ${from} CROSS JOIN (VALUES (0), (1)) AS change (late);`,
    changed: current,
  },
  histories: {
    title: 'Members with `resends: "history"`',
    tables: [dimension("Item", { ...member, changedAt: "At", resends: "history" })],
    send: (from, round) => `INSERT INTO stg.Item (Code, Town, Round, At)
      SELECT ${code("n")}, N'Town', Round, At
      FROM ${from} CROSS JOIN (VALUES (-1, '2023-01-01'), (${round}, ${day(round)})) AS change (Round, At);`,
    changed: current,
  },
  held: {
    title: "Members of which a tenth are held",
    tables: [dimension("Item", { ...member, attributes: { ...member.attributes, Town: nvarchar(40).required() } })],
    send: (from, round) => `INSERT INTO stg.Item (Code, Town, Round)
      SELECT ${code("n")}, CASE WHEN ${round} > 0 OR n % 10 > 0 THEN N'Town' END, ${round} FROM ${from};`,
    changed: current,
  },
  lateMembers: {
    title: "Back-dated changes that move facts",
    tables: ((Buyer) => [Buyer, fact("Sale", { ...sale, references: { Buyer: Buyer.ref() } })])(
      dimension("Item", { ...member, changedAt: "At" }),
    ),
    send: (from, round) => `INSERT INTO stg.Item (Code, Town, Round, At)
      SELECT ${code("n")}, N'Town', ${round}, ${day(round)} FROM ${from};
      ${round === 0 ? `INSERT INTO stg.Sale (Id, At, Buyer, Amount) SELECT n, '2024-06-01', ${code("n")}, 1 FROM ${from};` : ""}`,
    changed: (round) => `fact.Sale AS f JOIN dim.Item AS d ON d.ItemKey = f.BuyerKey WHERE d.Round = ${round}`,
  },
  owners: {
    title: "A bridge with history",
    tables: [Item, Person, bridge("Holder", { owner: Item.ref(), member: Person.ref(), changedAt: "At" })],
    send: (from, round) => `INSERT INTO stg.Holder (Owner, Member, At)
      SELECT ${code("n")}, ${code(`(n + ${round}) % 900 + other`)}, ${day(round)}
      FROM ${from} CROSS JOIN (VALUES (0), (1)) AS two (other);`,
    changed: (round) => `(SELECT DISTINCT ItemKey FROM bridge.Holder WHERE ValidFrom = ${day(round)}) AS owners`,
  },
  bushyTree: {
    title: "A hierarchy with history, ten to a parent",
    tables: [dimension("Item", { ...member, parent: { name: "Parent", scd: 2 } })],
    send: (from, round) => `INSERT INTO stg.Item (Code, Town, Round, Parent)
      SELECT ${code("n")}, N'Town', ${round}, CASE WHEN n > 0 THEN ${code("(n - 1) / 10")} END FROM ${from};`,
    changed: current,
  },
  adopted: {
    title: "An adopted dimension with two versions a member",
    tables: [
      dimension("Item", {
        ...member,
        changedAt: "At",
        adopt: { sql: "SELECT * FROM dbo.Old", key: "Sk", validFrom: "Starts", validTo: "Ends" },
      }),
    ],
    setUp: "CREATE TABLE dbo.Old (Sk int, Code varchar(12), Town nvarchar(40), Round int, Starts date, Ends date);",
    first: "EXEC etl.AdoptAll;",
    send: (from, round) =>
      round === 0
        ? `INSERT INTO dbo.Old SELECT n * 2 + v, ${code("n")}, N'Town', -v, Starts, Ends FROM ${from}
            CROSS JOIN (VALUES (1, '2020-01-01', '2021-01-01'), (2, '2021-01-01', NULL)) AS version (v, Starts, Ends);`
        : `INSERT INTO stg.Item (Code, Town, Round, At) SELECT ${code("n")}, N'Town', ${round}, ${day(round)} FROM ${from};`,
    changed: current,
  },
};

/** Gives the time of the first load, and the side that loads each night. */
async function start(database: Database, feature: Feature, size: number): Promise<[number, Side]> {
  const { title, setUp, send, first = "EXEC etl.LoadAll;" } = feature;
  if (setUp) await database.run(setUp);
  await database.run(send(numbers(size), 0));
  const began = performance.now();
  await database.run(first);
  const night = `(SELECT ${size - 1} - n AS n FROM ${numbers(changes)}) AS night`;
  const prepare = (round: number) => database.run(send(night, round));
  return [performance.now() - began, { name: title, database, prepare, run: () => "EXEC etl.LoadAll;" }];
}

async function bench(feature: Feature): Promise<void> {
  const size = scaled(100_000);
  await withWarehouse(feature.tables, (large) =>
    withWarehouse(feature.tables, async (small) => {
      const [firstSmall, smallNights] = await start(small, feature, size / 10);
      const [firstLarge, largeNights] = await start(large, feature, size);
      const [night, smallNight] = await race([largeNights, smallNights]);
      for (const database of [large, small]) assert.equal(await count(database, feature.changed(rounds + 1)), changes);
      const name = `${feature.title}, ${size.toLocaleString("en")}`;
      reportCost(`${name}: the first load; a tenth as many`, firstLarge, firstSmall);
      reportCost(`${name}: ${changes} changes; among a tenth as many`, night, smallNight);
    }),
  );
}

export const featureCases = Object.fromEntries(
  Object.entries(features).map(([name, feature]) => [name, () => bench(feature)]),
);
