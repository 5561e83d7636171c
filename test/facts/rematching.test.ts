import { describe, expect, test } from "vitest";
import { datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { Warehouse } from "../migrate/support.ts";
import { month, rowsOf, useWarehouse } from "./support.ts";

const customer = (name, scd, options = {}, steps = []) =>
  dimension(name, {
    naturalKey: { Id: int() },
    deletes: "flagged",
    attributes: { Phone: nvarchar(20).scd(scd), Name: nvarchar(20) },
    identifiers: { Phone: { Phone: steps } },
    ...options,
  });
const sale = (name, Buyer) =>
  fact(name, {
    grain: ["No"],
    occurredAt: "SoldAt",
    attributes: { No: int(), SoldAt: datetime2(), Signed: nvarchar(20) },
    references: { Buyer },
  });
const buyersOf = (table, target) =>
  `SELECT d.Id FROM fact.${table} AS f JOIN dim.${target} AS d ON d.${target}Key = f.BuyerKey ORDER BY f.No`;
const sales = (...rows) =>
  rowsOf("Buyer BuyerPhone SoldAt Signed", ...rows).map((row, No) => ({ ...row, No, SoldAt: month(row.SoldAt) }));

describe("a matched fact", () => {
  const kinds = {
    Logged: customer("Logged", 2, { changedAt: "At" }),
    Latest: customer("Latest", 1, { changedAt: "At" }),
    Versioned: customer("Versioned", 2, { keySource: "maxPlusOne" }),
    Plain: customer("Plain", 1),
  };
  const warehouse = useWarehouse([
    ...Object.values(kinds),
    ...Object.entries(kinds).map(([name, kind]) => sale(`${name}Sale`, kind.ref({ inferFrom: { Name: "Signed" } }))),
    ...["hold", "discard"].map((onUnknown) => sale(onUnknown, kinds.Logged.ref({ onUnknown }))),
  ]);
  /** A change in a month. Without a phone it is a delete. */
  const change = (table, at, Id, Phone) =>
    table.startsWith("L")
      ? warehouse.load(table, [{ Id, Phone, IsDeleted: !Phone, At: month(at) }])
      : warehouse.load(table, [{ Id, Phone, IsDeleted: !Phone }], { asOf: month(at) });
  const buyers = async (target, table = `${target}Sale`) => (await warehouse.rows(buyersOf(table, target))).flat();

  test.each(Object.keys(kinds))("of %s is on whoever had a reissued number at its time", async (table) => {
    await change(table, 1, 1, "555");
    await change(table, 3, 1);
    await warehouse.load(`${table}Sale`, sales([null, "555", 2], [null, "555", 7], [2, "555", 7]));
    expect(await buyers(table)).toEqual([1, null, 2]);
    expect(await change(table, 6, 2, "555")).toMatchObject({ FactsRekeyed: 1 });
    expect(await buyers(table)).toEqual([1, 2, 2]);
    await change(table, 8, 2);
    expect(await buyers(table)).toEqual([1, 2, 2]);
  });

  test("moves when its natural key arrives, and is then forgotten", async () => {
    await change("Logged", 1, 1, "555");
    await warehouse.load("LoggedSale", sales([2, "555", 3]));
    expect(await buyers("Logged")).toEqual([1]);
    expect(await warehouse.rows("SELECT * FROM etl.UnknownKeys")).toEqual([]);
    expect(await change("Logged", 2, 2, "666")).toMatchObject({ FactsRekeyed: 1 });
    expect(await buyers("Logged")).toEqual([2]);
    const remembered = ["etl.LoggedSaleBuyerUnmatched", "etl.LoggedSaleBuyerIdentifier"];
    expect(Object.values(await warehouse.snapshot(...remembered))).toEqual([[], []]);
  });

  test.each(["Logged", "Versioned"])("of %s that loses its match gets the placeholder of its key", async (table) => {
    await change(table, 1, 1, "555");
    await warehouse.load(`${table}Sale`, sales([9, "555", 3, "Ida"], [null, "555", 3]));
    expect(await change(table, 2, 2, "555")).toMatchObject({ FactsRekeyed: 2, MembersInferred: 1 });
    expect(await buyers(table)).toEqual([9, null]);
    expect(await warehouse.rows(`SELECT Name, IsInferred FROM dim.${table} WHERE Id = 9`)).toEqual([["Ida", true]]);
  });

  test.each(["hold", "discard"])("under %s goes to row 0 while it has no match", async (table) => {
    await change("Logged", 1, 1, "555");
    await warehouse.load(table, sales([null, "555", 5]));
    await change("Logged", 2, 2, "555");
    expect(await warehouse.rows("SELECT TableName, Facts FROM etl.UnknownKeys")).toEqual([[table, 1]]);
    await change("Logged", 3, 1, "666");
    expect(await buyers("Logged", table)).toEqual([2]);
  });

  test("follows the identifiers of its correction, and no longer those that it had", async () => {
    await change("Logged", 1, 1, "555");
    await warehouse.load("LoggedSale", sales([null, "555", 5]));
    await warehouse.load("LoggedSale", sales([null, "666", 5]));
    await change("Logged", 2, 3, "555");
    expect(await buyers("Logged")).toEqual([null]);
    await change("Logged", 2, 2, "666");
    expect(await buyers("Logged")).toEqual([2]);
  });

  test("is not looked at when members with other values change", async () => {
    await change("Logged", 1, 1, "555");
    await warehouse.load("LoggedSale", sales([null, "555", 5]));
    await warehouse.database.run("UPDATE fact.LoggedSale SET BuyerKey = -1;");
    await change("Logged", 2, 2, "666");
    expect(await buyers("Logged")).toEqual([null]);
    await change("Logged", 9, 1, "777");
    expect(await buyers("Logged")).toEqual([1]);
  });

  test("whose identifiers were never remembered keeps its member and follows its versions, until it is sent again", async () => {
    await change("Logged", 1, 1, "555");
    await warehouse.load("LoggedSale", sales([2, "555", 5]));
    await warehouse.database.run(
      "DELETE FROM etl.LoggedSaleBuyerUnmatched; DELETE FROM etl.LoggedSaleBuyerIdentifier;",
    );
    expect(await change("Logged", 3, 1, "666")).toMatchObject({ FactsRekeyed: 1 });
    expect(await buyers("Logged")).toEqual([1]);
    expect(await warehouse.load("LoggedSale", sales([2, "555", 5]))).toMatchObject({ RowsUnchanged: 1 });
    await change("Logged", 1, 2, "777");
    expect(await buyers("Logged")).toEqual([2]);
  });
});

test("after a migration of the identifiers, the dimension's next change matches the facts again", async () => {
  const version = (steps) => {
    const Customer = customer("Customer", 1, {}, steps);
    return { tables: [Customer, sale("Sale", Customer.ref())] };
  };
  const shop = await Warehouse.at(version([]));
  await shop.load("Customer", [{ Id: 1, Phone: "555" }], month(1));
  await shop.load("Customer", [{ Id: 1, IsDeleted: true }], month(3));
  await shop.load("Sale", sales([null, "5-55", 2], [null, "5-55", 4], [null, "6-66", 4]));
  await shop.migrate(version([{ strip: "-" }]));
  await shop.load("Customer", [{ Id: 2, Phone: "777" }], month(4));
  expect(await shop.rows(buyersOf("Sale", "Customer"))).toEqual([[1], [null], [null]]);
  await shop.load("Customer", [{ Id: 3, Phone: "666" }], month(5));
  expect(await shop.rows(buyersOf("Sale", "Customer"))).toEqual([[1], [null], [3]]);
});

test("a fact is remembered by the identifiers that were tried, and by none that are erased", async () => {
  const Guest = dimension("Guest", {
    naturalKey: { Id: int() },
    attributes: { Email: nvarchar(20).personal(), Card: nvarchar(20), Room: nvarchar(20) },
    identifiers: { Email: { Email: [] }, Card: { Card: [] }, Room: { Room: [] } },
  });
  const shop = await Warehouse.at({ tables: [Guest, sale("Sale", Guest.ref())] });
  const guests = (...rows) => shop.load("Guest", rowsOf("Id Email Card Room", ...rows));
  const send = (No, BuyerEmail, BuyerCard) =>
    shop.load("Sale", [{ No, SoldAt: month(1), BuyerEmail, BuyerCard, BuyerRoom: "r" }]);
  const state = async () => [
    (await shop.rows(buyersOf("Sale", "Guest"))).flat(),
    (await shop.rows("SELECT _Value FROM etl.SaleBuyerIdentifier ORDER BY SaleKey, _Rule")).join(" "),
  ];
  await guests([1, "e"], [2, null, "c"]);
  await send(1, "e", "c");
  expect(await state()).toEqual([[1], "e"]);
  await guests([1, "other"]);
  expect(await state()).toEqual([[2], "e c"]);
  await guests([2], [3, null, null, "r"]);
  expect(await state()).toEqual([[3], "e c r"]);
  await guests([1, "e"]);
  expect(await state()).toEqual([[1], "e"]);

  await guests([4, "old"]);
  await shop.database.run("EXEC etl.EraseGuest 4;");
  await guests([4, null, "new"]);
  await send(2, "secret", "new");
  expect(await state()).toEqual([[1, 4], "e new r"]);
});
