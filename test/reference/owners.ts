// The rows of a bridge whose owners and members are of one dimension with merges.
import { type MemberRow, membershipAt, weigh } from "./bridge.ts";
import type { Members } from "./fact-members.ts";
import { END_OF_TIME } from "./rows.ts";

export interface OwnedSet {
  readonly Owner: string;
  readonly At: string;
  readonly rows: readonly MemberRow[];
}

/** Each row as its owner's version, its period, and its member's version, weight and rank. Sets are in the order sent. */
export function ownedRows(sent: readonly OwnedSet[], members: Members): unknown[][] {
  return [...new Set(sent.map(({ Owner }) => members.survivor(Owner)))].flatMap((owner) => {
    const sets = new Map<string, readonly MemberRow[]>();
    for (const key of members.keysOf(owner)) {
      const until = [...sets.keys()].sort()[0] ?? END_OF_TIME;
      for (const { Owner, At, rows } of sent) if (Owner === key && At < until) sets.set(At, rows);
    }
    const named = [owner, ...[...sets.values()].flat().map(({ Member }) => Member!)];
    const periods = [...new Set([...sets.keys(), ...named.flatMap((key) => members.starts(key))])]
      .sort()
      .map((from) => ({
        from,
        version: `${owner} from ${members.startAt(owner, from)}`,
        rows: weigh(membershipAt(sets, from), members, from),
      }))
      .filter(({ version, rows }, at, all) => version !== all[at - 1]?.version || `${rows}` !== `${all[at - 1]!.rows}`);
    return periods.flatMap(({ from, version, rows }, place) =>
      rows.map((row) => [version, from, periods[place + 1]?.from ?? END_OF_TIME, ...row]),
    );
  });
}
