import { START_OF_TIME } from "./rows.ts";

/** A source key as the database's collation sees it, or null when it is missing. */
export const keyOf = (source: unknown): string | null =>
  String(source ?? "")
    .trimEnd()
    .toUpperCase() || null;

/** A key's tracked value from a time on. Null is a delete. */
type Change = readonly [key: string, time: string, value: string | null];

/** As much of a dimension as facts can see: which members exist, and when their versions start. */
export class Members {
  private changes = new Map<string, Map<string, string | null>>();
  readonly inferred = new Set<string>();
  /** Each old key's survivor. */
  private readonly merged = new Map<string, string>();
  /** The old keys that their survivor itself had. */
  private readonly renumbered = new Set<string>();
  private readonly erased = new Set<string>();

  /** Records a member's tracked value from a time on. Null is a delete. A second change at one time is a correction. */
  change(source: string, time: string, value: string | null): void {
    const key = keyOf(source)!;
    this.changes.set(key, (this.changes.get(key) ?? new Map()).set(time, value));
    this.inferred.delete(key);
  }

  /** Records a delivery. A key from before a renumbering gives way to a newer one, and only repeats a delete. */
  deliver(changes: readonly Change[]): void {
    const rank = (key: string): number => this.keysOf(this.survivor(key)).indexOf(key);
    const counted = changes.filter(([key, time, value]) => {
      const member = this.writtenBy(key);
      if (member !== key && value === null && this.changes.get(member)?.get(time) !== null) return false;
      return !changes.some(([other, at]) => at === time && this.writtenBy(other) === member && rank(other) < rank(key));
    });
    for (const [key, time, value] of counted) this.change(this.writtenBy(key), time, value);
  }

  logged(): Change[] {
    return [...this.changes].flatMap(([key, own]) => [...own].map(([time, value]): Change => [key, time, value]));
  }

  /** Every version, those of merged duplicates too, by its start. */
  versions(): Change[] {
    return [...this.changes.keys()].flatMap((key) =>
      this.versionsOf(key).map(([time, value]): Change => [key, time, value]),
    );
  }

  retract(key: string, time: string): void {
    const own = this.changes.get(key)!;
    own.delete(time);
    if (own.size === 0) this.changes.delete(key);
  }

  /** Returns what puts the changes back as they are now. */
  remember(): () => void {
    const before = structuredClone(this.changes);
    return () => void (this.changes = before);
  }

  erase(key: string): void {
    this.erased.add(key);
  }

  isErased(key: string): boolean {
    return this.keysOf(this.survivor(key)).some((each) => this.erased.has(each));
  }

  /** A survivor's own key, then its old ones, the last merged first. */
  keysOf(survivor: string): string[] {
    return [survivor, ...[...this.merged.keys()].reverse().filter((key) => this.survivor(key) === survivor)];
  }

  /** The member that a row of the dimension changes. A duplicate's rows stay its own. */
  writtenBy(key: string): string {
    return this.renumbered.has(key) ? this.survivor(key) : key;
  }

  /** The member that a key stands for. */
  survivor(key: string): string {
    return this.merged.has(key) ? this.survivor(this.merged.get(key)!) : key;
  }

  /** Merges one member into another, or renumbers it. Returns words of the refusal, if there is one. */
  merge(from: string, to: string): string | undefined {
    const into = this.survivor(to);
    if (this.merged.has(from)) return this.survivor(from) === into ? undefined : "already merged";
    if (!this.changes.has(from) && !this.inferred.has(from)) return "no member";
    if (from === into) return "cycle";
    for (const key of this.keysOf(this.changes.has(into) ? from : into)) this.renumbered.delete(key);
    if (!this.changes.has(into)) this.renumbered.add(from);
    if (!this.changes.has(into) && this.changes.has(from)) {
      this.changes.set(into, this.changes.get(from)!);
      this.changes.delete(from);
      this.inferred.delete(into);
    }
    this.merged.set(from, into);
    if (this.inferred.delete(from)) this.infer(into);
    return undefined;
  }

  /** The same object for as long as a member keeps its rows, whatever its key. */
  historyOf(key: string): object | undefined {
    return this.changes.get(this.survivor(key));
  }

  isReal(key: string): boolean {
    return this.changes.has(this.survivor(key));
  }

  /** Whether a source key names a member that has not come. */
  lacks(source: unknown): boolean {
    const key = keyOf(source);
    return key !== null && !this.isReal(key);
  }

  /** Adds a placeholder unless the member exists, and says whether it did. */
  infer(source: string): boolean {
    const key = this.survivor(source);
    if (this.isReal(key) || this.inferred.has(key)) return false;
    this.inferred.add(key);
    return true;
  }

  /** When each of a member's versions starts. */
  starts(key: string): string[] {
    const later = this.versionsOf(this.survivor(key)).slice(1);
    return [START_OF_TIME, ...later.map(([time]) => time)];
  }

  private versionsOf(key: string): [string, string | null][] {
    return [...(this.changes.get(key) ?? [])]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .filter(([, value], index, all) => index === 0 || value !== all[index - 1]![1])
      .map(([time, value], index) => [index === 0 ? START_OF_TIME : time, value]);
  }

  /** The start of the version in force at a time. */
  startAt(key: string, time: string): string {
    return this.starts(key)
      .filter((start) => start <= time)
      .at(-1)!;
  }
}
