import { describe, expect, test } from "vitest";
import { shortScript } from "../../generator/database/short-script.ts";
import { staleModules } from "../../generator/database/stale-modules.ts";
import { dimension, int, nvarchar } from "../../generator/index.ts";
import { readLock } from "../../generator/migrate/lock.ts";
import { catalogOf, driftOf, named, scratch } from "../migrate/support.ts";
import { serverKind } from "../support/database.ts";
import { useEmbeddedBabelfish } from "../support/embedded-babelfish.ts";
import { generate } from "../support/warehouse.ts";

const server = await serverKind();
useEmbeddedBabelfish();

describe.each(server === "embedded" ? ["sqlserver", "babelfish"] : [server])("for %s, a deployment", (target) => {
  const table = (name, length) =>
    dimension(name, { naturalKey: { Id: int() }, attributes: { Name: nvarchar(length).scd(2) } });
  const version = (length = 20, rest = {}) =>
    named({ target, tables: [table("Customer", length), table("Store", 20)], ...rest });

  async function deployed(options = version()) {
    const [database, files] = [await scratch(), generate(options)];
    await database.run(files.get("deploy.sql"));
    return { database, files };
  }

  /** Deploys, and gives what was replaced. A dry run must have listed the same, and the database must then match. */
  async function replacedBy(database, files, edit = (sql) => sql) {
    const output = { lock: readLock(files.get("model.lock.json")).lock, read: (path) => files.get(path) };
    const [{ applied }] = await database.query("SELECT COUNT(*) AS applied FROM etl.Migration;");
    const listed = await staleModules((sql) => database.query(edit(sql)), output, applied);
    database.messages.length = 0;
    await database.run(edit(files.get("deploy.sql")));
    const replaced = database.messages.flatMap((line) => /^Replacing (?:procedure|view) (.*)/.exec(line)?.[1] ?? []);
    expect(listed.map(({ module }) => `${module.schema}.${module.name}`)).toEqual(replaced);
    expect((await driftOf(database, files)).differences).toEqual([]);
    return replaced;
  }

  /** After any change to a procedure or view, the next deployment compares them one by one. */
  const addOwnView = (database, name) => database.run(`CREATE VIEW dbo.${name} AS SELECT 1 AS One;`);

  test("needs no definitions until one of them differs, and restores seeded rows all the same", async () => {
    const { database, files } = await deployed();
    const script = files.get("deploy.sql");
    const differs = async (text = script) => (await database.query(shortScript(text))).length > 0;
    const seeded = () =>
      database.run("SELECT * FROM dim.Store ORDER BY StoreKey; SELECT * FROM etl.Condition ORDER BY 1, 2;");
    const [rows, catalog] = [await seeded(), await catalogOf(database)];
    expect(shortScript(script)).not.toContain("PROCEDURE [etl]");
    await database.run("UPDATE dim.Store SET Name = N'Mine'; UPDATE etl.Condition SET Severity = 99;");
    expect(await differs()).toBe(false);
    expect(await seeded()).toEqual(rows);
    expect(await differs(generate(version(30), files).get("deploy.sql"))).toBe(true);
    expect(await differs(generate(version(20, { version: "2" }), files).get("deploy.sql"))).toBe(true);

    const description =
      "@name = N'MS_Description', @level0type = 'SCHEMA', @level0name = N'etl', @level1type = 'TABLE', @level1name = N'LoadRun'";
    for (const edit of [
      "DROP PROCEDURE etl.PurgeEvents;",
      `EXEC sys.sp_dropextendedproperty ${description}; EXEC sys.sp_addextendedproperty @value = N'Mine', ${description};`,
    ]) {
      await database.run(edit);
      expect(await differs()).toBe(true);
      await database.run(script);
      expect(await catalogOf(database)).toEqual(catalog);
      expect(await differs()).toBe(false);
    }
  });

  test("leaves unchanged procedures and views alone, whatever the script's line ends", async () => {
    const { database, files } = await deployed();
    const objects = `SELECT object_id${server === "sqlserver" ? ", modify_date" : ""} FROM sys.objects WHERE type IN ('P', 'V') AND schema_id <> SCHEMA_ID('dbo') ORDER BY 1`;
    const before = await database.query(objects);
    await addOwnView(database, "First");
    expect(await replacedBy(database, files)).toEqual([]);
    await addOwnView(database, "Second");
    expect(await replacedBy(database, files, (sql) => sql.replaceAll("\n", "\r\n"))).toEqual([]);
    expect(await database.query(objects)).toEqual(before);
  });

  test("restores those that were edited or dropped, even if only a letter's case has changed", async () => {
    const { database, files } = await deployed();
    const before = await catalogOf(database);
    const [load] = files.get("schema/procedures/etl.LoadStore.sql").split("\nGO\n");
    await database.run(`DROP PROCEDURE etl.LoadStore; DROP PROCEDURE etl.PurgeEvents; DROP VIEW dim.CurrentCustomer;
      GO
      ${load.replace("N'Store'", "N'STORE'")}
      GO
      CREATE VIEW dim.CurrentCustomer AS SELECT Id FROM dim.Customer;`);
    expect(await replacedBy(database, files)).toEqual(["etl.LoadStore", "etl.PurgeEvents", "dim.CurrentCustomer"]);
    expect(await catalogOf(database)).toEqual(before);
  });

  test("replaces a view together with the view that it reads", async () => {
    const { database, files } = await deployed();
    const [health] = files.get("schema/views/etl.TableHealth.sql").split("\nGO\n");
    const [held] = files.get("schema/views/etl.HeldRows.sql").split("\nGO\n");
    await database.run(`DROP VIEW etl.TableHealth; DROP VIEW etl.HeldRows;\nGO\n-- Mine\n${held}\nGO\n${health}`);
    expect(await replacedBy(database, files)).toEqual(["etl.HeldRows", "etl.TableHealth"]);
  });

  // Only SQL Server records these options, so a copy of its catalog view stands in for it.
  test.each(["uses_ansi_nulls", "uses_quoted_identifier"])("restores one for which %s is off", async (option) => {
    const { database, files } = await deployed();
    await database.run(`
      CREATE TABLE dbo.Modules (object_id int NULL, definition nvarchar(max) NULL, uses_ansi_nulls bit NULL, uses_quoted_identifier bit NULL);
      INSERT INTO dbo.Modules SELECT object_id, definition, uses_ansi_nulls, uses_quoted_identifier FROM sys.sql_modules;
      UPDATE dbo.Modules SET ${option} = 0 WHERE object_id = OBJECT_ID('etl.LoadStore');
      -- As SQL Server keeps it.
      UPDATE dbo.Modules SET definition = REPLACE(definition COLLATE Latin1_General_BIN2, N'CREATE OR ALTER ', N'CREATE   ');`);
    const onCopy = (sql) => sql.replaceAll("sys.sql_modules", "dbo.Modules");
    expect(await replacedBy(database, files, onCopy)).toEqual(["etl.LoadStore"]);
  });

  test("refreshes the views of a table that a migration or a step changes, and no others", async () => {
    const { database, files } = await deployed();
    const wider = generate(version(30), files);
    const view = "schema/views/dim.CurrentCustomer.sql";
    expect(wider.get(view)).toBe(files.get(view));
    const replaced = await replacedBy(database, wider);
    expect(replaced).toContain("dim.CurrentCustomer");
    expect(replaced.filter((name) => name.includes("Store"))).toEqual([]);

    const steps = { Touch: { sql: "alter table DIM.store alter column name nvarchar(20)" } };
    const afterStep = await replacedBy(database, generate(version(30, { steps }), wider));
    expect(afterStep.filter((name) => name.startsWith("dim."))).toEqual(["dim.CurrentStore", "dim.LatestStore"]);
  });

  test("keeps a long procedure whole, and then leaves it alone, when a client could act on one of its lines", async () => {
    const Customer = dimension("Customer", {
      naturalKey: { Id: int() },
      attributes: { Note: nvarchar(50).derived("N'a\n:b' + N'\ngo'") },
    });
    const { database, files } = await deployed(named({ target, tables: [Customer] }));
    await addOwnView(database, "First");
    expect(await replacedBy(database, files)).toEqual([]);
  });
});

test("a script beyond ASCII refuses to run when a client has misread it", async () => {
  const database = await scratch();
  const tables = [dimension("Café", { naturalKey: { Id: int() } })];
  const script = generate(named({ tables, target: server === "babelfish" ? server : "sqlserver" })).get("deploy.sql");
  await expect(database.run(Buffer.from(script).toString("latin1"))).rejects.toThrow("-f 65001");
  expect(await database.query("SELECT SCHEMA_ID('etl') AS etl")).toEqual([{ etl: null }]);
});
