import assert from "node:assert/strict";
import { calendar, date, datetime2, decimal, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import type { Database } from "../support/database.ts";
import {
  assertSameRows,
  count,
  fill,
  numbers,
  race,
  reportCost,
  reportSpeed,
  rounds,
  scaled,
  withWarehouse,
  type Side,
} from "./harness.ts";

const sizes = { Customer: 100_000, Product: 10_000, Store: 500, Promotion: 50 };

function star(lean = false) {
  const versioned = (name: string) =>
    dimension(name, { naturalKey: { Id: int() }, changedAt: "ChangedAt", attributes: { Class: int().scd(2) } });
  const plain = (name: string) => dimension(name, { naturalKey: { Id: int() }, attributes: { Class: int() } });
  const Day = calendar("Date", { from: "2024-01-01", to: "2024-12-31" });
  const [Customer, Product, Store, Promotion] = [
    versioned("Customer"),
    versioned("Product"),
    plain("Store"),
    plain("Promotion"),
  ];
  const Sale = fact("Sale", {
    lean,
    grain: ["SaleId"],
    occurredAt: "SoldAt",
    attributes: { SaleId: int(), SoldAt: datetime2(0) },
    references: {
      Day: Day.ref(),
      Customer: Customer.ref(),
      Product: Product.ref(),
      Store: Store.ref(),
      Promotion: Promotion.ref(),
    },
    measures: { Quantity: int(), Amount: decimal(19, 4) },
  });
  return [Day, Customer, Product, Store, Promotion, Sale];
}

/** Two versions of each customer and product, and one of each store and promotion. */
async function loadDimensions(database: Database): Promise<void> {
  for (const [name, size] of Object.entries(sizes)) {
    const isVersioned = name === "Customer" || name === "Product";
    const select = isVersioned
      ? `SELECT n / 2, n % 2, DATEADD(day, (n % 2) * (1 + n % 300), CAST('2024-01-01' AS datetime2)) FROM ${numbers(size * 2)}`
      : `SELECT n, 0 FROM ${numbers(size)}`;
    await fill(database, `stg.${name}`, `Id, Class${isVersioned ? ", ChangedAt" : ""}`, select);
    await database.run(`EXEC etl.Load${name};`);
  }
}

function stageSales(database: Database, first: number, rows: number): Promise<void> {
  const day = "DATEADD(day, n % 365, CAST('2024-01-01' AS date))";
  const keys = Object.values(sizes).map((size) => `(n * 13) % ${size}`);
  return fill(
    database,
    "stg.Sale",
    "SaleId, SoldAt, Day, Customer, Product, Store, Promotion, Quantity, Amount",
    `SELECT ${first} + n, ${day}, ${day}, ${keys.join(", ")}, n % 9, n % 1000 FROM ${numbers(rows)}`,
  );
}

const factColumns = "DayKey, CustomerKey, ProductKey, StoreKey, PromotionKey, SaleId, SoldAt, Quantity, Amount";

/** The floor: the same joins into the same table, and nothing else. */
const joined = `SELECT d.DateKey, c.CustomerKey, p.ProductKey, t.StoreKey, o.PromotionKey, s.SaleId, s.SoldAt, s.Quantity, s.Amount, -1 AS AuditKey
FROM stg.Sale AS s
LEFT JOIN dim.Date AS d ON d.Date = s.Day
LEFT JOIN dim.Customer AS c ON c.Id = s.Customer AND c.ValidFrom <= s.SoldAt AND s.SoldAt < c.ValidTo
LEFT JOIN dim.Product AS p ON p.Id = s.Product AND p.ValidFrom <= s.SoldAt AND s.SoldAt < p.ValidTo
LEFT JOIN dim.Store AS t ON t.Id = s.Store
LEFT JOIN dim.Promotion AS o ON o.Id = s.Promotion`;

const misplaced =
  "fact.Sale AS f JOIN dim.Customer AS c ON c.CustomerKey = f.CustomerKey WHERE f.SoldAt < c.ValidFrom OR f.SoldAt >= c.ValidTo";

async function withSales<T>(rows: number, work: (database: Database) => Promise<T>): Promise<T> {
  return withWarehouse(star(), async (database) => {
    await loadDimensions(database);
    await stageSales(database, 0, rows);
    await database.run("EXEC etl.LoadSale;");
    return work(database);
  });
}

function matchingModel() {
  const Person = dimension("Person", {
    naturalKey: { Id: int() },
    attributes: {
      Account: nvarchar(20),
      Card: nvarchar(20),
      Phone: nvarchar(20),
      LastName: nvarchar(40),
      Born: date(),
    },
    identifiers: {
      Account: { Account: [{ strip: "-" }] },
      Card: { Card: [{ dropLast: 1 }] },
      Phone: { Phone: [{ strip: " " }] },
      Person: { LastName: [], Born: [] },
    },
  });
  return [
    Person,
    fact("Visit", { attributes: { VisitId: int() }, references: { Person: Person.ref({ onUnknown: "unknown" }) } }),
  ];
}

/** One lookup pass and one work table for each identifier, each over the rows that the passes before it left. Unlike our load, it remembers nothing, so it can never match a fact again. */
function matchByPasses(): string {
  // As in our load, a binary collation finds the character fastest.
  const strip = (column: string, character: string): string =>
    `REPLACE(${column} COLLATE Latin1_General_100_BIN2, N'${character}', N'') COLLATE DATABASE_DEFAULT`;
  const identifiers = [
    [[strip("Account", "-")], [strip("v.PersonAccount", "-")]],
    [["LEFT(Card, LEN(Card) - 1)"], ["LEFT(v.PersonCard, LEN(v.PersonCard) - 1)"]],
    [[strip("Phone", " ")], [strip("v.PersonPhone", " ")]],
    [
      ["LastName", "Born"],
      ["v.PersonLastName", "v.PersonBorn"],
    ],
  ];
  const columns = ["VisitId", "PersonAccount", "PersonCard", "PersonPhone", "PersonLastName", "PersonBorn"];
  const passes = identifiers.map(([ofMember, ofFact], pass) => {
    const text = "nvarchar(400) COLLATE DATABASE_DEFAULT NULL";
    return `CREATE TABLE #Pass${pass} (PersonKey int NULL, VisitId int NULL, PersonAccount ${text}, PersonCard ${text}, PersonPhone ${text}, PersonLastName ${text}, PersonBorn date NULL);
INSERT INTO #Pass${pass} SELECT p.PersonKey, ${columns.map((name) => `v.${name}`).join(", ")}
FROM ${pass === 0 ? "stg.Visit" : `#Pass${pass - 1}`} AS v
LEFT JOIN (SELECT MIN(PersonKey) AS PersonKey, ${ofMember.map((value, part) => `${value} AS v${part}`).join(", ")} FROM dim.Person WHERE PersonKey > 0 GROUP BY ${ofMember.join(", ")} HAVING COUNT(*) = 1) AS p
  ON ${ofFact.map((value, part) => `p.v${part} = ${value}`).join(" AND ")}${pass === 0 ? "" : " WHERE v.PersonKey IS NULL"};`;
  });
  const found = identifiers.map(
    (_, pass) =>
      `SELECT COALESCE(PersonKey, 0), VisitId, -1 FROM #Pass${pass}${pass < 3 ? " WHERE PersonKey IS NOT NULL" : ""}`,
  );
  return `CREATE PROCEDURE dbo.MatchByPasses AS BEGIN SET NOCOUNT ON; ${passes.join("\n")} INSERT INTO fact.Visit (PersonKey, VisitId, AuditKey) ${found.join(" UNION ALL ")}; END;`;
}

export const factCases = {
  async facts() {
    const rows = scaled(1_000_000);
    await withWarehouse(star(), (usual) =>
      withWarehouse(star(true), async (lean) => {
        const side = (database: Database, name: string, sql: string): Side => ({
          name,
          database,
          prepare: async () => {
            await database.run("TRUNCATE TABLE fact.Sale;");
            await stageSales(database, 0, rows);
          },
          run: () => sql,
        });
        for (const database of [usual, lean]) await loadDimensions(database);
        const [floor, ours, oursLean] = await race(
          [
            side(usual, "floor", `INSERT INTO fact.Sale (${factColumns}, AuditKey) ${joined};`),
            side(usual, "ours", "EXEC etl.LoadSale;"),
            side(lean, "lean", "EXEC etl.LoadSale;"),
          ],
          Math.min(rounds, 3),
        );
        for (const database of [usual, lean]) {
          await stageSales(database, 0, rows);
          await assertSameRows(database, `SELECT ${factColumns}, -1 AS AuditKey FROM fact.Sale`, joined, rows);
        }
        const name = `${rows.toLocaleString("en")} facts, five references, two with history`;
        reportCost(`${name}; bare INSERT`, ours, floor, 1.2);
        reportSpeed(`${name}, lean; the same load without lean`, oursLean, ours, 3);
      }),
    );
  },

  async largerTable() {
    const [rows, batch] = [scaled(1_000_000), 10_000];
    await withSales(rows, (larger) =>
      withSales(rows / 10, async (smaller) => {
        const more = (database: Database): Side => ({
          name: "facts",
          database,
          prepare: (round) => stageSales(database, rows + round * batch, batch),
          run: () => "EXEC etl.LoadSale;",
        });
        const late = (database: Database): Side => ({
          name: "late",
          database,
          prepare: (round) =>
            fill(database, "stg.Customer", "Id, Class, ChangedAt", `SELECT ${round * 13}, 7, '2024-01-01T12:00:00'`),
          run: () => "EXEC etl.LoadCustomer;",
        });
        const [intoLarger, intoSmaller, lateInLarger, lateInSmaller] = await race([
          more(larger),
          more(smaller),
          late(larger),
          late(smaller),
        ]);
        for (const [database, size] of [
          [larger, rows],
          [smaller, rows / 10],
        ] as const) {
          assert.equal(await count(database, "fact.Sale"), size + batch * (rounds + 1));
          assert.equal(await count(database, misplaced), 0);
          assert.equal(
            await count(database, "etl.LoadRun WHERE TableName = 'Customer' AND FactsRekeyed > 0"),
            rounds + 1,
          );
        }
        reportCost(
          `10,000 facts into ${rows.toLocaleString("en")}; into a tenth as many`,
          intoLarger,
          intoSmaller,
          1.5,
        );
        reportCost(
          `One late change under ${rows.toLocaleString("en")} facts; under a tenth as many`,
          lateInLarger,
          lateInSmaller,
          1.5,
        );
      }),
    );
  },

  async matching() {
    const [rows, people] = [scaled(200_000), scaled(500_000)];
    await withWarehouse(matchingModel(), async (database) => {
      const born = "DATEADD(day, n % 20000, CAST('1950-01-01' AS date))";
      await fill(
        database,
        "stg.Person",
        "Id, Account, Card, Phone, LastName, Born",
        `SELECT n, CONCAT(N'A-', n), CONCAT(N'C', n, n % 10), CONCAT(N'555 ', n), CONCAT(N'Name', n / 20000), ${born} FROM ${numbers(people)}`,
      );
      await database.run(`EXEC etl.LoadPerson;\nGO\n${matchByPasses()}`);
      // A quarter of the rows is found by each identifier, and has a wrong value for those before it.
      const given = (pass: number, right: string): string =>
        `CASE WHEN n % 4 <= ${pass} THEN ${right} ELSE CONCAT(N'X', n) END`;
      const values = [
        given(0, "CONCAT(N'-A', n)"),
        given(1, "CONCAT(N'C', n, N'0')"),
        given(2, "CONCAT(N'5 55', n)"),
        "CONCAT(N'Name', n / 20000)",
        born,
      ];
      const prepare = async (): Promise<void> => {
        for (const table of ["fact.Visit", "etl.VisitPersonUnmatched", "etl.VisitPersonIdentifier"])
          await database.run(`TRUNCATE TABLE ${table};`);
        await fill(
          database,
          "stg.Visit",
          "VisitId, PersonAccount, PersonCard, PersonPhone, PersonLastName, PersonBorn",
          `SELECT n, ${values.join(", ")} FROM ${numbers(rows)}`,
        );
      };
      const sides: Side[] = ["EXEC etl.LoadVisit;", "EXEC dbo.MatchByPasses;"].map((call) => ({
        name: call,
        database,
        prepare,
        run: () => call,
      }));
      const [ours, passes] = await race(sides, Math.min(rounds, 3));
      for (const { run } of sides) {
        await prepare();
        await database.run(run(0));
        await assertSameRows(
          database,
          "SELECT v.VisitId, p.Id FROM fact.Visit AS v JOIN dim.Person AS p ON p.PersonKey = v.PersonKey",
          `SELECT n, n AS m FROM ${numbers(rows)}`,
          rows,
        );
      }
      reportSpeed(
        `Matching ${rows.toLocaleString("en")} rows on four identifiers, ${people.toLocaleString("en")} members; one pass for each`,
        ours,
        passes,
        2,
      );
    });
  },
};
