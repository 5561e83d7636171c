import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { openDatabase, serverKind } from "../support/database.ts";

const kind = await serverKind();
const notOnBabelfish = test.skipIf(kind === "babelfish");
const embeddedOnly = test.runIf(kind === "embedded");

let database;
beforeEach(async () => {
  database = await openDatabase();
  await database.run(`
    CREATE TABLE dbo.Item (Id int NOT NULL CONSTRAINT PK_Item PRIMARY KEY, Name nvarchar(5) NULL);
    INSERT INTO dbo.Item (Id, Name) VALUES (1, N'a'), (2, N'B'), (3, NULL);`);
});
afterEach(() => database.close());

const rows = async (sql) => (await database.query(sql)).map((row) => Object.values(row));
const failure = (sql) =>
  database.run(sql).then(
    () => "no error",
    (error) => error.number || error.message,
  );
const ids = async () => (await rows("SELECT Id FROM dbo.Item ORDER BY Id;")).flat();

describe("queries", () => {
  test("NULL sorts first, and names ignore case", async () => {
    expect(await database.query("SELECT i.ID AS ItemId FROM DBO.item AS I ORDER BY name;")).toEqual([
      { ItemId: 3 },
      { ItemId: 1 },
      { ItemId: 2 },
    ]);
    expect(await rows("SELECT TOP (1) Id FROM dbo.Item WITH (NOLOCK) ORDER BY Name DESC OPTION (RECOMPILE);")).toEqual([
      [2],
    ]);
  });

  test("grouping and set operations use the collation", async () => {
    const values = "(VALUES (N'a'), (N'A '), (N'á')) AS v (x)";
    expect(
      await rows(`SELECT COUNT(DISTINCT x) AS a, COUNT(DISTINCT x COLLATE Latin1_General_BIN2) AS b FROM ${values};`),
    ).toEqual([[2, 3]]);
    expect(await rows(`SELECT COUNT(*) AS n FROM ${values} GROUP BY x HAVING COUNT(*) > 1;`)).toEqual([[2]]);
    expect(await rows(`SELECT x FROM ${values} EXCEPT SELECT Name FROM dbo.Item;`)).toEqual([["á"]]);
  });

  test("aggregates, windows and APPLY", async () => {
    expect(
      await rows(`
      SELECT STRING_AGG(Name, N',') WITHIN GROUP (ORDER BY Id DESC) AS a, MAX(Name) AS b, AVG(Id * Id) AS c, STDEV(Id) AS d
      FROM dbo.Item;`),
    ).toEqual([["B,a", "B", 4, 1]]);
    expect(
      await rows(`
      WITH Numbered AS (
        SELECT Id, LAG(Name, 1, N'-') OVER (ORDER BY Id) AS Before, SUM(Id) OVER (ORDER BY Id ROWS UNBOUNDED PRECEDING) AS Total
        FROM dbo.Item)
      SELECT n.Before, n.Total, d.Twice, later.Id
      FROM Numbered AS n
      CROSS APPLY (VALUES (n.Id * 2)) AS d (Twice)
      OUTER APPLY (SELECT TOP (1) Id FROM dbo.Item WHERE Id > n.Id ORDER BY Id) AS later
      ORDER BY n.Id;`),
    ).toEqual([
      ["-", 1, 2, 2],
      ["a", 3, 4, 3],
      ["B", 6, 6, null],
    ]);
  });

  notOnBabelfish("names that do not bind", async () => {
    expect(await failure("SELECT Nme FROM dbo.Item;")).toBe(207);
    expect(await failure("SELECT 1 FROM dbo.Missing;")).toBe(208);
    expect(await failure("SELECT Id FROM dbo.Item AS a CROSS JOIN dbo.Item AS b;")).toBe(209);
    expect(await failure("SELECT MAX(CONVERT(bit, Id)) FROM dbo.Item;")).toBe(8117);
    expect(await failure("ALTER TABLE dbo.Item ADD Extra int NULL; UPDATE dbo.Item SET Extra = 1;")).toBe(207);
  });
});

describe("changes", () => {
  test("constraints", async () => {
    await database.run(`
      CREATE TABLE dbo.Part (ItemId int NULL REFERENCES dbo.Item (Id), Code nvarchar(5) NULL, Size int NULL CHECK (Size > 0));
      CREATE UNIQUE INDEX UX_Part ON dbo.Part (Code) WHERE Size = 1;`);
    expect(await failure("INSERT INTO dbo.Item (Id) VALUES (1);")).toBe(2627);
    expect(await failure("INSERT INTO dbo.Item (Id) VALUES (NULL);")).toBe(515);
    expect([8152, 2628]).toContain(await failure("INSERT INTO dbo.Item VALUES (4, N'abcdef');"));
    expect(await failure("INSERT INTO dbo.Part (ItemId) VALUES (9);")).toBe(547);
    expect(await failure("INSERT INTO dbo.Part (Size) VALUES (0);")).toBe(547);
    expect([2601, 2627]).toContain(await failure("INSERT INTO dbo.Part (Code, Size) VALUES (N'a', 1), (N'A ', 1);"));
    expect(await failure("INSERT INTO dbo.Part (Code, Size) VALUES (N'a', 1), (N'A ', 2);")).toBe("no error");
  });

  notOnBabelfish("a unique index takes one NULL, and is checked when the statement ends", async () => {
    await database.run(`
      CREATE TABLE dbo.Version (Code int NOT NULL, Place int NULL, IsCurrent bit NOT NULL);
      CREATE UNIQUE INDEX UX_Place ON dbo.Version (Place);
      CREATE UNIQUE INDEX UX_Current ON dbo.Version (Code) WHERE IsCurrent = 1;
      INSERT INTO dbo.Version VALUES (1, 1, 0), (1, 2, 1), (2, NULL, 0);
      UPDATE dbo.Version SET Place += 1, IsCurrent = ~IsCurrent;`);
    expect(await failure("INSERT INTO dbo.Version VALUES (3, NULL, 0);")).toBe(2601);
    expect(await failure("INSERT INTO dbo.Version VALUES (1, 9, 1);")).toBe(2601);
  });

  // Babelfish has other error numbers.
  notOnBabelfish("identity values, explicit and generated, and defaults", async () => {
    await database.run(
      "CREATE TABLE dbo.Member (Id int IDENTITY(1, 1) NOT NULL, Name nvarchar(5) NULL, Flag bit NOT NULL DEFAULT (1));",
    );
    expect(await failure("INSERT INTO dbo.Member (Id) VALUES (5);")).toBe(544);
    await database.run(
      "SET IDENTITY_INSERT dbo.Member ON; INSERT INTO dbo.Member (Id) VALUES (-1), (10); SET IDENTITY_INSERT dbo.Member OFF;",
    );
    expect(
      await rows(`
      INSERT INTO dbo.Member (Name) SELECT Name FROM dbo.Item WHERE Id < 3 ORDER BY Id DESC;
      SELECT Id, Name, Flag, CONVERT(int, SCOPE_IDENTITY()) AS Last FROM dbo.Member WHERE Id > 10 ORDER BY Id;`),
    ).toEqual([
      [11, "B", true, 12],
      [12, "a", true, 12],
    ]);
  });

  test("UPDATE and DELETE through joins", async () => {
    await database.run(`
      UPDATE i SET Name = COALESCE(v.Name, N'none')
      FROM dbo.Item AS i LEFT JOIN (VALUES (1, N'x'), (1, N'x')) AS v (Id, Name) ON v.Id = i.Id;
      DELETE i FROM dbo.Item AS i JOIN (VALUES (2), (2)) AS v (Id) ON v.Id = i.Id;`);
    expect(await rows("SELECT Id, Name FROM dbo.Item ORDER BY Id;")).toEqual([
      [1, "x"],
      [3, "none"],
    ]);
  });

  notOnBabelfish("OUTPUT sees both images and the joined tables", async () => {
    expect(
      await rows(`
      DECLARE @Log TABLE (Old nvarchar(5), New nvarchar(5), Tag int);
      UPDATE i SET Name = N'x' OUTPUT deleted.Name, inserted.Name, v.Tag INTO @Log
      FROM dbo.Item AS i JOIN (VALUES (1, 7)) AS v (Id, Tag) ON v.Id = i.Id;
      DELETE FROM dbo.Item OUTPUT deleted.Name, 8 INTO @Log (Old, Tag) WHERE Id = 2;
      INSERT INTO dbo.Item OUTPUT inserted.Name, 9 INTO @Log (New, Tag) VALUES (4, N'd');
      SELECT * FROM @Log ORDER BY Tag;`),
    ).toEqual([
      ["a", "x", 7],
      ["B", null, 8],
      [null, "d", 9],
    ]);
  });

  notOnBabelfish("MERGE", async () => {
    expect(
      await rows(`
      CREATE TABLE #Done (Action nvarchar(10), Id int, SourceId int);
      WITH Incoming AS (SELECT * FROM (VALUES (1, N'x'), (4, N'y')) AS v (Id, Name))
      MERGE dbo.Item WITH (HOLDLOCK) AS t USING Incoming AS s ON s.Id = t.Id
      WHEN MATCHED THEN UPDATE SET Name = s.Name
      WHEN NOT MATCHED BY TARGET THEN INSERT (Id, Name) VALUES (s.Id, s.Name)
      WHEN NOT MATCHED BY SOURCE AND t.Id = 2 THEN DELETE
      OUTPUT $action, COALESCE(inserted.Id, deleted.Id), s.Id INTO #Done;
      SELECT *, @@ROWCOUNT AS Changed FROM #Done ORDER BY Id;`),
    ).toEqual([
      ["UPDATE", 1, 1, 3],
      ["DELETE", 2, null, 3],
      ["INSERT", 4, 4, 3],
    ]);
    expect(
      await failure(
        "MERGE dbo.Item AS t USING (VALUES (1), (1)) AS s (Id) ON s.Id = t.Id WHEN MATCHED THEN UPDATE SET Name = N'z';",
      ),
    ).toBe(8672);
  });

  // Babelfish takes no ] in a name.
  notOnBabelfish("insert takes JavaScript values", async () => {
    await database.run(
      "CREATE TABLE dbo.[A]]b] (a bit, b decimal(12, 9), c datetime2(3), d varbinary(2), e nvarchar(9), f date);",
    );
    const row = { a: true, b: 1e-7, c: "0001-01-01T00:00:00.000", d: "0AFF", e: "it's \\ é", f: null };
    await database.insert("[dbo].[A]]b]", [row]);
    expect(await database.query("SELECT a, b, c, d, e, f FROM dbo.[A]]b];")).toEqual([row]);
  });
});

describe("errors and transactions", () => {
  test("without XACT_ABORT a failed statement undoes only itself", async () => {
    expect(
      await failure(
        "BEGIN TRANSACTION; INSERT INTO dbo.Item (Id) VALUES (4), (1); INSERT INTO dbo.Item (Id) VALUES (5); COMMIT;",
      ),
    ).toBe(2627);
    expect(await ids()).toEqual([1, 2, 3, 5]);
  });

  test("with XACT_ABORT it ends the batch and the transaction", async () => {
    expect(
      await failure(`SET XACT_ABORT ON; BEGIN TRANSACTION; DELETE FROM dbo.Item WHERE Id = 3;
      INSERT INTO dbo.Item (Id) VALUES (1); INSERT INTO dbo.Item (Id) VALUES (5); COMMIT;`),
    ).toBe(2627);
    expect(await ids()).toEqual([1, 2, 3]);
  });

  test("a doomed transaction can only roll back, and variables survive that", async () => {
    expect(
      await rows(`
      SET XACT_ABORT ON;
      DECLARE @Kept TABLE (Id int); DECLARE @State int, @Number int;
      BEGIN TRY
        BEGIN TRANSACTION;
        INSERT INTO @Kept VALUES (7);
        DELETE FROM dbo.Item;
        THROW 50001, N'Stop.', 1;
      END TRY
      BEGIN CATCH
        SELECT @State = XACT_STATE(), @Number = ERROR_NUMBER();
        ROLLBACK TRANSACTION;
      END CATCH;
      SELECT @State AS a, @Number AS b, Id, (SELECT COUNT(*) FROM dbo.Item) AS c FROM @Kept;`),
    ).toEqual([[-1, 50001, 7, 3]]);
    expect(
      await failure(`
      BEGIN TRY BEGIN TRANSACTION; INSERT INTO dbo.Item (Id) VALUES (1); END TRY
      BEGIN CATCH DELETE FROM dbo.Item; END CATCH;`),
    ).toBe(3930);
  });

  test("THROW passes an error up through nested handlers", async () => {
    expect(
      await rows(`
      BEGIN TRY
        BEGIN TRY THROW 50002, N'Inner', 3; END TRY BEGIN CATCH THROW; END CATCH;
      END TRY
      BEGIN CATCH SELECT ERROR_NUMBER() AS a, ERROR_MESSAGE() AS b, ERROR_STATE() AS c; END CATCH;`),
    ).toEqual([[50002, "Inner", 3]]);
  });

  notOnBabelfish("only a caller catches a missing table", async () => {
    expect(await failure("BEGIN TRY SELECT 1 FROM dbo.Missing; END TRY BEGIN CATCH PRINT 1; END CATCH;")).toBe(208);
    expect(
      await rows(
        "BEGIN TRY EXEC (N'SELECT 1 FROM dbo.Missing;'); END TRY BEGIN CATCH SELECT ERROR_NUMBER(); END CATCH;",
      ),
    ).toEqual([[208]]);
  });

  test("a rollback undoes changes to the schema", async () => {
    expect(
      await rows(`
      BEGIN TRANSACTION; EXEC (N'CREATE SCHEMA extra'); EXEC (N'CREATE TABLE extra.T (Id int)'); DROP TABLE dbo.Item; ROLLBACK;
      SELECT SCHEMA_ID(N'extra') AS a, OBJECT_ID(N'extra.T') AS b;`),
    ).toEqual([[null, null]]);
    expect(await ids()).toEqual([1, 2, 3]);
  });

  embeddedOnly("what the engine does not know is refused, and cannot be caught", async () => {
    expect(await failure("BEGIN TRY SELECT GREATEST(1, 2); END TRY BEGIN CATCH PRINT 1; END CATCH;")).toMatch(
      /does not support the function GREATEST/,
    );
    expect(
      await failure("UPDATE i SET Name = v.x FROM dbo.Item AS i CROSS JOIN (VALUES (N'p'), (N'q')) AS v (x);"),
    ).toMatch(/by chance/);
  });
});

describe("procedures", () => {
  // Babelfish loses the index of this procedure's temporary table between calls.
  notOnBabelfish("parameters, status, loops and temporary tables, call after call", async () => {
    await database.run(`
      CREATE PROCEDURE dbo.Total @Upto int = 3, @Sum int OUTPUT AS
      BEGIN
        SET NOCOUNT, XACT_ABORT ON;
        BEGIN TRANSACTION;
        CREATE TABLE #Number (Id int IDENTITY(1, 1) NOT NULL, Tag nvarchar(5) COLLATE DATABASE_DEFAULT NULL);
        CREATE UNIQUE INDEX UX ON #Number (Id);
        WHILE (SELECT COUNT(*) FROM #Number) < @Upto INSERT INTO #Number (Tag) VALUES (N'x');
        SELECT @Sum = SUM(Id) FROM #Number;
        IF @Upto = 2 ROLLBACK TRANSACTION; ELSE COMMIT TRANSACTION;
        RETURN @Upto;
      END;`);
    for (const upto of [2, 4, 1, 2, 3, 4, 4]) {
      expect(
        await rows(
          `DECLARE @s int, @r bigint; EXEC @r = dbo.Total ${upto}, @Sum = @s OUTPUT WITH RECOMPILE; SELECT @s AS s, @r AS r, OBJECT_ID(N'tempdb..#Number') AS t;`,
        ),
      ).toEqual([[(upto * (upto + 1)) / 2, upto, null]]);
    }
    expect(await failure("EXEC dbo.Total;")).toBe(201);
  });

  test("dynamic SQL, messages and row counts", async () => {
    expect(
      await rows(`
      DECLARE @n int, @Text nvarchar(3) = N'abcdef', @Rows int;
      EXEC sys.sp_executesql N'SELECT @n = COUNT(*) FROM dbo.Item WHERE Id > @Low', N'@Low int, @n int OUTPUT', @Low = 1, @n = @n OUTPUT;
      UPDATE dbo.Item SET Name = @Text;
      SET @Rows = @@ROWCOUNT;
      PRINT @Text;
      RAISERROR (N'%d rows', 0, 1, @Rows) WITH NOWAIT;
      SELECT @n AS n;`),
    ).toEqual([[2]]);
    expect(database.messages).toEqual(expect.arrayContaining(["abc", expect.stringContaining("3 rows")]));
  });

  test("application locks", async () => {
    expect(
      await rows(`
      DECLARE @Taken int, @Held nvarchar(32);
      EXEC @Taken = sys.sp_getapplock @Resource = N'r', @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = 0;
      SET @Held = APPLOCK_MODE('public', N'r', 'Session');
      EXEC sys.sp_releaseapplock @Resource = N'r', @LockOwner = 'Session';
      SELECT @Taken AS a, @Held AS b, APPLOCK_MODE('public', N'r', 'Session') AS c;`),
    ).toEqual([[0, "Exclusive", "NoLock"]]);
  });

  notOnBabelfish("the language changes how datetime is read, and not datetime2", async () => {
    expect(
      await rows(`SET LANGUAGE British;
      SELECT MONTH(CONVERT(datetime, '2024-01-02')) AS a, MONTH(CONVERT(datetime2, '2024-01-02')) AS b, DATEPART(weekday, '20240101') AS c;`),
    ).toEqual([[2, 1, 1]]);
  });
});

describe("schema", () => {
  notOnBabelfish("long names keep their case and stay apart", async () => {
    const [first, second] = ["A", "B"].map((end) => "É".repeat(127) + end);
    await database.run(`CREATE TABLE dbo.[${first}] ([${first}] int, [${second}] int);`);
    expect(
      await rows(
        `SELECT name FROM sys.columns WHERE object_id = OBJECT_ID(N'[dbo].[${first}]', N'U') ORDER BY column_id;`,
      ),
    ).toEqual([[first], [second]]);
    expect(await failure(`CREATE TABLE dbo.[${first}x] (Id int);`)).toBe(103);
  });

  // Babelfish needs ALTER TABLE to add or drop one column at a time.
  notOnBabelfish("columns are added, widened, renamed and dropped", async () => {
    await database.run(`
      ALTER TABLE dbo.Item ADD Size smallint NOT NULL CONSTRAINT DF_Size DEFAULT (7), Spare int NULL;
      ALTER TABLE dbo.Item ALTER COLUMN Name nvarchar(9);
      ALTER TABLE dbo.Item DROP COLUMN Spare;
      EXEC sys.sp_rename N'dbo.Item.Name', N'Title', N'COLUMN';
      EXEC sys.sp_rename N'dbo.Item', N'Thing', N'OBJECT';
      GO
      CREATE VIEW dbo.Titles AS SELECT Title, Size FROM dbo.Thing WHERE Id = 1;`);
    expect(await rows("SELECT Title, Size, COL_LENGTH(N'dbo.Thing', N'Title') AS Bytes FROM dbo.Titles;")).toEqual([
      ["a", 7, 18],
    ]);
    expect(
      await rows(`SELECT DATA_TYPE, CHARACTER_MAXIMUM_LENGTH, IS_NULLABLE FROM INFORMATION_SCHEMA.COLUMNS
      WHERE TABLE_NAME = N'Thing' ORDER BY ORDINAL_POSITION;`),
    ).toEqual([
      ["int", null, "NO"],
      ["nvarchar", 9, "YES"],
      ["smallint", null, "NO"],
    ]);
  });

  notOnBabelfish("an index blocks dropping or retyping its column", async () => {
    await database.run("CREATE INDEX IX_Name ON dbo.Item (Name DESC) WITH (DATA_COMPRESSION = PAGE) ON [PRIMARY];");
    expect(await failure("ALTER TABLE dbo.Item DROP COLUMN Name;")).toBe(5074);
    expect(await failure("ALTER TABLE dbo.Item ALTER COLUMN Name varchar(5) NULL;")).toBe(5074);
    expect(
      await rows("SELECT name, type_desc FROM sys.indexes WHERE object_id = OBJECT_ID(N'dbo.Item') ORDER BY index_id;"),
    ).toEqual([
      ["PK_Item", "CLUSTERED"],
      ["IX_Name", "NONCLUSTERED"],
    ]);
    expect(await failure("DROP INDEX IX_Name ON dbo.Item; ALTER TABLE dbo.Item DROP COLUMN Name;")).toBe("no error");
  });

  test("extended properties", async () => {
    const place = "N'SCHEMA', N'dbo', N'TABLE', N'Item', N'COLUMN', N'Name'";
    expect(
      await rows(`
      EXEC sys.sp_addextendedproperty N'MS_Description', N'Old', ${place};
      EXEC sys.sp_updateextendedproperty N'MS_Description', N'New', ${place};
      SELECT CONVERT(nvarchar(9), value) AS Text, minor_id FROM sys.extended_properties WHERE major_id = OBJECT_ID(N'dbo.Item');`),
    ).toEqual([["New", 2]]);
  });
});

notOnBabelfish("a sql_variant parameter keeps its value's type, and takes no (max) text", async () => {
  await database.run("CREATE PROCEDURE dbo.Show @Value sql_variant AS SELECT CONVERT(nvarchar(40), @Value) AS Shown;");
  expect(await rows("DECLARE @Day date = '2024-03-04'; EXEC dbo.Show @Day;")).toEqual([["2024-03-04"]]);
  expect(await failure("DECLARE @Text nvarchar(max) = N'a'; EXEC dbo.Show @Text;")).toBe(206);
});
