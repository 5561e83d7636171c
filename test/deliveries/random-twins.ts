// A warehouse and its reference model, side by side. Each step is done to both, and each load is compared.
import { expect } from "vitest";
import type { Random } from "../facts/random.ts";
import { Members } from "../reference/fact-members.ts";
import type { HeldRow } from "../reference/held.ts";
import { groupBy, type Row, textOf, type Value } from "../reference/rows.ts";
import { type Delivery, type Staged, Staging } from "../reference/staging.ts";
import type { Database } from "../support/database.ts";
import { type Design, POISON } from "./random-designs.ts";
import { Source } from "./random-source.ts";
import { MAIN, MEMBERS, signsOf, type Subject, subjectOf } from "./random-subjects.ts";
import type { Detours } from "./random-detours.ts";

export interface Written extends Staged {
  /** The row as the source spelt it. */
  readonly spelt: Row;
  /** The extract that it truly belongs to, which neither the load nor the model is told. */
  readonly extract: number;
}

export const errors = {
  rowCount: 50004,
  halted: 50007,
  massDelete: 50008,
  unclear: 50012,
};

const iso = (time: number): string => new Date(time).toISOString().slice(0, -1);
const literal = (value: Value): string =>
  value === null ? "NULL" : typeof value === "string" ? `N'${value}'` : String(Number(value));
const assignments = (row: Row): string[] => Object.entries(row).map(([name, value]) => `${name} = ${literal(value)}`);
const parameters = (given: Record<string, Value | undefined>): string =>
  Object.entries(given)
    .flatMap(([name, value]) => (value === undefined ? [] : [`@${name} = ${literal(value)}`]))
    .join(", ");
const rowsIn = (rows: readonly Staged[], table: string): Row[] =>
  rows.filter((each) => each.table === table).map(({ row }) => row);

export class Twins {
  readonly source: Source;
  readonly staging: Staging<Written>;
  readonly subject: Subject;
  /** All that the database was told, to show with a failure. */
  readonly script: string[] = [];
  /** The story's own clock, which gives every stamp and `@AsOf`. */
  now = Date.UTC(2024, 1, 28);
  private readonly database: Database;
  private readonly design: Design;
  private readonly shops = new Members();
  private lastRun = 0;

  constructor(database: Database, design: Design, random: Random, histories: number) {
    this.database = database;
    this.design = design;
    this.source = new Source(design, random, histories);
    this.staging = new Staging(signsOf(design));
    this.subject = subjectOf(design, this.shops);
  }

  async loadShops(changes: { Code: string; ChangedAt: string; Label: string }[]): Promise<void> {
    for (const { Code, ChangedAt, Label } of changes) this.shops.change(Code, ChangedAt, Label);
    await this.insert(
      "Shop",
      changes.map((change) => ({ ...change, _StagedAt: iso(this.now) })),
    );
    await this.run(`EXEC etl.LoadShop @AsOf = '${iso((this.now += 1000))}';`);
  }

  /** Loads wrong deliveries and undoes them, unless a real one waits. */
  async detour(detours: Detours, night: number): Promise<void> {
    if (this.staging.rows.length > 0) return;
    await detours.take(night, this.now);
    const [{ Id }] = await this.database.query("SELECT MAX(LoadRunId) AS Id FROM etl.LoadRun;");
    this.lastRun = Id;
  }

  /** Members go away and come back, after which no row may be lost or changed. */
  async loseShops(detours: Detours): Promise<void> {
    // A fact that waits again would take the newer members that are held for it, or wait for them.
    if (this.design.hasTeam) {
      await this.run(`DELETE FROM held.${MEMBERS};`);
      this.subject.held[MEMBERS]!.rows = [];
      await this.call();
    }
    await detours.loseShops((this.now += 1000));
    const [{ Id }] = await this.database.query("SELECT MAX(LoadRunId) AS Id FROM etl.LoadRun;");
    this.lastRun = Id;
    await this.compare([]);
  }

  /** Stages rows with one stamp. */
  async write(rows: readonly { table: string; row: Row }[], extract: number): Promise<void> {
    const written = rows.map(({ table, row }) => ({
      table,
      row,
      spelt: this.source.spell(row),
      stamp: this.now,
      extract,
    }));
    for (const table of [MAIN, MEMBERS]) {
      const own = written.filter((each) => each.table === table);
      await this.insert(
        table,
        own.map(({ spelt }) => ({ ...spelt, _StagedAt: iso(this.now) })),
      );
    }
    this.staging.write(written);
  }

  async deleteStaged(written: Written): Promise<void> {
    const values = assignments({ ...written.spelt, _StagedAt: iso(written.stamp) });
    await this.run(`DELETE FROM stg.${written.table} WHERE ${values.join(" AND ").replaceAll("= NULL", "IS NULL")};`);
    this.staging.delete(written);
  }

  async updatePoison(): Promise<void> {
    await this.run(
      `UPDATE stg.Subject SET Amount = 1 WHERE ${this.design.isText ? `Amount LIKE N'%${POISON}%'` : `Amount = ${POISON}`};`,
    );
    for (const written of this.staging.rows.filter(({ row }) => row.Amount === POISON)) {
      written.row = { ...written.row, Amount: 1 };
      written.spelt.Amount = this.design.isText ? "1" : 1;
    }
  }

  async endDelivery({ asOf, until }: { asOf?: number; until?: number }): Promise<void> {
    const given = parameters({ TableName: MAIN, AsOf: asOf && iso(asOf), Until: until && iso(until) });
    await this.run(`EXEC etl.EndDelivery ${given};`);
    this.staging.end(asOf, until);
  }

  async discardDelivery(): Promise<void> {
    await this.run("EXEC etl.DiscardDelivery N'Subject';");
    this.staging.remove(this.staging.next(this.now) as Delivery<Written>);
  }

  /** Corrects a held row and releases it, or without values discards it. */
  async settle(table: string, held: HeldRow, values?: Row): Promise<void> {
    const stored = await this.database.query(`SELECT * FROM held.${table} ORDER BY HeldRowId;`);
    const { HeldRowId } =
      stored.find((row) => this.heldText(row) === textOf({ ...held.row, HeldStatus: held.status })) ??
      expect.fail(`held.${table} lacks ${JSON.stringify(held)}`);
    const changes = assignments(this.source.spell(values ?? {}));
    if (changes.length > 0)
      await this.run(`UPDATE held.${table} SET ${changes.join(", ")} WHERE HeldRowId = ${HeldRowId};`);
    await this.run(`EXEC etl.${values ? "Release" : "Discard"}HeldRows N'${table}', @HeldRowId = ${HeldRowId};`);
    held.row = { ...held.row, ...values };
    this.subject.held[table]![values ? "release" : "discard"](held);
  }

  /** A call that fails before it reads a row: the table's own hook throws, or that of the shops, which it needs. */
  async callInOutage(table: "Subject" | "Shop", hasAsOf: boolean): Promise<void> {
    const asOf = hasAsOf ? (this.now += 1000) : undefined;
    this.staging.call(asOf);
    await this.run(`INSERT INTO dbo.Outage (TableName) VALUES (N'${table}');`);
    const error = await this.errorOf(
      `EXEC etl.Load${table === MAIN ? MAIN : "All"} ${parameters({ AsOf: asOf && iso(asOf) })};`,
    );
    await this.run("DELETE FROM dbo.Outage;");
    expect(error?.message).toBe(
      table === MAIN ? "The source is out." : "Shop failed: The source is out. Subject was skipped.",
    );
    await this.compare([]);
  }

  /** Calls the load, and returns the number of the error that stopped it. */
  async call({ ExpectedRows, AllowMassDelete }: { ExpectedRows?: number; AllowMassDelete?: true } = {}): Promise<
    number | undefined
  > {
    const asOf = (this.now += 1000);
    const takeBack = this.staging.call(asOf);
    const runs: Row[] = [];
    let failure: number | undefined;
    let next = this.staging.next(asOf) ?? { rows: [], asOf };
    for (; next && !failure; next = this.staging.next(asOf)) {
      if (next === "refused") failure = errors.unclear;
      else
        failure =
          this.failureOf(rowsIn(next.rows, MAIN), ExpectedRows, AllowMassDelete) ?? void runs.push(this.load(next));
    }
    if (failure === errors.rowCount || failure === errors.massDelete) takeBack();

    const error = await this.errorOf(
      `EXEC etl.LoadSubject ${parameters({ AsOf: iso(asOf), ExpectedRows, AllowMassDelete })};`,
    );
    expect(error?.number, error?.message ?? "the load must fail").toBe(failure);
    if (failure === errors.unclear) expect(error.message).toContain("EndDelivery");
    await this.compare(runs);
    return failure;
  }

  private failureOf(
    rows: Row[],
    expectedRows: number | undefined,
    allowsMassDelete: boolean | undefined,
  ): number | undefined {
    if (expectedRows !== undefined && expectedRows !== rows.length) return errors.rowCount;
    if (rows.some(({ Amount }) => Amount === POISON)) return errors.halted;
    return !allowsMassDelete && this.subject.isMassDelete?.(rows) ? errors.massDelete : undefined;
  }

  /** Gives the model a delivery, and returns what the run's log must say. */
  private load(delivery: Delivery<Written>): Row {
    const rows = rowsIn(delivery.rows, MAIN);
    // A run that reads no rows has no time.
    const readsRows = rows.length > 0 || this.subject.held[MAIN].rows.some(({ status }) => status !== "Held");
    const counts = this.subject.load(rows, rowsIn(delivery.rows, MEMBERS), iso(delivery.asOf));
    this.expectWholeSets(delivery.rows);
    this.staging.remove(delivery);
    const zeros = counts && Object.fromEntries(factCounts.map((name) => [name, counts[name] ?? 0]));
    return { AsOf: readsRows ? iso(delivery.asOf) : null, RowsStaged: rows.length, ...zeros };
  }

  /** Holds the rules themselves to the truth: a set or a snapshot that loads is that of one extract, and all of it. */
  private expectWholeSets(rows: readonly Written[]): void {
    const { isSnapshot, setOf } = this.staging.signs;
    const wholeOf = (row: Written) => (isSnapshot ? "snapshot" : setOf(row));
    for (const [whole, own] of groupBy(rows, wholeOf)) {
      const sent = this.staging.rows.filter((row) => wholeOf(row) === whole && row.extract === own.at(-1).extract);
      const texts = (list: Written[]) => new Set(list.map(({ row }) => textOf(row)));
      // A snapshot may have been copied twice, since its copies collapse.
      if (isSnapshot) expect(texts(own), "the snapshot").toEqual(texts(sent));
      else if (whole !== null) expect(own, `the set ${whole}`).toEqual(sent);
    }
  }

  private async compare(expectedRuns: Row[]): Promise<void> {
    const tables = Object.entries(this.subject.held);
    const [runs, rows, ...others] = await this.database.run(`
      SELECT * FROM etl.LoadRun
      WHERE TableName = N'Subject' AND Status = 'Succeeded' AND Process LIKE N'%LoadSubject%' AND LoadRunId > ${this.lastRun}
      ORDER BY LoadRunId;
      ${this.subject.query}
      ${tables.map(([table]) => `SELECT * FROM held.${table}; SELECT COUNT(*) AS Staged FROM stg.${table};`).join("\n")}`);
    this.lastRun = runs.at(-1)?.LoadRunId ?? this.lastRun;
    const boundaries = (list: Row[]) => list.map(({ AsOf, RowsStaged }) => ({ AsOf, RowsStaged }));
    expect(boundaries(runs), "the deliveries").toEqual(boundaries(expectedRuns));
    expectSame(
      "the table",
      rows.map((row) => textOf(this.source.unspell(row))),
      this.subject.expected().map(textOf),
    );
    for (const [place, [table, held]] of tables.entries()) {
      const expected = held.rows.map(({ row, status }) => textOf({ ...row, HeldStatus: status }));
      expectSame(
        `held.${table}`,
        others[place * 2].map((row) => this.heldText(row)),
        expected,
      );
      expect(others[place * 2 + 1], `stg.${table}`).toEqual([{ Staged: rowsIn(this.staging.rows, table).length }]);
    }
    expect(runs, "the counts").toMatchObject(expectedRuns);
  }

  private heldText(row: Row): string {
    const own = Object.entries(row).filter(([name]) => name === "HeldStatus" || !/^Held|^Reason$|^_/.test(name));
    return textOf(this.source.unspell(Object.fromEntries(own)));
  }

  private async insert(table: string, rows: Row[]): Promise<void> {
    if (rows.length === 0) return;
    const columns = Object.keys(rows[0]!);
    const values = rows.map((row) => `\n  (${columns.map((name) => literal(row[name]!)).join(", ")})`);
    this.script.push(`INSERT INTO stg.${table} (${columns.join(", ")}) VALUES${values.join(",")};`);
    await this.database.insert(`stg.${table}`, rows);
  }

  private async run(sql: string): Promise<void> {
    this.script.push(sql);
    await this.database.run(sql);
  }

  private errorOf(sql: string): Promise<{ number: number; message: string } | undefined> {
    return this.run(sql).then(
      () => undefined,
      (error) => error,
    );
  }
}

const factCounts = [
  ...["RowsRetried", "RowsInserted", "RowsUpdated", "RowsDeleted", "RowsUnchanged", "RowsDuplicated"],
  ...["RowsSuperseded", "RowsHeld", "RowsDiscarded", "FactsReplaced"],
];

/** Compares two bags of rows, and shows only those that differ. */
function expectSame(what: string, actual: string[], expected: string[]): void {
  const missing = [...expected];
  const extra = actual.filter((row) => !missing.includes(row) || !missing.splice(missing.indexOf(row), 1));
  const shown = (rows: string[]) =>
    rows
      .map((row) =>
        JSON.parse(row)
          .map(([name, value]) => `${name}=${value}`)
          .join(" "),
      )
      .sort();
  expect(shown(extra), what).toEqual(shown(missing));
}
