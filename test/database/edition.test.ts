// No SQL Server is at hand, so the servers here are their documented answers.
import { expect, test } from "vitest";
import type { Query } from "../../generator/database/connection.ts";
import { requireEdition } from "../../generator/database/edition.ts";
import { fact, int, type WarehouseOptions } from "../../generator/index.ts";
import { readHistory } from "../../generator/migrate/history.ts";
import { renderTemplate } from "../../generator/render/templates.ts";
import { onServer, openDatabase } from "../support/database.ts";
import { generate } from "../support/warehouse.ts";

const lockOf = (options: object = {}, more: Partial<WarehouseOptions> = {}) =>
  readHistory(generate({ name: "Shop", tables: [fact("Sale", { measures: { Amount: int() }, ...options })], ...more }))
    .lock!;
const [columnstore, rowstore, placed] = [lockOf(), lockOf({ storage: "rowstore" }), lockOf({ filegroup: "Facts" })];

const installed = { Engine: 2, Version: "14.0.3456.2", Tier: null, Objective: null, CompatibilityLevel: 140 };
const azure = (Tier: string, Objective: string) => ({
  ...installed,
  Engine: 5,
  Version: "12.0.2000.8",
  Tier,
  Objective,
});

async function verdict(server: object, lock = columnstore, filegroups = ["PRIMARY"]): Promise<string | undefined> {
  const query: Query = async (sql) =>
    sql.includes("filegroups") ? filegroups.map((Name) => ({ Name })) : [{ ...server }];
  return requireEdition(query, "Shop on here", lock).then(
    () => undefined,
    (error: Error) => error.message.replace("Shop on here cannot take this output. Nothing was changed.\n  ", ""),
  );
}

test.each([
  ["SQL Server 2017", installed],
  ["Express", { ...installed, Engine: 4, Version: "16.0.1000.6" }],
  ["a managed instance, whose version is 12", { ...installed, Engine: 8, Version: "12.0.2000.8" }],
  ["S3", azure("Standard", "S3")],
  ["S12", azure("Standard", "S12")],
  ["Hyperscale", azure("Hyperscale", "HS_Gen5_8")],
])("%s takes the default output", async (_, server) => {
  expect(await verdict(server)).toBeUndefined();
});

test.each([
  [{ ...installed, Version: "13.0.6300.2" }, /^It is version 13.0.6300.2 of SQL Server. Use SQL Server 2017/],
  [{ ...installed, CompatibilityLevel: 100 }, /^Its compatibility level is 100. Raise it to 110/],
  [{ ...installed, Engine: 6 }, /^It is a Synapse pool or a Fabric warehouse/],
  [azure("Standard", "S2"), /^S2 has no columnstore, for fact.Sale. .* storage: "rowstore"/],
  [azure("Basic", "ElasticPool"), /^Basic has no columnstore/],
])("%j is refused", async (server, message) => {
  expect(await verdict(server)).toMatch(message);
});

test("only what the output uses counts", async () => {
  expect(await verdict(azure("Basic", "Basic"), rowstore)).toBeUndefined();
  expect(await verdict({ ...installed, Version: "12.0.2000.8" }, lockOf({}, { target: "babelfish" }))).toBeUndefined();
});

test("a database without read committed snapshot gets a warning", async () => {
  const warnings = (ReadsSnapshots: number | null) =>
    requireEdition(async () => [{ ...installed, ReadsSnapshots }], "Shop on here", columnstore);
  expect(await warnings(0)).toEqual([
    expect.stringMatching(/^Read committed snapshot is off, .* SET READ_COMMITTED_SNAPSHOT ON;$/),
  ]);
  expect([await warnings(1), await warnings(null)]).toEqual([[], []]);
});

test("a filegroup must exist", async () => {
  expect(await verdict(installed, placed, ["PRIMARY", "FACTS"])).toBeUndefined();
  expect(await verdict(installed, placed)).toMatch(/^It has no filegroup Facts, for fact.Sale. Add it/);
  expect(await verdict(azure("Standard", "S0"), placed)).toMatch(/no columnstore.*\n.*has only PRIMARY/);
});

test.runIf(onServer)("a server answers both questions", async ({ onTestFinished }) => {
  const database = await openDatabase();
  onTestFinished(() => database.close());
  const [edition] = await database.query(renderTemplate("deploy/read/edition", {}));
  expect(edition).toMatchObject({
    Engine: expect.any(Number),
    Version: expect.stringMatching(/^\d+\./),
    ReadsSnapshots: expect.any(Number),
  });
  expect(await database.query(renderTemplate("deploy/read/filegroups", {}))).toContainEqual({ Name: "PRIMARY" });
});
