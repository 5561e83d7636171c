// An undo's time must follow the run that it undoes, and not the size of the tables.
import { date, decimal, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import type { Database } from "../support/database.ts";
import { grow } from "./growth.ts";
import { fill, numbers, scaled } from "./harness.ts";

const Customer = dimension("Customer", {
  naturalKey: { Id: int() },
  changedAt: "ChangedAt",
  attributes: { Name: nvarchar(50), Class: int().scd(2) },
});
const Sale = fact("Sale", {
  grain: ["SaleId"],
  occurredAt: "Day",
  attributes: { SaleId: int(), Day: date() },
  references: { Buyer: Customer.ref(), Payer: Customer.ref({ at: "current" }) },
  measures: { Amount: decimal(19, 4) },
});

/** The rows of a wrong run that change a row. Half as many are new. */
const BATCH = 200;

async function loadCustomers(database: Database, select: string, execution: string): Promise<void> {
  await fill(database, "stg.Customer", "Id, Name, Class, ChangedAt", select);
  await database.run(`EXEC etl.LoadCustomer @ExecutionId = N'${execution}';`);
}

async function loadSales(database: Database, select: string, execution: string): Promise<void> {
  await fill(database, "stg.Sale", "SaleId, Day, Buyer, Payer, Amount", select);
  await database.run(`EXEC etl.LoadSale @ExecutionId = N'${execution}';`);
}

const common = {
  rows: scaled(500_000),
  tables: [Customer, Sale],
  /** Each customer has two sales. */
  async setUp(database: Database, rows: number) {
    await loadCustomers(database, `SELECT n, N'Name', 0, '2024-01-01' FROM ${numbers(rows)}`, "good");
    await loadSales(database, `SELECT n, '2024-06-01', n / 2, n / 2, 1 FROM ${numbers(rows * 2)}`, "good");
  },
  call: "EXEC etl.UndoLoad @ExecutionId = N'wrong';",
  target: 1.5,
};

/** The batch's keys: those from 0 on, which are loaded, and some below 0, which are not. */
const batch = `(SELECT n - ${BATCH / 2} AS n FROM ${numbers(BATCH * 1.5)}) AS batch`;

export const undoGrowthCases = {
  undoMembers: () =>
    grow({
      ...common,
      name: "Undoing 300 changes of members with facts, by the dimension's members",
      prepare: (database) => loadCustomers(database, `SELECT n, N'Wrong', 1, '2024-03-01' FROM ${batch}`, "wrong"),
      check: (rows) => [
        "fact.Sale AS f JOIN dim.Customer AS d ON d.CustomerKey = f.BuyerKey WHERE d.Name = N'Name' AND d.Class = 0",
        rows * 2,
      ],
    }),

  undoFacts: () =>
    grow({
      ...common,
      name: "Undoing 300 facts, by the members of a table with two for each",
      prepare: (database) => loadSales(database, `SELECT n, '2024-06-02', n, n, 2 FROM ${batch}`, "wrong"),
      check: (rows) => ["fact.Sale WHERE Amount = 1", rows * 2],
    }),
};
