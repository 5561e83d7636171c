import { describe, expect, test } from "vitest";
import { datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { LARGE_BATCH, month, useWarehouse } from "../dimensions/support.ts";
import { contentsOf, procedureOf } from "./sabotage.ts";

const text = nvarchar(20);

const kinds = [
  { name: "Overwritten", scd: 1, merge: true },
  { name: "Versioned", scd: 2, merge: true, deletes: "flagged", keySource: "keyMap" },
  { name: "Logged", scd: 2, merge: true, deletes: "flagged", keySource: "keyMap", changedAt: "At" },
  { name: "LoggedFlat", scd: 3, merge: false, changedAt: "At", keySource: "maxPlusOne" },
  { name: "Snapshot", scd: 6, merge: false, deletes: "absent", keySource: "maxPlusOne" },
  { name: "LoggedSnapshot", scd: 2, merge: false, deletes: "absent", changedAt: "At" },
] as const;

describe.each([true, false])("merge: %s", (merge) => {
  const Country = dimension("Country", { naturalKey: { Code: text } });
  const chosen = kinds.filter((kind) => kind.merge === merge);
  const tables = chosen.flatMap(({ name, scd, merge: _merge, ...options }) => {
    const members = dimension(name, {
      ...options,
      naturalKey: { Id: int() },
      attributes: { City: text.scd(scd).required(), Note: text },
      references: { Country: Country.ref() },
    });
    return [
      members,
      fact(`${name}Sale`, {
        occurredAt: "SoldAt",
        attributes: { SoldAt: datetime2() },
        references: { Buyer: members.ref({ onUnknown: "unknown" }) },
      }),
    ];
  });
  const options = { name: "Failures", merge, tables: [Country, ...tables] };
  const warehouse = useWarehouse(options);
  const { load, stage, rows, lastRun } = warehouse;
  const contents = contentsOf(options);

  test.each(chosen)("$name: a failure after any write changes nothing, and the next load is right", async (kind) => {
    const { name } = kind;
    const { database } = warehouse;
    const row = (Id: number, City: string | null, number: number, Country = "no") => ({
      Id,
      City,
      Note: `In month ${number}`,
      Country,
      ...("changedAt" in kind && { At: month(number) }),
    });
    await load(name, [row(1, "Oslo", 1), row(2, "Bergen", 1), row(3, null, 1), row(6, "Bodø", 1)], { AsOf: month(1) });
    await load(name, [row(1, "Oslo", 2), row(2, "Molde", 2), row(6, "Bodø", 1)], { AsOf: month(2) });
    await load(
      `${name}Sale`,
      [1, 2, 4].map((Buyer) => ({ Buyer, SoldAt: month(6) })),
    );
    // A change, a change back (with source time, a correction), a mended held row, a member that a fact awaits, a bad row and a repeat.
    await stage(name, [
      row(1, "Lund", 3, "se"),
      row(2, "Bergen", 2),
      row(3, "Hamar", 1),
      row(4, "Alta", 3),
      row(5, null, 3),
      row(6, "Bodø", 1),
    ]);

    const before = await contents(database);
    const procedure = await procedureOf(options, name);
    // Only a snapshot with a row that has no key reaches the first, and only a load that leaves no held row the next two.
    // Nor is staging compared in place while a row is held, unless it is a snapshot. Those have tests below.
    const unreached = /\[ErrorEvent\]|ELSE IF NOT EXISTS|^DELETE FROM \S+LastDelivery\];/;
    const isCompared = (sql: string) => sql.includes("DifferentKey") && !name.endsWith("Snapshot");
    const writes = procedure.writes.filter(({ sql }) => !unreached.test(sql) && !isCompared(sql));
    expect(writes.length).toBeGreaterThan(8);
    for (const [place, write] of writes.entries()) {
      await procedure.inject(database, write, `THROW 59999, N'Failure ${place}.', 1;`);
      const error = await load(name, [], { AsOf: month(3) }).catch((thrown) => thrown);
      expect(error, write.sql).toMatchObject({
        number: 59999,
        message: `Failure ${place}.`,
      });
      expect(await contents(database), write.sql).toEqual(before);
    }
    expect(
      await rows(`
        SELECT r.Status, r.Message, e.ErrorNumber, e.Message AS EventMessage, @@TRANCOUNT AS Transactions
        FROM etl.LoadRun AS r
        LEFT JOIN etl.ErrorEvent AS e ON e.LoadRunId = r.LoadRunId
        WHERE r.Status <> 'Succeeded'
        ORDER BY r.LoadRunId;`),
    ).toEqual(writes.map((_, place) => ["Failed", `Failure ${place}.`, 59999, `Failure ${place}.`, 0]));

    await procedure.restore(database);
    await load(name, [], { AsOf: month(3) });
    expect(await lastRun()).toMatchObject({ Status: "Succeeded", RowsStaged: 6, RowsHeld: 1 });
    expect(
      await rows(
        `SELECT d.Id, d.City, c.Code FROM dim.Current${name} AS d JOIN dim.Country AS c ON c.CountryKey = d.CountryKey ORDER BY d.Id;`,
      ),
    ).toEqual([
      [1, "Lund", "se"],
      [2, "Bergen", "no"],
      [3, "Hamar", "no"],
      [4, "Alta", "no"],
      [6, "Bodø", "no"],
    ]);
    expect(
      await rows(
        `SELECT d.Id, d.City FROM fact.${name}Sale AS f JOIN dim.${name} AS d ON d.${name}Key = f.BuyerKey ORDER BY d.Id;`,
      ),
    ).toEqual([
      [1, "Lund"],
      [2, "Bergen"],
      [4, "Alta"],
    ]);
    expect(await rows(`SELECT Id FROM held.${name} UNION ALL SELECT Id FROM stg.${name};`)).toEqual([[5]]);
  });
});

describe("the writes that only some runs reach", () => {
  const Store = dimension("Store", { naturalKey: { Id: int() }, attributes: { City: text.scd(2).required() } });
  const options = { name: "Failures", tables: [Store] };
  const warehouse = useWarehouse(options);
  const { load, stage, rows, lastRun } = warehouse;
  const contents = contentsOf(options);

  /** Makes the load fail after each of some writes, and then lets it succeed. Returns how many there were. */
  async function failAfter(list: "writes" | "idleWrites", pattern: RegExp): Promise<number> {
    const { database } = warehouse;
    const before = await contents(database);
    const procedure = await procedureOf(options, "Store");
    const writes = procedure[list].filter(({ sql }) => pattern.test(sql));
    for (const write of writes) {
      await procedure.inject(database, write, "THROW 59999, N'Failure.', 1;");
      await expect(load("Store"), write.sql).rejects.toMatchObject({ number: 59999 });
      expect(await contents(database), write.sql).toEqual(before);
      expect(await lastRun()).toMatchObject({ Status: "Failed", Message: "Failure." });
    }
    await procedure.restore(database);
    await load("Store");
    return writes.length;
  }

  test("the delete of the staged rows that repeat their members", async () => {
    await load("Store", [
      { Id: 0, City: "Oslo" },
      { Id: 1, City: "Oslo" },
    ]);
    await stage("Store", [
      { Id: 0, City: "Lund" },
      ...Array.from({ length: LARGE_BATCH }, () => ({ Id: 1, City: "Oslo" })),
    ]);
    expect(await failAfter("writes", /DifferentKey/)).toBeGreaterThan(0);
    expect(await lastRun()).toMatchObject({ Status: "Succeeded", RowsUnchanged: LARGE_BATCH, RowsUpdated: 1 });
  });

  test("the clearing of the last deliveries, once nothing is held", async () => {
    await load("Store", [
      { Id: 1, City: null },
      { Id: 2, City: "Oslo" },
    ]);
    expect(await rows("SELECT Id FROM etl.StoreLastDelivery;")).toEqual([[2]]);
    await stage("Store", [{ Id: 1, City: "Lund" }]);
    expect(await failAfter("writes", /ELSE IF NOT EXISTS|^DELETE FROM \S+LastDelivery\];/)).toBe(2);
    expect(await rows("SELECT Id FROM etl.StoreLastDelivery UNION ALL SELECT Id FROM held.Store;")).toEqual([]);
  });

  test("the end of a run that has nothing to read", async () => {
    expect(await failAfter("idleWrites", /FinishRun/)).toBe(1);
    expect(await rows("SELECT Status FROM etl.LoadRun ORDER BY LoadRunId;")).toEqual([["Failed"], ["Succeeded"]]);
  });
});
