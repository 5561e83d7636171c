import assert from "node:assert/strict";
import { bridge, date, decimal, dimension, fact, int, nvarchar, type Table } from "../../generator/index.ts";
import type { Database } from "../support/database.ts";
import { count, fill, numbers, race, reportCost, rounds, scaled, withWarehouse, type Side } from "./harness.ts";

interface Growth {
  readonly name: string;
  readonly rows: number;
  readonly tables: readonly Table[];
  readonly setUp?: (database: Database, rows: number) => Promise<void>;
  readonly prepare: (database: Database, rows: number, round: number) => Promise<void>;
  readonly call: string;
  /** What to count after the last round, and how many there must be. */
  readonly check: (rows: number, batches: number) => [string, number];
  readonly target?: number;
}

/** Times a load at one size and at ten times that size, each in a warehouse of its own. */
export async function grow({ name, rows, tables, setUp, prepare, call, check, target = 12 }: Growth): Promise<void> {
  const turns = Math.min(rounds, 3);
  await withWarehouse(tables, (larger) =>
    withWarehouse(tables, async (smaller) => {
      const pairs = [
        [larger, rows],
        [smaller, rows / 10],
      ] as const;
      for (const [database, size] of pairs) await setUp?.(database, size);
      const [large, small] = await race(
        pairs.map(([database, size]): Side => ({
          name,
          database,
          prepare: (round) => prepare(database, size, round),
          run: () => call,
        })),
        turns,
      );
      for (const [database, size] of pairs) {
        const [from, expected] = check(size, turns + 1);
        assert.equal(await count(database, from), expected, from);
      }
      reportCost(`${name}, ${rows.toLocaleString("en")}; a tenth as many`, large, small, target);
    }),
  );
}

const Customer = dimension("Customer", {
  naturalKey: { Id: int() },
  changedAt: "ChangedAt",
  attributes: { Name: nvarchar(50), Class: int().scd(2) },
});
const stageCustomers = (database: Database, select: string): Promise<void> =>
  fill(database, "stg.Customer", "Id, Name, Class, ChangedAt", select);

async function loadCustomers(database: Database, select: string): Promise<void> {
  await stageCustomers(database, select);
  await database.run("EXEC etl.LoadCustomer;");
}

const Team = bridge("Team", { member: Customer.ref(), weight: "share" });
const Deal = fact("Deal", {
  grain: ["DealId"],
  occurredAt: "Day",
  attributes: { DealId: int(), Day: date() },
  references: { Team: Team.ref() },
  measures: { Amount: decimal(19, 4) },
});

const Screened = fact("Reading", {
  attributes: { Code: nvarchar(12), Unit: nvarchar(5) },
  measures: { Amount: decimal(19, 4) },
  screens: {
    Known: { check: "allowed", column: "Unit", values: ["kg", "t"], response: "fix", fix: "kg" },
    Positive: { check: "range", column: "Amount", min: 1, response: "hold" },
    Format: { check: "format", column: "Code", formats: { Short: { mask: "CNNN" } }, response: "tag" },
    Usual: { check: "outlier", column: "Amount", response: "tag" },
  },
});

const Typed = fact("Reading", {
  staging: "text",
  attributes: { Code: nvarchar(12), Day: date() },
  measures: { Quantity: int(), Amount: decimal(19, 4) },
});

export const growthCases = {
  firstLoad: () =>
    grow({
      name: "First load of a source-timed dimension",
      rows: scaled(200_000),
      tables: [Customer],
      async prepare(database, rows) {
        await database.run("TRUNCATE TABLE etl.CustomerChangeLog; DELETE FROM dim.Customer WHERE CustomerKey > 0;");
        await stageCustomers(database, `SELECT n, CONCAT(N'Customer ', n), 0, '2024-01-01' FROM ${numbers(rows)}`);
      },
      call: "EXEC etl.LoadCustomer;",
      check: (rows) => ["dim.Customer WHERE CustomerKey > 0", rows],
    }),

  backDated: () =>
    grow({
      name: "Back-dated changes",
      rows: scaled(100_000),
      tables: [Customer],
      setUp: (database, rows) =>
        loadCustomers(
          database,
          `SELECT n / 2, N'Name', n % 2, DATEADD(day, 100 * (n % 2), CAST('2024-01-01' AS datetime2)) FROM ${numbers(rows * 2)}`,
        ),
      prepare: (database, rows, round) =>
        stageCustomers(
          database,
          `SELECT n, N'Name', ${round + 1}, DATEADD(day, ${50 - round}, CAST('2024-01-01' AS datetime2)) FROM ${numbers(rows)}`,
        ),
      call: "EXEC etl.LoadCustomer;",
      check: (rows, batches) => ["dim.Customer WHERE CustomerKey > 0", rows * (2 + batches)],
    }),

  deepHistory: () =>
    grow({
      name: "One late change to each of 100 members, by their versions",
      rows: 1000,
      tables: [Customer],
      setUp: (database, versions) =>
        loadCustomers(
          database,
          `SELECT n % 100, N'Name', n / 100, DATEADD(day, n / 100, CAST('2020-01-01' AS datetime2)) FROM ${numbers(versions * 100)}`,
        ),
      prepare: (database, _, round) =>
        stageCustomers(
          database,
          `SELECT n, N'Name', -1, DATEADD(hour, ${round * 24 + 12}, CAST('2020-01-01' AS datetime2)) FROM ${numbers(100)}`,
        ),
      call: "EXEC etl.LoadCustomer;",
      check: (versions, batches) => ["dim.Customer WHERE CustomerKey > 0", 100 * (versions + batches)],
    }),

  bridges: () =>
    grow({
      name: "Facts with three bridge members each",
      rows: scaled(50_000),
      tables: [Customer, Team, Deal],
      setUp: (database) => loadCustomers(database, `SELECT n, N'Name', 0, '2024-01-01' FROM ${numbers(5000)}`),
      async prepare(database, rows, round) {
        await fill(
          database,
          "stg.Deal",
          "DealId, Day, Amount",
          `SELECT ${round * rows} + n, '2024-02-01', n FROM ${numbers(rows)}`,
        );
        await fill(
          database,
          "stg.DealTeam",
          "DealId, Member, Share",
          `SELECT ${round * rows} + n / 3, n % 5000, 1 + (n / 5000 + ${round}) % 7 FROM ${numbers(rows * 3)}`,
        );
      },
      call: "EXEC etl.LoadDeal;",
      check: (rows, batches) => ["fact.DealTeamAllocated", rows * 3 * batches],
    }),

  screens: () =>
    grow({
      name: "Facts through four screens",
      rows: scaled(200_000),
      tables: [Screened],
      prepare: (database, rows) =>
        fill(
          database,
          "stg.Reading",
          "Code, Unit, Amount",
          `SELECT CONCAT(N'A', 90 + n % 900), CASE WHEN n % 50 = 1 THEN N'lb' ELSE N'kg' END, n % 100 FROM ${numbers(rows)}`,
        ),
      call: "EXEC etl.LoadReading;",
      check: (rows, batches) => ["fact.Reading WHERE Unit = N'kg'", rows * 0.99 * batches],
    }),

  textStaging: () =>
    grow({
      name: "Facts staged as text",
      rows: scaled(20_000),
      tables: [Typed],
      prepare: (database, rows) =>
        fill(
          database,
          "stg.Reading",
          "Code, Day, Quantity, Amount",
          `SELECT CONCAT(N' A', n), CONCAT(N'2024-01-', 10 + n % 20), CASE WHEN n % 100 = 0 THEN N'1,5' ELSE CONCAT(N'+', n) END, CONCAT(n, N'.25') FROM ${numbers(rows)}`,
        ),
      call: "EXEC etl.LoadReading;",
      check: (rows, batches) => ["fact.Reading", rows * 0.99 * batches],
    }),
};
