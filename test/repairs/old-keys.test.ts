// What a dimension's load, and its bridge's, do with rows that have a key that is merged away.
import { beforeAll, expect, test } from "vitest";
import { bridge, dimension, int, nvarchar } from "../../generator/index.ts";
import { month, rowsOf, useWarehouse } from "../facts/support.ts";

const base = { naturalKey: { Code: nvarchar(10) }, attributes: { City: nvarchar(9).required().scd(2) }, merges: true };
const desk = (No: number) => ({ sql: `SELECT Code, City FROM dbo.Source WHERE Desk = ${No}` });
const Plain = dimension("Plain", { ...base, deletes: "flagged", staging: "text" });
const Flat = dimension("Flat", { ...base, attributes: { City: nvarchar(9) }, orderedBy: "Seq" });
const tables = [
  Plain,
  Flat,
  dimension("Whole", { ...base, deletes: "absent" }),
  dimension("Timed", { ...base, deletes: "flagged", changedAt: "At" }),
  dimension("Resent", { ...base, deletes: "flagged", changedAt: "At", resends: "history" }),
  dimension("Listed", { ...base, deletes: "absent", extracts: { One: desk(1), Two: desk(2) } }),
  dimension("Marked", {
    ...base,
    deletes: "absent",
    extracts: {
      All: { sql: "SELECT Code, City, Mark FROM dbo.Source", watermark: "Mark", watermarkType: int(), lookBack: 0 },
    },
  }),
  bridge("Kin", { owner: Flat.ref(), member: Flat.ref(), changedAt: "At" }),
];
const warehouse = useWarehouse(tables);
const run = (sql: string) => warehouse.database.run(sql);
beforeAll(() => run("CREATE TABLE dbo.Source (Code nvarchar(10), City nvarchar(9), Desk int, Mark int);"));

const merge = (table: string, from: string, into: string) => run(`EXEC etl.Merge${table} N'${from}', N'${into}';`);
let day = 0;
const load = (table: string, columns: string, ...rows: unknown[][]) =>
  warehouse.load(table, rowsOf(columns, ...rows), { asOf: new Date(Date.UTC(2025, 0, ++day)).toISOString() });
/** Every version, hidden ones too. */
const versions = async (table: string) =>
  (
    await warehouse.rows(`SELECT Code, City, IsDeleted FROM dim.${table} WHERE Code <> N'' ORDER BY Code, ValidFrom`)
  ).map(([code, city, isDeleted]) => `${code} ${isDeleted ? "deleted" : city}`);

test.each(["Plain", "Whole"])("%s: a source that goes on sending a duplicate never changes the survivor", async (t) => {
  await load(t, "Code City", ["A", "Alta"], ["B", "Bern"]);
  await merge(t, "A", "B");
  expect(await load(t, "Code City", ["A", "Alta"], ["B", "Bern"])).toEqual({ RowsStaged: 2, RowsUnchanged: 2 });
  await load(t, "Code City", ["A", "Ayr"], ["B", "Bern"]);
  await load(t, "Code City", ["B", "Bern"]);
  expect(await versions(t)).toEqual(["A Alta", "A Ayr", ...(t === "Whole" ? ["A deleted"] : []), "B Bern"]);
  expect(await warehouse.rows(`SELECT Code FROM dim.Current${t}`)).toEqual([["B"]]);
});

test.each(["Plain", "Whole"])("%s: a renumbered member takes rows with any key, and the newest key wins", async (t) => {
  await load(t, "Code City", ["A", "Alta"]);
  await merge(t, "A", "M");
  await merge(t, "M", "N");
  expect(await load(t, "Code City", ["a", "Alta"])).toEqual({ RowsStaged: 1, RowsUnchanged: 1 });
  await load(t, "Code City", ["A", "Ayr"]);
  await load(t, "Code City", ["A", "Ayr"], ["M", "Metz"]);
  const all = [
    ["A", "Aden"],
    ["M", "Metz"],
    ["N", "Nice"],
  ];
  await load(t, "Code City", ...all);
  expect(await load(t, "Code City", ...all)).toEqual({ RowsStaged: 3, RowsUnchanged: 1, RowsSuperseded: 2 });
  expect(await versions(t)).toEqual(["N Alta", "N Ayr", "N Metz", "N Nice"]);
});

test("once a renumbered member is itself a duplicate, its old key no longer reaches the survivor's values", async () => {
  await load("Plain", "Code City", ["A", "Alta"], ["B", "Bern"]);
  await merge("Plain", "A", "N");
  await merge("Plain", "N", "B");
  await load("Plain", "Code City", ["A", "Ayr"]);
  expect(await warehouse.rows("SELECT Code, City FROM dim.CurrentPlain")).toEqual([["B", "Bern"]]);
});

test("a delete of the old key never deletes the member, and held rows are replaced under either key", async () => {
  const held = () => warehouse.rows("SELECT Code, Reason FROM held.Plain");
  await load("Plain", "Code City", ["A", "Alta"]);
  await load("Plain", "Code City", ["A", null]);
  await merge("Plain", "A", "N");
  await load("Plain", "Code City IsDeleted", ["A", null, "1"], ["N", "Nice"]);
  expect(await held()).toEqual([]);
  await load("Plain", "Code IsDeleted", ["A", "1"]);
  await load("Plain", "Code IsDeleted", ["A", "1"]);
  expect(await held()).toEqual([["A", expect.stringContaining("use its new key")]]);
  expect(await versions("Plain")).toEqual(["N Alta", "N Nice"]);
  await load("Plain", "Code IsDeleted", ["N", "1"]);
  expect(await held()).toEqual([]);
  expect(await versions("Plain")).toEqual(["N Alta", "N Nice", "N deleted"]);
});

test.each(["Timed", "Resent"])("%s: changes under both keys make one history, and can be undone", async (t) => {
  const columns = "Code At City IsDeleted";
  const before = [
    ["A", month(1), "Alta"],
    ["A", month(2), null, true],
    ["A", month(3), "Ayr"],
  ];
  const after = [
    ["A", month(4), "Aden"],
    ["A", month(5), "Agra"],
    ["N", month(5), "Nice"],
    ["A", month(6), null, true],
  ];
  await load(t, columns, ...before);
  await merge(t, "A", "N");
  await load(t, columns, ...before, ...after);
  expect(await versions(t)).toEqual(["N Alta", "N deleted", "N Ayr", "N Aden", "N Nice"]);
  await run("DECLARE @Id bigint = (SELECT MAX(LoadRunId) FROM etl.LoadRun); EXEC etl.UndoLoad @Id;");
  expect(await load(t, columns, ...before)).toEqual({ RowsStaged: 3, RowsUnchanged: 3 });
});

test("a replayed row from before a renumbering is still known to be old", async () => {
  await load("Flat", "Code Seq City", ["A", 5, "Ayr"]);
  await merge("Flat", "A", "N");
  await load("Flat", "Code Seq City", ["A", 4, "Alta"]);
  expect(await warehouse.rows("SELECT Code, City FROM dim.Flat WHERE FlatKey > 0")).toEqual([["N", "Ayr"]]);
});

test.each(["Listed", "Marked"])("%s: extracts that have the old key, or both, keep one live member", async (t) => {
  await run("DELETE FROM dbo.Source; INSERT INTO dbo.Source VALUES (N'A', N'Alta', 1, 1), (N'B', N'Bern', 2, 1);");
  await load(t, "");
  await merge(t, "A", "N");
  await load(t, "");
  await run("INSERT INTO dbo.Source VALUES (N'N', N'Nice', 1, 2);");
  await load(t, "");
  await run("UPDATE dbo.Source SET Mark = 3 WHERE Code = N'B';");
  await load(t, "");
  await load(t, "");
  expect(await versions(t)).toEqual(["B Bern", "N Alta", "N Nice"]);
});

test("an owner has its old key's members until its own first set, and all of them if that is undone", async () => {
  const kin = () =>
    warehouse.rows(`
      SELECT o.Code AS Owner, m.Code, b.ValidTo, b.Weight
      FROM bridge.Kin AS b JOIN dim.Flat AS o ON o.FlatKey = b.OwnerFlatKey JOIN dim.Flat AS m ON m.FlatKey = b.FlatKey
      ORDER BY o.Code, b.ValidFrom, m.Code`);
  const end = expect.stringMatching(/^9999/);
  await load("Flat", "Code Seq", ["A", 1], ["B", 1]);
  await load("Kin", "Owner At Member", ["A", month(1), "X"], ["A", month(1), "A"], ["A", month(4), "Y"]);
  await load("Kin", "Owner At Member", ["B", month(3), "Z"]);
  await merge("Flat", "A", "B");
  const early = (until: string) => ["B", "X"].map((member) => ["B", member, until, 0.5]);
  expect(await kin()).toEqual([...early(month(3)), ["B", "Z", end, 1]]);
  await run(`
    DECLARE @Id bigint = (SELECT MAX(LoadRunId) FROM etl.LoadRun WHERE Process = N'LoadKin');
    EXEC etl.UndoLoad @Id;`);
  expect(await kin()).toEqual([...early(month(4)), ["B", "Y", end, 1]]);
  await run("EXEC etl.RunQualityChecks;");
});
