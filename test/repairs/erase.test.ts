import { expect, test } from "vitest";
import { month, useWarehouse } from "../facts/support.ts";
import { contentsOf } from "../loads/sabotage.ts";
import { expectAtomic } from "./atomic.ts";
import { customer, people, search } from "./people.ts";

const options = { name: "Test", tables: people };
const warehouse = useWarehouse(people);
const contents = contentsOf(options);
const run = (sql: string) => warehouse.database.run(sql);

const changes = [
  customer("A", "Zelda", 1),
  customer("A", "Zelda", 2, { Name: "Zelda!" }),
  customer("A", "Zelda", 3, { CityName: "Rome" }),
  { Code: "A", ChangedAt: month(4), IsDeleted: true },
  customer("A", "Zelda", 5),
  customer("B", "Bruno", 1),
];
const sale = (Id: number, more: object) => ({ Id, At: month(2, 10), Amount: Id, ...more });
const sales = [
  sale(1, { Buyer: "A", BuyerEmail: "Zelda1@mail", ShipTo: "Zelda Street", Signed: "Zelda" }),
  sale(2, { BuyerEmail: "zelda2 @MAIL", ShipTo: "Zelda Lane", PayerEmail: "Zelda3@mail" }),
  sale(3, { BuyerCard: "card-A", ShipTo: "Zelda Road" }),
  sale(4, { Buyer: "B", ShipTo: "Bruno Street", PayerEmail: "Zelda1@mail" }),
  // Nobody had this address at that time, so the payer is unknown.
  sale(5, { Buyer: "B", At: month(4, 10), PayerEmail: "Zelda3@mail" }),
  sale(6, { BuyerEmail: "Zelda1@mail", ShipTo: "Zelda Held", Amount: null }),
];

async function fill() {
  await warehouse.load("Customer", changes);
  await warehouse.load("Customer", [customer("A", "Zelda", 5, { Phone: "tel Zelda corrected" })]);
  await warehouse.load("Customer", [customer("A", "Zelda", 6, { CityName: "Nowhere" })]);
  await warehouse.load("Sale", sales);
  await warehouse.load("Sale", [
    { ...sales[0], ShipTo: "Zelda Avenue" },
    { ...sales[1], Amount: 20 },
  ]);
  await warehouse.load("Sale", [{ ...sales[5], ShipTo: "Zelda Held Again" }]);
  await warehouse.load("Ticket", [{ Id: 1, Owner: "A", Story: "Zelda rang" }]);
  await warehouse.load("Call", [{ Note: "x", At: month(4, 10), CallerEmail: "Zelda1@mail" }]);
  await warehouse.stage("Customer", [customer("A", "Zelda", 7)]);
  await warehouse.stage("Sale", [sale(7, { BuyerEmail: "Zelda5@mail", ShipTo: "Zelda Staged" })]);
}

const keysAndTotals = () =>
  run(`
    SELECT CustomerKey, Code, ValidFrom, CityName, Region, Card, IsDeleted FROM dim.Customer WHERE ValidFrom < '2024-06-01' ORDER BY CustomerKey;
    SELECT SaleKey, Id, BuyerKey, Amount FROM fact.Sale WHERE Id < 7 ORDER BY Id;`);

test("an erasure leaves none of the values in any text column, and keys, totals and other people stay", async () => {
  await fill();
  const before = await keysAndTotals();
  const bruno = await search(warehouse, "Bruno");
  expect(await search(warehouse, "Zelda")).toEqual(
    expect.arrayContaining([
      ...[
        "dim.customer.previousphone",
        "dim.customer.currentname",
        "dim.customer.shout",
        "etl.customerchangelog.name",
        "etl.customer_undo.phone",
        "etl.customer_undochangelog.phone",
        "etl.sale_undo.buyeremail",
        "etl.sale_undoheld.shipto",
      ],
      ...["etl.customeridentifier._value", "etl.salebuyerunmatched.buyeremail", "etl.salepayeridentifier._value"],
      ...["held.customer.name", "held.sale.shipto", "stg.customer.email", "stg.sale.buyeremail", "fact.sale.label"],
    ]),
  );

  await run("EXEC etl.EraseCustomer @Code = N'a';");
  expect(await search(warehouse, "Zelda")).toEqual([]);
  expect(await search(warehouse, "Bruno")).toEqual(bruno);
  expect(await keysAndTotals()).toEqual(before);
  expect(
    await warehouse.rows(
      "SELECT DISTINCT Name, CurrentName, Email, Shout, Born, BornKey FROM dim.Customer WHERE Code = N'A'",
    ),
  ).toEqual([["Erased", "Erased", null, null, null, -1]]);
  expect(await warehouse.rows("SELECT Status, Message FROM etl.LoadRun WHERE Process = N'EraseCustomer'")).toEqual([
    ["Succeeded", "Erased a."],
  ]);

  const erased = await contents(warehouse.database);
  await run("EXEC etl.EraseCustomer N'A';");
  expect({ ...(await contents(warehouse.database)), "[etl].[CustomerErased]": [] }).toEqual({
    ...erased,
    "[etl].[CustomerErased]": [],
  });
  await run("EXEC etl.RunQualityChecks;");
});

test("data that is sent again changes nothing, and new data loads without the values", async () => {
  await fill();
  const before = await keysAndTotals();
  await run("EXEC etl.EraseCustomer N'A'; EXEC etl.LoadCustomer; EXEC etl.LoadSale;");
  expect(await warehouse.load("Customer", changes)).toEqual({ RowsStaged: 6, RowsUnchanged: 6 });
  expect(await warehouse.load("Sale", [sales[0]!, { ...sales[1], Amount: 20 }, ...sales.slice(2, 4)])).toEqual({
    RowsStaged: 4,
    RowsUnchanged: 4,
  });
  await warehouse.load("Sale", sales.slice(4));
  await warehouse.load("Ticket", [{ Id: 1, Story: "Zelda rang again" }]);
  // The source has erased her too, which neither the screen nor the required name may hold.
  const blank = { Code: "A", ChangedAt: month(8), CityName: "Oslo", Card: "card-A" };
  expect(await warehouse.load("Customer", [blank])).toMatchObject({ RowsInserted: 1 });
  await warehouse.load("Customer", [customer("A", "Zelda", 9, { CityName: "Nowhere" })]);

  expect(await search(warehouse, "Zelda")).toEqual([]);
  expect(await keysAndTotals()).toEqual(before);
  expect(
    await warehouse.rows(
      "SELECT d.Code FROM fact.Sale AS f JOIN dim.Customer AS d ON d.CustomerKey = f.BuyerKey WHERE f.Id = 7",
    ),
  ).toEqual([["A"]]);
});

test("undoing the loads from before an erasure, one by one, never brings a value back", async () => {
  await fill();
  await run("EXEC etl.EraseCustomer N'A';");
  const runs = await warehouse.rows("SELECT LoadRunId FROM etl.UndoPoint ORDER BY UndoPointId DESC");
  const buyers = () =>
    warehouse.rows("SELECT Code FROM fact.Sale JOIN dim.Customer ON CustomerKey = BuyerKey WHERE Id < 4");
  expect(runs).toHaveLength(8);
  for (const [place, [id]] of runs.entries()) {
    await run(`EXEC etl.UndoLoad ${id};`);
    expect(await search(warehouse, "Zelda")).toEqual([]);
    if (place < 4) expect(await buyers()).toEqual([["A"], ["A"], ["A"]]);
  }
  await warehouse.load("Customer");
  expect(await search(warehouse, "Zelda")).toEqual([]);
});

test("a fact that is unmatched under an address that has been overwritten is erased too", async () => {
  await warehouse.load("Staff", [{ Site: "1", "Staff No": "x", Salary: "4711" }]);
  await warehouse.load("Staff", [{ Site: "1", "Staff No": "x", Salary: "5000" }]);
  await warehouse.load("Call", [{ Note: "Zelda", At: "2024-02-01", AgentSalary: "4711" }]);
  await run("EXEC etl.EraseStaff 1, N'x'; EXEC etl.EraseStaff 1, N'x';");
  await warehouse.load("Call", [{ Note: "Other", At: "2024-02-01", AgentSalary: "0" }]);
  expect(await warehouse.rows("SELECT Note FROM fact.Call ORDER BY CallKey")).toEqual([["Erased"], ["Other"]]);
  expect(await warehouse.rows("SELECT AgentSalary FROM etl.CallAgentUnmatched ORDER BY CallKey")).toEqual([
    [null],
    [0],
  ]);
});

test("the identifiers that undo keeps of facts which came before their member are erased", async () => {
  await warehouse.load("Sale", [sale(1, { Buyer: "A", BuyerEmail: "Zelda1@mail" })]);
  await warehouse.load("Customer", [customer("A", "Zelda", 1)]);
  expect(await search(warehouse, "Zelda")).toContain("etl.sale_undobuyerunmatched.buyeremail");
  await run("EXEC etl.EraseCustomer N'A';");
  expect(await search(warehouse, "Zelda")).toEqual([]);
});

test("someone whose only change is retracted is erased from what undo keeps, and from unmatched facts", async () => {
  await warehouse.load("Customer", [customer("A", "Zelda", 1)]);
  await warehouse.load("Sale", [sale(1, { BuyerEmail: "Zelda1@mail", ShipTo: "Zelda Road" })]);
  await warehouse.load("Customer", [customer("B", "Zelda", 2)]);
  await run(`EXEC etl.RetractCustomer N'A', '${month(1)}'; EXEC etl.RetractCustomer N'B', '${month(2)}';`);
  await run("EXEC etl.EraseCustomer N'A'; EXEC etl.EraseCustomer N'B';");
  expect(await search(warehouse, "Zelda")).toEqual([]);
});

test("an identifier that is not personal goes on finding the person, also a new one", async () => {
  await warehouse.load("Customer", [customer("A", "Zelda", 1)]);
  await run("EXEC etl.EraseCustomer N'A';");
  await warehouse.load("Customer", [customer("A", "Zelda", 2, { Card: "new" })]);
  await warehouse.load("Sale", [sale(1, { BuyerCard: "new", ShipTo: "Zelda Road" })]);
  expect(await search(warehouse, "Zelda")).toEqual([]);
  expect(await warehouse.rows("SELECT Code FROM fact.Sale JOIN dim.Customer ON CustomerKey = BuyerKey")).toEqual([
    ["A"],
  ]);
});

test("hashes are salted, each warehouse's in its own way, and those from before the salt still match", async () => {
  const plain = "CONVERT(binary(32), HASHBYTES('SHA2_256', N'ZELDA1@MAIL'))";
  const hashes = "etl.CustomerErasedIdentifier";
  const stored = async () => (await warehouse.rows(`SELECT _Hash FROM ${hashes} WHERE _Identifier = N'Email'`))[0]![0];
  await warehouse.load("Customer", [customer("A", "Zelda", 1)]);
  await run("EXEC etl.EraseCustomer N'A';");
  const first = await stored();
  await run(`DELETE FROM etl.CustomerErasedSalt; UPDATE ${hashes} SET _Hash = ${plain} WHERE _Identifier = N'Email';`);
  const unsalted = await stored();
  // What every deployment calls.
  await run("EXEC etl.EraseCustomer_Clear; EXEC etl.EraseCustomer_Clear;");
  expect(new Set([first, unsalted, await stored()]).size).toBe(3);
  await warehouse.load("Sale", [sale(1, { BuyerEmail: "zelda1@mail", ShipTo: "Zelda Road" })]);
  expect(await search(warehouse, "Zelda")).toEqual([]);
});

test("a shared identifier stays with whoever is not erased, and then stands for neither", async () => {
  const Email = "family@mail";
  await warehouse.load("Customer", [customer("A", "Zelda", 1, { Email }), customer("B", "Bruno", 1, { Email })]);
  const buyers = () =>
    warehouse.rows("SELECT Code, ShipTo FROM fact.Sale JOIN dim.Customer ON CustomerKey = BuyerKey ORDER BY Id");
  await run("EXEC etl.EraseCustomer N'A';");
  await warehouse.load("Sale", [sale(1, { BuyerEmail: Email, ShipTo: "Home" })]);
  expect(await buyers()).toEqual([["B", "Home"]]);
  await run("EXEC etl.EraseCustomer N'B';");
  await warehouse.load("Sale", [sale(2, { BuyerEmail: Email, ShipTo: "Home" })]);
  expect(await buyers()).toEqual([
    ["B", null],
    [null, null],
  ]);
  expect(await search(warehouse, "family")).toEqual([]);
});

test("with text staging, rows are found by their converted keys, and what stands in identifies nobody", async () => {
  const staff = (Site: string, Name: string, Salary: string) => ({ Site, "Staff No": " x1", Name, Salary });
  const call = (more: object) => ({ Note: "Zelda was kind", At: "2024-02-01", Minutes: "1", ...more });
  const agent = { AgentSite: "007", "AgentStaff No": "x1 " };
  await warehouse.load("Staff", [staff("7", "Zelda", "4711")], { asOf: month(1) });
  await warehouse.load("Staff", [staff("07", "Zelda Two", "Zelda's pay")], { asOf: month(2) });
  await warehouse.load("Call", [call(agent), call({ ...agent, Minutes: "many" }), call({ AgentSalary: "4711" })]);
  await warehouse.stage("Call", [call({ AgentSalary: "+4711" })]);
  await run("EXEC etl.EraseStaff @Site = 7, @StaffNo = N'x1';");
  expect(await search(warehouse, "Zelda")).toEqual([]);
  expect(await search(warehouse, "4711")).toEqual([]);

  await warehouse.load("Staff", [staff("7", "Zelda", "Zelda's pay")], { asOf: month(3) });
  await warehouse.load("Call", [
    call({ AgentSalary: "4711", Minutes: "few" }),
    call({ AgentSalary: "0", Note: "Other" }),
  ]);
  expect(await search(warehouse, "Zelda")).toEqual([]);
  expect(
    await warehouse.rows("SELECT Note, Site FROM fact.Call JOIN dim.Staff ON StaffKey = AgentKey ORDER BY CallKey"),
  ).toEqual([...Array(3).fill(["Erased", 7]), ["Other", null]]);
  expect(await warehouse.rows("SELECT Name, Salary FROM dim.Staff WHERE Site = 7")).toEqual([[null, 0]]);
});

test("someone who is only held, or only a placeholder, can be erased", async () => {
  await warehouse.load("Customer", [customer("H", "Zelda", 1, { CityName: "Nowhere" })]);
  await warehouse.load("Sale", [sale(1, { Buyer: "P", Signed: "Zelda" })]);
  expect(await search(warehouse, "Zelda")).toContain("dim.customer.name");
  await run("EXEC etl.EraseCustomer N'H'; EXEC etl.EraseCustomer N'P';");
  await warehouse.load("Sale", [sale(2, { Buyer: "H", Signed: "Zelda" })]);
  expect(await search(warehouse, "Zelda")).toEqual([]);
});

test.each([
  ["before", "EXEC etl.EraseCustomer N'A'; EXEC etl.MergeCustomer N'B', N'A';"],
  ["after", "EXEC etl.MergeCustomer N'B', N'A'; EXEC etl.EraseCustomer N'B';"],
  [
    "before a renumbering and",
    "EXEC etl.EraseCustomer N'B'; EXEC etl.MergeCustomer N'B', N'C'; EXEC etl.MergeCustomer N'A', N'C';",
  ],
])("an erasure %s a merge covers all of the person's keys", async (_, repairs) => {
  const rows = [customer("A", "Zelda", 1), customer("B", "Zelda", 2)];
  const bought = [
    sale(1, { Buyer: "A", ShipTo: "Zelda 1" }),
    sale(2, { BuyerEmail: "Zelda2@mail", ShipTo: "Zelda 2" }),
  ];
  await warehouse.load("Customer", rows);
  await warehouse.load("Sale", bought);
  await run(repairs);
  expect(await search(warehouse, "Zelda")).toEqual([]);
  await warehouse.load("Customer", rows);
  expect(await warehouse.load("Sale", bought)).toEqual({ RowsStaged: 2, RowsUnchanged: 2 });
  expect(await search(warehouse, "Zelda")).toEqual([]);
});

test("events never have a personal value, and still have the others", async () => {
  await fill();
  await warehouse.load("Staff", [{ Site: "1", "Staff No": "x", Salary: "Zelda", Grade: "high" }]);
  await warehouse.load("Call", [{ Note: "Zelda", At: "never" }]);
  await run("EXEC etl.DiscardHeldRows N'Call', @All = 1;");
  expect((await search(warehouse, "Zelda")).filter((name) => /errorevent|loadrun|audit/.test(name))).toEqual([]);
  const values = await warehouse.rows("SELECT Value FROM etl.ErrorEvent WHERE Value <> N'' ORDER BY ErrorEventId");
  expect(values.flat()).toEqual(expect.arrayContaining(["Nowhere", "high", "never"]));
});

test("a key that nothing has, or that cannot be one, is refused", async () => {
  await warehouse.load("Customer", [customer("ABCDEFGHIJ", "Zelda", 1)]);
  const before = await contents(warehouse.database);
  await expect(run("EXEC etl.EraseCustomer N'5%';")).rejects.toThrow("Customer has no member 5%");
  for (const key of ["NULL", "N' '", "N'ABCDEFGHIJK'"])
    await expect(run(`EXEC etl.EraseCustomer ${key};`)).rejects.toThrow(
      "@Code must be a key of at most 10 characters.",
    );
  expect(await contents(warehouse.database)).toEqual(before);
});

test("a failure at any writing step of an erasure changes nothing", async () => {
  await fill();
  await expectAtomic(warehouse, options, "EraseCustomer", "@Code = N'A'");
  expect(await search(warehouse, "Zelda")).toEqual([]);
});
