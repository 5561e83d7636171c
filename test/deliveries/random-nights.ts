// Random nights: what goes wrong with the copy and the call, and what the operator does about it.
import { expect } from "vitest";
import type { Random } from "../facts/random.ts";
import { month } from "../facts/support.ts";
import { groupBy } from "../reference/rows.ts";
import { type Design, POISON } from "./random-designs.ts";
import { type Clump, MENDS, shopCode } from "./random-source.ts";
import { MAIN, MEMBERS } from "./random-subjects.ts";
import { errors, type Twins, type Written } from "./random-twins.ts";
import type { Detours } from "./random-detours.ts";

const NIGHTS = 10;
const SECOND = 1000;
const MINUTE = 60 * SECOND;

export class Nights {
  private readonly twins: Twins;
  private readonly design: Design;
  private readonly random: Random;
  private extract = 0;

  constructor(twins: Twins, design: Design, random: Random) {
    this.twins = twins;
    this.design = design;
    this.random = random;
  }

  async play(detours: Detours): Promise<void> {
    const { twins, random } = this;
    let shops = 0;
    for (let night = 2; night < 2 + NIGHTS; night++) {
      twins.now = Date.UTC(2024, 2, night, 1) + random.below(7200) * SECOND;
      if (shops === 0 || random.chance(45)) {
        const arrivals = random.list(night + 1 - shops, () => ({
          Code: shopCode(shops++),
          ChangedAt: month(1),
          Label: "x",
        }));
        const move = { Code: shopCode(random.below(3)), ChangedAt: month(1, 15), Label: random.pick(["x", "y"]) };
        await twins.loadShops([...arrivals, move]);
      }
      if (night % 2 === 1) await twins.detour(detours, night);
      await this.night(random.chance(8) ? [] : twins.source.extract(night));
      twins.now += 300 * MINUTE;
      if (random.chance(50)) await this.settleHeldRows();
    }
    await this.callUntilDone();
    await twins.loseShops(detours);
    await this.settleHeldRows();
    await this.callUntilDone();
  }

  private async night(clumps: Clump[]): Promise<void> {
    const { twins, design, random } = this;
    const fate = random.pick(["loads", "loads", "loads", "loads", "missed", "missed", "fails", "skipped", "halts"]);
    const victim = clumps.find(
      ({ table, rows: [row, twin] }) => table === MAIN && !twin && !row[MENDS] && !row.IsDeleted,
    );
    if (fate === "halts" && design.halts && victim) victim.rows[0] = { ...victim.rows[0], Amount: POISON };

    const writes = this.writesOf(clumps);
    const isSlow = random.chance(20);
    if (writes.length > 0 && random.chance(20)) {
      await this.copy(writes.slice(0, 1 + random.below(writes.length)), isSlow);
      // Stamps cannot show a retry that starts sooner than a slow copy's next statement would have.
      twins.now += !isSlow && random.chance(30) ? 5 * SECOND : 20 * MINUTE;
    }
    await this.copy(writes, isSlow);

    if (fate === "missed") return;
    if (fate === "fails" || (fate === "skipped" && (design.waits || design.discards))) {
      await twins.callInOutage(fate === "fails" ? "Subject" : "Shop", random.chance(70));
      const [staged] = random.shuffled(twins.staging.rows.filter((row) => this.canStageAgain(row)));
      if (staged && random.chance(50)) await this.stageAgain(staged);
      if (random.chance(70)) return;
    }
    await this.callUntilDone();
  }

  /** Splits an extract into statements. Rows with one key stay together, or it would seem to recur. */
  private writesOf(clumps: Clump[]): Clump[][] {
    const { twins, random } = this;
    const count = random.pick([1, 1, 2, 3]);
    const keyOf = (clump: Clump) => twins.staging.signs.keyOf({ table: clump.table, row: clump.rows[0] }) ?? clump;
    const together = groupBy(random.shuffled(clumps), keyOf);
    return [...groupBy([...together.values()], () => random.below(count)).values()].map((write) => write.flat());
  }

  /** Writes one extract, in one statement or several. A load may start before the last. */
  private async copy(writes: Clump[][], isSlow: boolean): Promise<void> {
    const { twins, design, random } = this;
    const wasEmpty = twins.staging.rows.length === 0;
    const total = writes
      .flat()
      .filter(({ table }) => table === MAIN)
      .flatMap(({ rows }) => rows).length;
    this.extract++;
    for (const [place, clumps] of writes.entries()) {
      twins.now += (isSlow ? 3 * MINUTE : SECOND) + random.below(2000);
      await twins.write(
        clumps.flatMap(({ table, rows }) => rows.map((row) => ({ table, row }))),
        this.extract,
      );
      if (place === writes.length - 1 || !wasEmpty || !random.chance(25)) continue;
      if (design.mustBeEnded) await twins.call();
      else if (place === 0) expect(await twins.call({ ExpectedRows: total + 1 })).toBeDefined();
    }
    if (writes.length > 0 && (design.mustBeEnded || random.chance(10))) await this.endDelivery();
  }

  /** Ends each extract that nothing has ended yet. */
  private async endDelivery(): Promise<void> {
    const { twins, random } = this;
    for (const rows of [...groupBy(twins.staging.open, ({ extract }) => extract).values()].slice(0, -1))
      await twins.endDelivery({ until: rows.at(-1)!.stamp });
    await twins.endDelivery({ asOf: random.chance(50) ? (twins.now += SECOND) : undefined });
  }

  /** Calls the load, and does what each error asks for, until staging is empty. */
  private async callUntilDone(): Promise<void> {
    const { twins, random } = this;
    let AllowMassDelete: true | undefined;
    for (let error = await twins.call(); error; error = await twins.call({ AllowMassDelete })) {
      const { rows } = twins.staging;
      if (error === errors.massDelete) AllowMassDelete = true;
      if (error === errors.unclear) {
        await twins.endDelivery({
          until: Math.max(...rows.filter(({ extract }) => extract === rows[0]!.extract).map(({ stamp }) => stamp)),
        });
        if (random.chance(15)) await twins.discardDelivery();
      }
      if (error === errors.halted) {
        const [poisoned, another] = rows.filter(({ row }) => row.Amount === POISON);
        if (!another && this.canStageAgain(poisoned) && random.chance(70)) await this.stageAgain(poisoned);
        else await twins.updatePoison();
      }
    }
  }

  /** Whether a row has no copy, and the only delivery that waits is its own. */
  private canStageAgain(staged: Written): boolean {
    const { rows } = this.twins.staging;
    const time = (row) => (this.design.kind === "bridge" ? row.ChangedAt : "");
    const keyOf = ({ table, row }: Written) => String([table, row[this.design.key], row.Line, row.Member, time(row)]);
    return (
      !staged.row[MENDS] &&
      rows.length > 1 &&
      rows.every((other) => other.extract === staged.extract && (other === staged || keyOf(other) !== keyOf(staged)))
    );
  }

  /** Mends a failed delivery by deleting a row and inserting it again. */
  private async stageAgain(staged: Written): Promise<void> {
    const { twins } = this;
    await twins.deleteStaged(staged);
    twins.now += 30 * MINUTE;
    const row = staged.row.Amount === POISON ? { ...staged.row, Amount: 1 } : staged.row;
    await twins.write([{ table: staged.table, row }], staged.extract);
    if (this.design.mustBeEnded) await twins.endDelivery({});
  }

  /** Corrects and releases some of the damaged rows, however old they are, and discards a few. */
  private async settleHeldRows(): Promise<void> {
    const { twins, random } = this;
    for (const [table, { rows }] of Object.entries(twins.subject.held)) {
      for (const held of random.shuffled(rows.filter(({ row }) => row[MENDS])).slice(0, 1 + random.below(4))) {
        const { [MENDS]: values, ...row } = held.row;
        let choice = random.pick(["corrected", "corrected", "corrected", "corrected", "as it is", "discarded"]);
        // A member that comes to light after its fact was dropped is not for releasing.
        if (table === MEMBERS && twins.subject.teams.wereDropped(values.Id, held.delivery)) choice = "discarded";
        if (choice === "corrected") held.row = row;
        await twins.settle(table, held, { corrected: values, "as it is": {} }[choice]);
      }
    }
    if (random.chance(40)) await this.callUntilDone();
  }
}
