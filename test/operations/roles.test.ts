import { randomBytes } from "node:crypto";
import mssql from "mssql";
import { bridge, calendar, datetime2, dimension, fact, int, nvarchar } from "starsmith";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { deployed, tuples } from "../quality/support.ts";
import { onServer, openDatabase, serverKind } from "../support/database.ts";
import { deployTo } from "../support/warehouse.ts";

const isBabelfish = (await serverKind()) === "babelfish";
const Day = calendar("Date", { from: "2024-01-01", to: "2024-01-31" });
const Person = dimension("Person", {
  naturalKey: { Id: int() },
  changedAt: "At",
  attributes: { City: nvarchar(9).required().scd(2) },
});
const Team = bridge("Team", { member: Person.ref() });
const Sale = fact("Sale", {
  grain: ["Id"],
  occurredAt: "SoldAt",
  attributes: { Id: int(), SoldAt: datetime2(0) },
  references: { SaleDate: Day.ref(), Buyer: Person.ref(), Team: Team.ref() },
  measures: { Units: int() },
  screens: {
    Usual: { check: "outlier", column: "Units", response: "tag" },
    Counted: { check: "required", column: "Units", response: "tag" },
  },
});

// Babelfish leaves sys.database_permissions empty.
test.skipIf(isBabelfish)(
  "each role has these rights and no others, even where it shares a schema with other objects",
  async () => {
    const database = await deployed([Person], { schemas: { stg: "etl" }, roles: { loader: "Feeder" } });
    const rightsOf = async (role) => {
      const rows = await tuples(
        database,
        `
      SELECT permission_name, CONCAT(OBJECT_SCHEMA_NAME(major_id), N'.', OBJECT_NAME(major_id)) AS Name
      FROM sys.database_permissions WHERE grantee_principal_id = DATABASE_PRINCIPAL_ID(N'${role}');`,
      );
      return Object.fromEntries(
        rows.map(([right]) => [
          right,
          rows
            .filter(([other]) => other === right)
            .map(([, name]) => name)
            .sort(),
        ]),
      );
    };
    const reports = ["dim.Audit", "dim.AuditCondition", "dim.CurrentPerson", "dim.LatestPerson", "dim.Person"];
    const watched = [
      "ConcurrentLoads",
      "Condition",
      "ErrorEvent",
      "HeldRows",
      "HeldTables",
      "KnownFormat",
      "LoadRun",
      "Placeholders",
      "QualityByDay",
      "TableHealth",
      "UnknownKeys",
      "WaitingDeliveries",
      "Watermark",
    ].map((name) => `etl.${name}`);
    expect(await rightsOf("WarehouseReader")).toEqual({ SELECT: reports });
    expect(await rightsOf("Feeder")).toEqual({
      SELECT: [...watched, "etl.Person", "held.Person"].sort(),
      INSERT: ["etl.Person"],
      UPDATE: ["etl.Person", "held.Person"],
      DELETE: ["etl.Person"],
      EXECUTE: [
        "etl.DiscardDelivery",
        "etl.DiscardHeldRows",
        "etl.EndDelivery",
        "etl.LoadAll",
        "etl.LoadPerson",
        "etl.Maintain",
        "etl.ReleaseHeldRows",
      ],
    });
    expect(await rightsOf("WarehouseAuditor")).toEqual({
      SELECT: [
        ...reports,
        ...watched,
        "etl.Migration",
        "etl.DeliveryEnd",
        "etl.PersonChangeLog",
        "etl.PersonLastDelivery",
        ...["", "ChangeLog", "Held", "LastDelivery"].map((part) => `etl.Person_Undo${part}`),
        "etl.UndoPoint",
        "etl.QualityCheck",
        "etl.ScreenStatistic",
        "held.Person",
      ].sort(),
      EXECUTE: ["etl.RunQualityChecks"],
    });
    expect(await rightsOf("WarehouseSteward")).toEqual({
      SELECT: [...watched, "etl.UndoPoint"].sort(),
      EXECUTE: ["etl.RetractPerson", "etl.UndoLoad"],
    });
  },
);

// The embedded engine records rights, but has no users.
describe.runIf(onServer)("a user with one role", () => {
  const suffix = randomBytes(5).toString("hex");
  const password = `Aa1-${randomBytes(12).toString("hex")}`;
  const pools = new Map();
  let database;
  const as = async (role, sql) => (await pools.get(role).request().batch(sql)).recordset?.map(Object.values);
  const refuse = async (role, ...statements) => {
    for (const sql of statements) await expect(as(role, sql), sql).rejects.toThrow(/permission/i);
  };

  beforeAll(async () => {
    database = await openDatabase();
    const model = { name: "Roles", tables: [Day, Person, Team, Sale] };
    // The second deployment must leave the rights in place.
    await deployTo(database, model, await deployTo(database, model));
    for (const role of ["Loader", "Reader", "Auditor", "Steward"]) {
      const user = `${role}_${suffix}`.toLowerCase();
      await database.run(`CREATE LOGIN ${user} WITH PASSWORD = '${password}';`);
      pools.set(
        role,
        new mssql.ConnectionPool({
          ...mssql.ConnectionPool.parseConnectionString(database.url),
          user,
          password,
          requestTimeout: 0,
          connectionTimeout: 60_000,
        }),
      );
      await database.run(`CREATE USER ${user} FOR LOGIN ${user};\nGO\nALTER ROLE Warehouse${role} ADD MEMBER ${user};`);
      await pools.get(role).connect();
    }
  });

  afterAll(async () => {
    for (const pool of pools.values()) await pool.close();
    await database?.close();
    const server = await new mssql.ConnectionPool(process.env.STARSMITH_TEST_URL).connect();
    for (const role of pools.keys()) await server.request().batch(`DROP LOGIN ${`${role}_${suffix}`.toLowerCase()};`);
    await server.close();
  });

  test("as a loader stages, loads, and corrects held rows", async () => {
    await as(
      "Loader",
      `
      INSERT INTO stg.Person (Id, City, At) VALUES (1, N'Oslo', '2024-01-01'), (1, NULL, '2024-01-05'), (NULL, NULL, NULL);
      INSERT INTO stg.Sale (Id, SoldAt, SaleDate, Buyer, Units) VALUES (1, '2024-01-10', '2024-01-10', 1, 5), (2, '2024-01-10', '2031-01-01', 2, NULL);
      INSERT INTO stg.SaleTeam (Id, Member) VALUES (1, 1), (1, 3);`,
    );
    await as("Loader", "EXEC etl.LoadAll;");
    await as(
      "Loader",
      "UPDATE held.Person SET City = N'Rome' WHERE Id = 1; EXEC etl.ReleaseHeldRows N'Person', @Reason = N'City is required.'; EXEC etl.LoadPerson;",
    );
    await as("Loader", "EXEC etl.DiscardHeldRows N'Person', @All = 1;");
    await expect(as("Loader", "EXEC etl.LoadSale @ExpectedRows = 1;")).rejects.toMatchObject({ number: 50004 });
    expect(
      await as(
        "Loader",
        "SELECT TableName, LastStatus, CONVERT(int, HeldRows) AS Held FROM etl.TableHealth ORDER BY TableName;",
      ),
    ).toEqual([
      ["Person", "Succeeded", 0],
      ["Sale", "Failed", 0],
    ]);
    expect(
      await tuples(
        database,
        "SELECT f.Id, d.City, a.LoginName FROM fact.Sale AS f JOIN dim.Person AS d ON d.PersonKey = f.BuyerKey JOIN dim.Audit AS a ON a.AuditKey = f.AuditKey ORDER BY f.Id;",
      ),
    ).toEqual([
      [1, "Rome", `loader_${suffix}`],
      [2, "Unknown", `loader_${suffix}`],
    ]);
  });

  test("as a loader cannot change the warehouse directly, add a check or purge the log", async () => {
    const before = await database.run(
      "SELECT * FROM dim.Person ORDER BY PersonKey; SELECT * FROM fact.Sale ORDER BY SaleKey;",
    );
    await refuse(
      "Loader",
      "UPDATE dim.Person SET City = N'Lost';",
      "UPDATE dim.CurrentPerson SET City = N'Lost';",
      "INSERT INTO dim.Person (Id, City, ValidFrom, ValidTo, IsCurrent, IsInferred, AuditKey) VALUES (7, N'Lost', '0001-01-01', '9999-12-31', 1, 0, 0);",
      "DELETE FROM fact.Sale;",
      "UPDATE bridge.Team SET Weight = 0;",
      "UPDATE dim.[Date] SET [Year] = 1;",
      "UPDATE etl.QualityCheck SET Query = N'SELECT 1 AS Fault';",
      "DELETE FROM etl.ErrorEvent;",
      "EXEC etl.PurgeEvents 0;",
      "EXEC etl.RunQualityChecks;",
    );
    expect(
      await database.run("SELECT * FROM dim.Person ORDER BY PersonKey; SELECT * FROM fact.Sale ORDER BY SaleKey;"),
    ).toEqual(before);
  });

  // On Babelfish the caller of a load needs the right to run what the load runs.
  test.skipIf(isBabelfish)("as a loader cannot run the inner procedures", () =>
    refuse(
      "Loader",
      "EXEC etl.FailRun 1, 1, N'Forged.';",
      "DECLARE @Count bigint = 0; EXEC etl.RegroupSaleTeam @Count OUTPUT;",
    ),
  );

  test("as a reader reads the star, and nothing else", async () => {
    expect(
      await as(
        "Reader",
        `
      SELECT f.Id, d.SaleDateYear, p.City, a.QualityScore
      FROM fact.SaleTeamPrimary AS f
      JOIN dim.SaleDate AS d ON d.SaleDateKey = f.SaleDateKey
      JOIN dim.Person AS p ON p.PersonKey = f.TeamMemberKey
      JOIN dim.Audit AS a ON a.AuditKey = f.AuditKey
      WHERE f.Id = 1;`,
      ),
    ).toEqual([[1, 2024, "Rome", 100]]);
    await refuse(
      "Reader",
      "SELECT * FROM stg.Person;",
      "SELECT * FROM held.Person;",
      "SELECT * FROM etl.ErrorEvent;",
      "UPDATE dim.Person SET City = N'Lost';",
      "EXEC etl.LoadAll;",
    );
  });

  test("as an auditor runs the checks, with no more rights than the role has", async () => {
    await as("Auditor", "EXEC etl.RunQualityChecks;");
    await database.insert("etl.QualityCheck", [
      {
        TableName: "Person",
        CheckName: "Staging",
        Query: "SELECT Id FROM stg.Person",
        Severity: 1,
        IsActive: true,
        IsBuiltIn: false,
      },
    ]);
    // Babelfish cannot catch a permission error, so there it ends the run, which names the check.
    await expect(as("Auditor", "EXEC etl.RunQualityChecks;")).rejects.toThrow(
      isBabelfish ? /permission/ : /1 of \d+ quality checks failed/,
    );
    expect(
      await as(
        "Auditor",
        isBabelfish
          ? "SELECT TOP (1) Message FROM etl.LoadRun ORDER BY LoadRunId DESC;"
          : "SELECT Message FROM etl.ErrorEvent WHERE Kind = 'Check';",
      ),
    ).toEqual([
      [
        expect.stringMatching(
          isBabelfish ? /^Checking Person: Staging$/ : /^Staging: the check could not run.*permission/,
        ),
      ],
    ]);
    await refuse(
      "Auditor",
      "UPDATE etl.QualityCheck SET IsActive = 0;",
      "DELETE FROM etl.ErrorEvent;",
      "UPDATE held.Person SET City = N'Lost';",
      "UPDATE fact.Sale SET Units = 0;",
      "EXEC etl.LoadAll;",
    );
  });

  test("as a steward undoes and retracts, which a loader may not", async () => {
    const state = () =>
      tuples(
        database,
        "SELECT f.SaleKey, f.Units, d.PersonKey, d.City FROM fact.Sale AS f JOIN dim.Person AS d ON d.PersonKey = f.BuyerKey ORDER BY f.Id;",
      );
    const before = await state();
    await as(
      "Loader",
      `
      INSERT INTO stg.Person (Id, City, At) VALUES (1, N'Oslo', '2024-01-05'), (7, N'Wrong', '2024-01-01');
      INSERT INTO stg.Sale (Id, SoldAt, SaleDate, Buyer, Units) VALUES (1, '2024-01-10', '2024-01-10', 7, 99);
      INSERT INTO stg.SaleTeam (Id, Member) VALUES (1, 8);
      EXEC etl.LoadAll @ExecutionId = N'bad';`,
    );
    const repairs = ["EXEC etl.UndoLoad @ExecutionId = N'bad';", "EXEC etl.RetractPerson 1, '2024-01-05';"];
    await refuse("Loader", ...repairs);
    await as("Steward", repairs[0]);
    expect(await state()).toEqual(before);
    await as("Steward", repairs[1]);
    expect((await state())[0][3]).toBe("Oslo");
    await refuse("Steward", "UPDATE fact.Sale SET Units = 0;", "EXEC etl.LoadAll;");
  });
});
