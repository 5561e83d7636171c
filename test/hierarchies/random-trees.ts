// Dimensions with a parent, and random batches for them.
import fc from "fast-check";
import { expect } from "vitest";
import { datetime2, dimension, fact, int, varchar } from "../../generator/index.ts";
import { type Rules, ReferenceDimension } from "../reference/dimension.ts";
import { closersOf, instantsOf, lineAt, versionAt, type Versions } from "../reference/hierarchy.ts";
import { END_OF_TIME, type Row, textOf } from "../reference/rows.ts";
import type { Database } from "../support/database.ts";

export interface Design extends Pick<Rules, "sourceTime" | "deletes" | "resendsHistory"> {
  readonly name: string;
  /** The change types of the parent and of the one attribute. */
  readonly parent: 0 | 1 | 2;
  readonly title: 1 | 2;
  readonly keySource?: "keyMap" | "maxPlusOne";
}

export const designs: readonly Design[] = [
  { name: "A", parent: 1, title: 1, sourceTime: false, deletes: "ignore" },
  { name: "B", parent: 2, title: 2, sourceTime: true, deletes: "flagged" },
  { name: "C", parent: 2, title: 1, sourceTime: false, deletes: "flagged", keySource: "keyMap" },
  { name: "D", parent: 1, title: 2, sourceTime: true, deletes: "ignore", keySource: "maxPlusOne" },
  { name: "E", parent: 2, title: 2, sourceTime: false, deletes: "absent" },
  { name: "F", parent: 0, title: 1, sourceTime: true, deletes: "flagged" },
  { name: "G", parent: 2, title: 1, sourceTime: true, deletes: "ignore", resendsHistory: true },
  { name: "H", parent: 1, title: 2, sourceTime: true, deletes: "flagged", resendsHistory: true },
];

export function tablesOf({ name, parent, title, sourceTime, deletes, keySource, resendsHistory }: Design) {
  const members = dimension(name, {
    naturalKey: { Code: varchar(5) },
    attributes: { Title: int().scd(title) },
    parent: { name: "Parent", scd: parent },
    changedAt: sourceTime ? "ChangedAt" : undefined,
    deletes,
    keySource,
    resends: resendsHistory ? "history" : undefined,
  });
  const events = fact(`${name}Event`, {
    occurredAt: "At",
    attributes: { At: datetime2() },
    references: { Of: members.ref() },
  });
  return [members, events];
}

/** Members in families of five, whose parents are of their own family. */
const FAMILY = 5;
const codes = Array.from({ length: 3 * FAMILY }, (_, number) => `m${number}`);
const times = [1, 2, 3, 4].map((month) => `2024-0${month}-10T00:00:00.000`);

type Change = { readonly key: Row; readonly time: string };
type Batch = { readonly rows: readonly Row[]; readonly asOf: string } | Change;
const sorted = (rows: readonly unknown[]): string[] => rows.map((row) => JSON.stringify(row)).sort();

/** One dimension's life, in a database and in the reference model. */
export class Story {
  private readonly database: Database;
  private readonly design: Design;
  private readonly numbers: number[];
  /** The rows that loaded, and the members that were named before they came. */
  private batches: Batch[] = [];
  private named = new Set<string>();
  private readonly sold = new Set<string>();
  private held: Row[] = [];
  private days = 0;

  constructor(database: Database, design: Design, seed: number) {
    this.database = database;
    this.design = design;
    this.numbers = fc.sample(fc.nat(9999), { seed, numRuns: 3000, unbiased: true });
  }

  private pick<T>(items: readonly T[]): T {
    return items[this.numbers.pop()! % items.length]!;
  }

  private model(batches: readonly Batch[]): ReferenceDimension {
    const { parent, title, sourceTime, deletes, resendsHistory } = this.design;
    const attribute = (name: string, type: 0 | 1 | 2) => ({ name, type, required: false, placeholder: null });
    const attributes = [attribute("Title", title), attribute("Parent", parent)];
    const model = new ReferenceDimension({ key: ["Code"], attributes, sourceTime, deletes, resendsHistory });
    for (const batch of batches) {
      if ("rows" in batch) model.load(batch.rows, batch.asOf);
      else model.retract(batch.key, batch.time);
    }
    return model;
  }

  private versions(batches: readonly Batch[] = this.batches): Versions {
    const model = this.model(batches);
    model.infer([...this.named].map((Code) => ({ Code })));
    return new Map([...model.rows().values()].map((rows) => [rows[0]!.Code as string, rows]));
  }

  /** Returns a function that takes the model back to this moment. */
  mark(): () => void {
    const [batches, named, held] = [[...this.batches], new Set(this.named), [...this.held]];
    return () => Object.assign(this, { batches, named, held });
  }

  async loadFacts(): Promise<void> {
    const rows = Array.from({ length: 8 }, () => ({ Of: this.pick(codes), At: this.pick(times) }));
    await this.database.insert(`stg.${this.design.name}Event`, rows);
    await this.database.run(`EXEC etl.Load${this.design.name}Event;`);
    for (const { Of } of rows) for (const set of [this.named, this.sold]) set.add(Of);
  }

  /** Retracts a change, if possible one that hides a cycle. Returns false where that is refused, as it then must be. */
  async retract(seeksCycle: boolean): Promise<boolean> {
    const before = this.versions();
    const uncovers = (change: Change) => closersOf(before, this.versions([...this.batches, change])).length > 0;
    const changes = this.model(this.batches).changes();
    const change = (seeksCycle && changes.find(uncovers)) || this.pick(changes);
    const call = this.database.run(`EXEC etl.Retract${this.design.name} '${change.key.Code}', '${change.time}';`);
    if (uncovers(change)) {
      await expect(call).rejects.toMatchObject({ number: 50035 });
      return false;
    }
    await call;
    this.batches.push(change);
    const code = change.key.Code as string;
    const after = this.versions();
    const parents = [...after.values()].flat().flatMap(({ Parent }) => (Parent ? [Parent as string] : []));
    if (!this.sold.has(code)) this.named.delete(code);
    for (const parent of parents) this.named.add(parent);
    return true;
  }

  private randomRows(): Row[] {
    const { sourceTime, deletes } = this.design;
    return codes.flatMap((Code, number) => {
      const family = codes.slice(number - (number % FAMILY)).slice(0, FAMILY);
      const earlier = family.slice(0, number % FAMILY);
      const count = this.pick(sourceTime ? [0, 1, 1, 2] : deletes === "absent" ? [0, 1, 1, 1, 1] : [0, 1]);
      return [...new Set(Array.from({ length: count }, () => this.pick(times)))].map((ChangedAt) => ({
        Code,
        Title: this.pick([1, 1, 2]),
        Parent: this.pick([null, ...family, ...earlier, ...earlier]),
        ...(sourceTime && { ChangedAt }),
        ...(deletes === "flagged" && { IsDeleted: this.pick([false, false, false, false, true]) }),
      }));
    });
  }

  /** The rows to blame for a member's parent at a time: the change that gives it, else the deletes that uncovered it. */
  private blamed(rows: readonly Row[], member: string, time: string): Row[] {
    const own = rows.filter(({ Code }) => Code === member);
    if (!this.design.sourceTime || this.design.resendsHistory) return own;
    const logged = this.batches
      .reduce<readonly Row[]>(
        (log, batch) =>
          "rows" in batch
            ? [...log, ...batch.rows]
            : log.filter(({ Code, ChangedAt }) => Code !== batch.key.Code || ChangedAt !== batch.time),
        [],
      )
      .filter(({ Code }) => Code === member);
    const byTime = (changes: Row[]) => new Map(changes.map((change) => [change.ChangedAt as string, change]));
    const live = [...byTime([...logged, ...own])].sort().flatMap(([, change]) => (change.IsDeleted ? [] : [change]));
    const limit = ["", END_OF_TIME, time][this.design.parent]!;
    const giver = live.findLast(({ ChangedAt }) => ChangedAt! <= limit) ?? live[0]!;
    const was = (row: Row) => byTime(logged).get(row.ChangedAt as string);
    if (own.includes(giver) && textOf(giver) !== textOf(was(giver) ?? {})) return [giver];
    return own.filter((row) => row.IsDeleted && was(row)?.IsDeleted === false);
  }

  async loadMembers(): Promise<void> {
    const { name, sourceTime, deletes, resendsHistory } = this.design;
    const staged = this.randomRows();
    const asOf = new Date(Date.UTC(2024, 0, 20 + 15 * this.days++)).toISOString().slice(0, -1);
    await this.database.insert(`stg.${name}`, staged);
    await this.database.run(
      `EXEC etl.Load${name} @AsOf = '${asOf}'${deletes === "absent" ? ", @AllowMassDelete = 1" : ""};`,
    );

    const before = this.versions();
    const stopped = new Set<Row>();
    // A snapshot's held row leaves its member as it is: it does not count as absent.
    const standIn = ({ Code }: Row): Row[] => {
      const { Title, Parent, IsDeleted, IsInferred } = before.get(Code as string)?.at(-1) ?? { IsInferred: true };
      return deletes === "absent" && !IsDeleted && !IsInferred ? [{ Code, Title, Parent } as Row] : [];
    };
    const batch = (): Batch => ({ rows: staged.flatMap((row) => (stopped.has(row) ? standIn(row) : [row])), asOf });
    for (let count = -1; count < stopped.size;) {
      count = stopped.size;
      const open = staged.filter((row) => !stopped.has(row));
      for (const { member, time } of closersOf(before, this.versions([...this.batches, batch()])))
        for (const row of this.blamed(open, member, time)) stopped.add(row);
    }
    this.batches.push(batch());
    const isResent = (held: Row) =>
      staged.some(
        ({ Code, ChangedAt }) => Code === held.Code && (!sourceTime || resendsHistory || ChangedAt === held.ChangedAt),
      );
    this.held = [...this.held.filter((row) => !isResent(row)), ...stopped];
    for (const { Parent } of [...this.versions().values()].flat()) if (Parent) this.named.add(Parent as string);
  }

  /** Compares the held rows, the versions with their parents, and the whole of each bridge. */
  async compare(): Promise<void> {
    const { name, parent, title } = this.design;
    const hasHistory = parent === 2 || title === 2;
    const [rows, held, today, history] = (await this.database.run(`
      SELECT * FROM dim.${name}; SELECT * FROM held.${name}; SELECT * FROM bridge.${name}Hierarchy;
      ${parent === 2 ? `SELECT * FROM bridge.${name}HierarchyHistory;` : ""}`)) as Row[][];
    const versions = this.versions();
    const label = (row: Row | undefined): string => `${row?.Code}@${row?.ValidFrom ?? ""}`;
    const labels = new Map(rows!.map((row) => [row[`${name}Key`], row.Code === null ? "special" : label(row)]));
    const changeOf = ({ Code, Parent, ChangedAt }: Row) => [Code, Parent, ChangedAt];
    expect(sorted(held!.map(changeOf)), "held").toEqual(sorted(this.held.map(changeOf)));

    const all = [...versions.values()].flat();
    const parentOf = ({ Parent, ValidTo = END_OF_TIME }: Row): string =>
      Parent
        ? label(versions.get(Parent as string)!.findLast(({ ValidFrom }) => !hasHistory || ValidFrom! < ValidTo!))
        : "special";
    expect(
      sorted(rows!.filter(({ Code }) => Code).map((row) => [label(row), row.Parent, labels.get(row.ParentKey)])),
      "versions",
    ).toEqual(sorted(all.map((row) => [label(row), row.Parent, parentOf(row)])));

    const link = (row: Row) => [labels.get(row.DescendantKey), labels.get(row.AncestorKey), row.Depth];
    const special = [0, -1].map(() => ["special", "special", 0]);
    const linksAt = (row: Row, time: string) =>
      lineAt(versions, row.Code as string, time).map((member, depth) => [
        label(row),
        label(versionAt(versions, member, time)),
        depth,
      ]);
    expect(sorted(today!.map(link)), "today").toEqual(
      sorted([...special, ...all.flatMap((row) => linksAt(row, END_OF_TIME))]),
    );
    if (!history) return;
    const instants = instantsOf(versions);
    expect(history.filter(({ ValidFrom }) => !instants.includes(ValidFrom as string))).toEqual([]);
    const starts = new Set(history.map((row) => JSON.stringify([link(row), row.ValidFrom])));
    expect(
      history.filter((row) => starts.has(JSON.stringify([link(row), row.ValidTo]))),
      "cut spans",
    ).toEqual([]);
    for (const time of instants) {
      const inForce = ({ ValidFrom, ValidTo }: Row): boolean => ValidFrom! <= time && time < ValidTo!;
      expect(sorted(history.filter(inForce).map(link)), `at ${time}`).toEqual(
        sorted([...special, ...all.filter(inForce).flatMap((row) => linksAt(row, time))]),
      );
    }
  }
}
