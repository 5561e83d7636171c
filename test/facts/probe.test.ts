import { describe, expect, test } from "vitest";
import { bridge, calendar, datetime2, dimension, fact, int } from "../../generator/index.ts";
import { serverKind } from "../support/database.ts";
import { month, rowsOf, useWarehouse } from "./support.ts";

const Day = calendar("Day", { from: "2024-01-01", to: "2024-06-30" });
const Person = dimension("Person", { naturalKey: { Id: int() }, attributes: { Class: int().scd(2) } });
const Team = bridge("Team", { member: Person.ref(), groups: "perFact" });
const columns = {
  occurredAt: "At",
  attributes: { Id: int(), At: datetime2(0) },
  references: { Day: Day.ref({ from: "At" }), Buyer: Person.ref() },
  measures: { Amount: int() },
};
const warehouse = useWarehouse([
  Day,
  Person,
  Team,
  fact("Grained", { ...columns, grain: ["Id"], partition: { by: "Day", every: "month" }, compression: "archive" }),
  fact("Sets", { ...columns, replaceBy: ["Id"] }),
  fact("Rows", { ...columns, replaceBy: ["Id"], storage: "rowstore" }),
  fact("Teamed", {
    ...columns,
    grain: ["Id"],
    changedAt: "ChangedAt",
    deletes: "flagged",
    references: { Team: Team.ref() },
  }),
]);

test.each(["Grained", "Sets", "Rows"])("%s finds its loaded rows, whatever date they are sent with", async (table) => {
  const send = (...rows) => warehouse.load(table, rowsOf("Id At Amount", ...rows));
  await send([1, month(1), 1], [2, month(3), 2], [3, month(6), 3], [4, month(9), 4]);
  expect(await send([1, month(5), 1], [3, month(6), 3], [4, month(2), 4], [5, month(3), 5])).toMatchObject({
    RowsUnchanged: 1,
  });
  expect(await warehouse.rows(`SELECT Id, DayKey, Amount FROM fact.[${table}] ORDER BY Id`)).toEqual([
    [1, 20240501, 1],
    [2, 20240301, 2],
    [3, 20240601, 3],
    [4, 20240201, 4],
    [5, 20240301, 5],
  ]);
});

test("a fact whose members change is compared with its new group, and deleted with it", async () => {
  const send = (row, ...members) =>
    warehouse.load("Teamed", rowsOf("Id At ChangedAt IsDeleted", row), {
      members: { Team: members.map((Member) => ({ Id: 1, Member })) },
    });
  await send([1, month(1), month(1)], 7);
  expect(await send([1, month(1), month(1)], 7, 8)).toMatchObject({ RowsUnchanged: 1, FactsRekeyed: 1 });
  await send([1, null, month(2), true]);
  expect(await warehouse.rows("SELECT TeamGroupKey FROM bridge.TeamGroup WHERE TeamGroupKey > 0")).toEqual([]);
});

describe.skipIf((await serverKind()) === "babelfish")("the indexes", () => {
  test("of a columnstore's grain or sets carry the key and the date", async () => {
    expect(
      await warehouse.rows(`
        SELECT i.name, COL_NAME(c.object_id, c.column_id) AS Included
        FROM sys.indexes AS i JOIN sys.index_columns AS c ON c.object_id = i.object_id AND c.index_id = i.index_id
        WHERE OBJECT_SCHEMA_NAME(i.object_id) = N'fact' AND i.type = 2 AND c.is_included_column = 1 ORDER BY 1, 2`),
    ).toEqual([
      ["IX_Sets_Set", "At"],
      ["IX_Sets_Set", "SetsKey"],
      ["UX_Grained_Grain", "DayKey"],
      ["UX_Grained_Grain", "GrainedKey"],
      ["UX_Teamed_Grain", "At"],
      ["UX_Teamed_Grain", "TeamedKey"],
      ["UX_Teamed_Grain", "TeamKey"],
    ]);
  });

  test("are page-compressed, but for the one that holds the rows", async () => {
    expect(
      await warehouse.rows(`
        SELECT DISTINCT OBJECT_NAME(object_id) AS Fact, CASE WHEN index_id = 1 THEN 'rows' ELSE 'indexes' END AS Part, data_compression_desc
        FROM sys.partitions WHERE object_id IN (OBJECT_ID(N'fact.Grained'), OBJECT_ID(N'fact.Rows')) ORDER BY 1, 2`),
    ).toEqual([
      ["Grained", "indexes", "PAGE"],
      ["Grained", "rows", "COLUMNSTORE_ARCHIVE"],
      ["Rows", "indexes", "PAGE"],
      ["Rows", "rows", "NONE"],
    ]);
  });
});
