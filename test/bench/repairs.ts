// One erasure and one merge, in a warehouse and in one of ten times its size. Each person has the same rows in both.
import assert from "node:assert/strict";
import { bridge, date, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import type { Database } from "../support/database.ts";
import { count, fill, numbers, race, reportCost, rounds, scaled, withWarehouse } from "./harness.ts";

const SALES = 5;

function tablesOf(hasHistory: boolean) {
  const Customer = dimension("Customer", {
    naturalKey: { Id: int() },
    attributes: { Name: nvarchar(50).personal(), Email: nvarchar(50).personal(), Class: int().scd(hasHistory ? 2 : 1) },
    identifiers: { Email: { Email: [] } },
    changedAt: "ChangedAt",
    merges: true,
  });
  const Party = bridge("Party", { member: Customer.ref() });
  return [
    Customer,
    Party,
    dimension("Account", { naturalKey: { Id: int() }, references: { Holder: Customer.ref() } }),
    bridge("Kin", { owner: Customer.ref(), member: Customer.ref(), changedAt: "ChangedAt" }),
    fact("Sale", {
      grain: ["Id"],
      occurredAt: "Day",
      attributes: { Id: int(), Day: date(), ShipTo: nvarchar(50).personal("Buyer") },
      references: { Buyer: Customer.ref(), With: Party.ref() },
    }),
  ];
}

/** Each person has an account, a relative and five sales, of which one has a companion and names its buyer by address. */
async function populate(database: Database, people: number): Promise<void> {
  const [each, id] = [`FROM ${numbers(people)}`, `n % ${people}`];
  const email = `CONCAT(N'c', ${id}, N'@example.com')`;
  await fill(
    database,
    "stg.Customer",
    "Id, Name, Email, Class, ChangedAt",
    `SELECT n, N'Name', ${email}, 0, '2024-01-01' ${each}`,
  );
  await fill(database, "stg.Account", "Id, Holder", `SELECT n, n ${each}`);
  await fill(database, "stg.Kin", "Owner, Member, ChangedAt", `SELECT n, (n + 500) % ${people}, '2024-01-01' ${each}`);
  await fill(database, "stg.SaleWith", "Id, Member", `SELECT n, (n + 100) % ${people} ${each}`);
  await fill(
    database,
    "stg.Sale",
    "Id, Day, ShipTo, Buyer, BuyerEmail",
    `SELECT n, '2024-02-01', N'Street', CASE WHEN n >= ${people} THEN ${id} END, CASE WHEN n < ${people} THEN ${email} END
     FROM ${numbers(people * SALES)}`,
  );
  await database.run("EXEC etl.LoadAll;");
}

async function benchRepairs(hasHistory: boolean): Promise<void> {
  const people = scaled(200_000);
  const kind = `${hasHistory ? "versioned" : "overwritten"} members, with ${SALES} facts each; a tenth as many`;
  await withWarehouse(tablesOf(hasHistory), (larger) =>
    withWarehouse(tablesOf(hasHistory), async (smaller) => {
      await populate(larger, people);
      await populate(smaller, people / 10);
      const time = async (name: string, run: (round: number) => string, changed: string): Promise<void> => {
        const [large, small] = await race(
          [larger, smaller].map((database) => ({ name, database, prepare: async () => {}, run })),
        );
        for (const database of [larger, smaller]) assert.equal(await count(database, changed), SALES * (rounds + 1));
        reportCost(`${name} among ${people.toLocaleString("en")} ${kind}`, large, small, 1.5);
      };
      await time(
        "A merge",
        (round) => `EXEC etl.MergeCustomer ${40 + round}, ${70 + round};`,
        `fact.Sale AS f JOIN dim.Customer AS d ON d.CustomerKey = f.BuyerKey WHERE d.Id BETWEEN 71 AND 99 AND f.Id % 100 < 70`,
      );
      await time("An erasure", (round) => `EXEC etl.EraseCustomer ${round};`, "fact.Sale WHERE ShipTo IS NULL");
    }),
  );
}

export const repairCases = {
  repairs: () => benchRepairs(true),
  flatRepairs: () => benchRepairs(false),
};
