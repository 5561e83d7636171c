import { BIGINT, DATETIME2, INT, type SqlType, sqlType, SYSNAME } from "../types.ts";
import type { Session } from "./session.ts";

type Source = readonly [SqlType, (session: Session) => string | number | null | undefined];

let lastInstant = 0;

/** Microseconds since 1970. It follows Date.now, and never repeats. */
function instant(): number {
  return (lastInstant = Math.max(lastInstant + 1, Date.now() * 1000));
}

function timestamp(): string {
  const now = instant();
  return `${new Date(Math.floor(now / 1000)).toISOString().slice(0, 19).replace("T", " ")}.${String(now % 1e6).padStart(6, "0")}`;
}

const constant = (text: string): Source => [SYSNAME, () => text];
const legacyClock: Source = [sqlType("datetime"), () => `${timestamp().slice(0, 22)}0`];

/** Global variables, and the functions that read the session. The server's time zone is UTC. */
export const SESSION_VALUES: Readonly<Record<string, Source>> = {
  "@@rowcount": [INT, ({ rowCount }) => rowCount],
  "@@error": [INT, ({ errorNumber }) => errorNumber],
  "@@trancount": [INT, ({ transaction }) => transaction?.depth ?? 0],
  "@@spid": [sqlType("smallint"), () => 51],
  "@@datefirst": [sqlType("tinyint"), ({ options }) => options.dateFirst],
  "@@lock_timeout": [INT, ({ options }) => options.lockTimeout],
  "@@version": constant("Embedded T-SQL engine on PGlite"),
  rowcount_big: [BIGINT, ({ rowCount }) => rowCount],
  xact_state: [sqlType("smallint"), ({ transaction }) => (!transaction ? 0 : transaction.doomed ? -1 : 1)],
  scope_identity: [sqlType("numeric", { precision: 38 }), ({ frame }) => frame.identity],
  error_number: [INT, ({ caught }) => caught.at(-1)?.number],
  error_severity: [INT, ({ caught }) => caught.at(-1)?.severity],
  error_state: [INT, ({ caught }) => caught.at(-1)?.state],
  error_line: [INT, ({ caught }) => caught.at(-1)?.line],
  error_procedure: [SYSNAME, ({ caught }) => caught.at(-1)?.procedure],
  error_message: [sqlType("nvarchar", { length: 4000 }), ({ caught }) => caught.at(-1)?.message.slice(0, 4000)],
  sysutcdatetime: [DATETIME2, timestamp],
  sysdatetime: [DATETIME2, timestamp],
  sysdatetimeoffset: [sqlType("datetimeoffset"), () => `${instant()}.${"0".repeat(840)}`],
  getdate: legacyClock,
  getutcdate: legacyClock,
  original_login: constant("sa"),
  suser_sname: constant("sa"),
  suser_name: constant("sa"),
  user_name: constant("dbo"),
  host_name: constant("embedded"),
  app_name: constant("embedded"),
  db_name: constant("scratch"),
};
