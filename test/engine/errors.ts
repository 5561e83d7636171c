/**
 * How far an error reaches when no TRY block catches it.
 * - statement: the batch carries on, unless XACT_ABORT is on.
 * - scope: a compile error. It ends its procedure or batch, and only a caller can catch it.
 * - batch: the batch ends. The transaction survives unless XACT_ABORT is on.
 * - transaction: the batch ends and the transaction is lost.
 * - report: RAISERROR, which stops nothing.
 */
export type Reach = "statement" | "scope" | "batch" | "transaction" | "report";

/** An error that SQL Server would raise, under SQL Server's number. */
export class SqlError extends Error {
  readonly number: number;
  reach: Reach;
  severity = 16;
  state = 1;
  line: number | undefined;
  procedure: string | undefined;
  /** Set once its effect on the transaction has been applied. */
  raised = false;

  constructor(number: number, message: string, reach: Reach = "statement") {
    super(message);
    this.number = number;
    this.reach = reach;
  }
}

/** T-SQL that the engine does not know. No TRY block catches it, so it cannot pass for a handled failure. */
export class Unsupported extends Error {
  readonly number = 0;

  constructor(what: string) {
    super(`The embedded engine does not support ${what}.`);
  }
}

export function compileError(number: number, message: string): SqlError {
  return new SqlError(number, message, "scope");
}
