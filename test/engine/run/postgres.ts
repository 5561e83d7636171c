import { readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";

/** A value in PostgreSQL's text form. */
export type Cell = string | null;

export interface Reply {
  readonly rows: Cell[][];
  readonly count: number;
}

export class PostgresError extends Error {
  readonly code: string;
  readonly detail: string;
  readonly table: string;
  readonly column: string;
  readonly constraint: string;

  constructor(fields: Record<string, string>) {
    super(fields.M);
    this.code = fields.C ?? "";
    this.detail = fields.D ?? "";
    this.table = fields.t ?? "";
    this.column = fields.c ?? "";
    this.constraint = fields.n ?? "";
  }
}

/** The process's one PGlite, spoken to synchronously in the wire protocol, so that every value stays text. */
export class Postgres {
  /** The session that has a transaction open. All sessions share one connection. */
  owner: object | undefined;
  private readonly pglite: PGlite;
  private static started: Promise<Postgres> | undefined;

  private constructor(pglite: PGlite) {
    this.pglite = pglite;
    this.run(readFileSync(new URL("../prelude.sql", import.meta.url), "utf8"));
    this.run("SET tsql.dateformat = 'mdy'");
  }

  static shared(): Promise<Postgres> {
    return (Postgres.started ??= PGlite.create().then((pglite) => new Postgres(pglite)));
  }

  /** Runs statements separated by semicolons, and returns a reply for each. */
  run(sql: string): Reply[] {
    const size = Buffer.byteLength(sql);
    const request = Buffer.alloc(size + 6, 0);
    request.write("Q");
    request.writeInt32BE(size + 5, 1);
    request.write(sql, 5);
    const raw = this.pglite.execProtocolRawSync(request);
    const response = Buffer.from(raw.buffer, raw.byteOffset, raw.byteLength);
    const replies: Reply[] = [];
    let rows: Cell[][] = [];
    for (let at = 0, end; at < response.length; at = end) {
      end = at + 1 + response.readInt32BE(at + 1);
      const kind = String.fromCharCode(response[at]!);
      if (kind === "D") {
        rows.push(readRow(response, at + 5));
      } else if (kind === "C") {
        replies.push({ rows, count: Number(/\d+$/.exec(response.toString("latin1", at + 5, end - 1))?.[0] ?? 0) });
        rows = [];
      } else if (kind === "E") {
        const fields = response.toString("utf8", at + 5, end).split("\0");
        throw new PostgresError(Object.fromEntries(fields.map((field) => [field.slice(0, 1), field.slice(1)])));
      }
    }
    return replies;
  }
}

function readRow(response: Buffer, start: number): Cell[] {
  const row: Cell[] = [];
  for (let remaining = response.readInt16BE(start), at = start + 2; remaining > 0; remaining--) {
    const size = response.readInt32BE(at);
    at += 4;
    row.push(size < 0 ? null : response.toString("utf8", at, (at += size)));
  }
  return row;
}
