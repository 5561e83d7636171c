import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { openDatabase, serverKind } from "../support/database.ts";

describe.skipIf((await serverKind()) === "babelfish")("storage", () => {
  let database;
  beforeEach(async () => void (database = await openDatabase()));
  afterEach(() => database.close());

  test("under a columnstore index, only an empty partition can be split", async () => {
    await database.run(`
      CREATE PARTITION FUNCTION F (int) AS RANGE RIGHT FOR VALUES (10, 20);
      CREATE PARTITION SCHEME S AS PARTITION F ALL TO ([PRIMARY]);
      CREATE TABLE dbo.T (Id int NOT NULL) ON S (Id);
      CREATE CLUSTERED COLUMNSTORE INDEX C ON dbo.T;
      INSERT INTO dbo.T (Id) VALUES (9), (20);`);
    const split = (at) =>
      database.run(`ALTER PARTITION SCHEME S NEXT USED [PRIMARY]; ALTER PARTITION FUNCTION F() SPLIT RANGE (${at});`);

    await split(15);
    await expect(split(30)).rejects.toMatchObject({ number: 35346 });
    await database.run("DROP INDEX C ON dbo.T;");
    await split(30);
  });

  test("a clustered index takes on the compression of its heap, unless it names another", async () => {
    const after = async (sql) => {
      const [row] = await database.query(`${sql};
        SELECT data_compression_desc AS c FROM sys.partitions WHERE object_id = OBJECT_ID('dbo.T') AND index_id < 2;`);
      return row.c;
    };
    expect(await after("CREATE TABLE dbo.T (Id int NOT NULL) WITH (DATA_COMPRESSION = PAGE)")).toBe("PAGE");
    expect(await after("CREATE CLUSTERED INDEX C ON dbo.T (Id)")).toBe("PAGE");
    expect(await after("DROP INDEX C ON dbo.T")).toBe("PAGE");
    expect(await after("CREATE CLUSTERED INDEX C ON dbo.T (Id) WITH (DATA_COMPRESSION = NONE)")).toBe("NONE");
  });

  test("any other index has a compression of its own, which a rebuild can change", async () => {
    const after = async (sql) =>
      (
        await database.query(`${sql};
        SELECT data_compression_desc AS c FROM sys.partitions WHERE object_id = OBJECT_ID('dbo.T') ORDER BY index_id;`)
      ).map(({ c }) => c);
    await database.run("CREATE TABLE dbo.T (Id int NOT NULL CONSTRAINT K PRIMARY KEY) WITH (DATA_COMPRESSION = ROW);");
    expect(await after("CREATE INDEX I ON dbo.T (Id)")).toEqual(["ROW", "NONE"]);
    expect(await after("ALTER INDEX I ON dbo.T REBUILD WITH (DATA_COMPRESSION = PAGE)")).toEqual(["ROW", "PAGE"]);
    expect(await after("ALTER INDEX I ON dbo.T REBUILD")).toEqual(["ROW", "PAGE"]);
    expect(await after("ALTER INDEX K ON dbo.T REBUILD WITH (DATA_COMPRESSION = NONE)")).toEqual(["NONE", "PAGE"]);
  });
});
