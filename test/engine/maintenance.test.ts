import { expect, test } from "vitest";
import { openDatabase, serverKind } from "../support/database.ts";

test.skipIf((await serverKind()) === "babelfish")(
  "statistics count changes until they are updated",
  async ({ onTestFinished }) => {
    const database = await openDatabase();
    onTestFinished(() => database.close());
    const properties = () =>
      database.query(`
      SELECT s.name, p.[rows], p.modification_counter
      FROM sys.stats AS s CROSS APPLY sys.dm_db_stats_properties(s.object_id, s.stats_id) AS p
      WHERE s.object_id = OBJECT_ID(N'dbo.Item');`);
    await database.run(`
    CREATE TABLE dbo.Item (Id int CONSTRAINT PK_Item PRIMARY KEY);
    GO
    INSERT INTO dbo.Item VALUES (1), (2), (3);
    UPDATE STATISTICS dbo.Item (PK_Item);
    INSERT INTO dbo.Item VALUES (4), (5);
    ALTER INDEX PK_Item ON dbo.Item REORGANIZE;
    CREATE TABLE dbo.Heap (Id int);
    INSERT INTO dbo.Heap VALUES (7);
    ALTER TABLE dbo.Heap REBUILD;`);
    expect(await database.query("SELECT Id FROM dbo.Heap;")).toEqual([{ Id: 7 }]);
    expect(await properties()).toEqual([{ name: "PK_Item", rows: 3, modification_counter: 2 }]);
    await database.run("UPDATE STATISTICS dbo.Item;");
    expect(await properties()).toEqual([{ name: "PK_Item", rows: 5, modification_counter: 0 }]);
    expect(await database.query("SELECT * FROM sys.column_store_row_groups;")).toEqual([]);
    await expect(database.run("UPDATE STATISTICS dbo.Item (Other);")).rejects.toMatchObject({ number: 2767 });
    await expect(database.run("ALTER INDEX Other ON dbo.Item REORGANIZE;")).rejects.toMatchObject({ number: 2727 });
    await expect(database.run("ALTER INDEX PK_Item ON dbo.Item REORGANIZE PARTITION = 2;")).rejects.toMatchObject({
      number: 7729,
    });
  },
);
