import { describe, expect, test } from "vitest";
import { bridge, dimension, fact, int } from "../../generator/index.ts";
import { useWarehouse } from "../facts/support.ts";
import { serverKind } from "../support/database.ts";

const Agent = dimension("Agent", { naturalKey: { Id: int() } });
const Team = bridge("Team", { member: Agent.ref() });
const Sale = fact("Sale", { grain: ["Id"], attributes: { Id: int() }, references: { Team: Team.ref() } });

describe.skipIf((await serverKind()) === "babelfish")("after a delivery, a load", () => {
  const warehouse = useWarehouse([Agent, Team, Sale]);
  const replace = (body: string) => warehouse.database.run(`ALTER PROCEDURE etl.LoadAgent_Compact AS ${body}`);
  const events = () => warehouse.rows("SELECT ErrorNumber, Message FROM etl.ErrorEvent;");

  test("rebuilds the staging heaps that have a megabyte of empty pages, and keeps the rows that wait", async () => {
    // The embedded engine has no pages, so the procedure reads them from tables, and notes what it rebuilds.
    const altered = async (name: string) =>
      String((await warehouse.rows(`SELECT OBJECT_DEFINITION(OBJECT_ID(N'etl.${name}'));`))[0]![0]).replace(
        "CREATE PROCEDURE",
        "ALTER PROCEDURE",
      );
    const noted = "BEGIN $& SET @Pages = @@TRANCOUNT; INSERT INTO dbo.Rebuilt VALUES (N'$1', @Pages); END;";
    await warehouse.database.run(`
      CREATE TABLE dbo.partitions (object_id int, index_id int, hobt_id int, [rows] bigint);
      CREATE TABLE dbo.allocation_units (container_id int, type int, data_pages bigint);
      CREATE TABLE dbo.Rebuilt (Name nvarchar(50), Transactions int);
      INSERT INTO dbo.partitions VALUES (OBJECT_ID(N'stg.Sale'), 0, 1, 1000), (OBJECT_ID(N'stg.SaleTeam'), 0, 2, 0);
      INSERT INTO dbo.allocation_units VALUES (1, 1, 1128), (2, 1, 129);
      GO
      ${(await altered("CountEmptyPages")).replaceAll("sys.", "dbo.")}
      GO
      ${(await altered("LoadSale_Compact")).replace(/ALTER TABLE (\S+) REBUILD;/g, noted)}`);
    const rebuilt = () => warehouse.rows("SELECT Name, Transactions FROM dbo.Rebuilt;");

    await warehouse.load("Sale");
    expect(await rebuilt()).toEqual([]);
    await warehouse.load("Sale", [{ Id: 1 }], { members: { Team: [{ Id: 1, Member: 1 }] } });
    expect(await rebuilt()).toEqual([["[stg].[SaleTeam]", 0]]);

    await warehouse.stage("Sale", [{ Id: 2 }]);
    await warehouse.database.run(
      "DELETE FROM dbo.Rebuilt; UPDATE dbo.allocation_units SET data_pages += 3 - 2 * container_id; EXEC etl.LoadSale_Compact;",
    );
    expect(await rebuilt()).toEqual([["[stg].[Sale]", 0]]);
    expect(await warehouse.rows("SELECT Id FROM stg.Sale;")).toEqual([[2]]);
    expect(await events()).toEqual([]);
  });

  test("stands if that fails, says why, and goes on to the next delivery", async () => {
    await replace("THROW 51000, N'No owner.', 1;");
    await warehouse.stage("Agent", [{ Id: 1 }]);
    await warehouse.database.run("EXEC etl.EndDelivery N'Agent';");
    await warehouse.load("Agent", [{ Id: 2 }]);
    expect(await warehouse.rows("SELECT Id FROM dim.CurrentAgent ORDER BY Id;")).toEqual([[1], [2]]);
    expect(await warehouse.rows("SELECT DISTINCT Status FROM etl.LoadRun;")).toEqual([["Succeeded"]]);
    expect(await events()).toEqual(
      Array(2).fill([51000, "The load succeeded, but staging keeps its empty pages. No owner."]),
    );
  });
});
