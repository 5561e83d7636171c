import { Interpreter } from "./run/interpreter.ts";
import { type Cell, Postgres } from "./run/postgres.ts";
import { Session } from "./run/session.ts";
import { parseName } from "./syntax/reader.ts";
import { toValue, type Value } from "./values.ts";

export { SqlError, Unsupported } from "./errors.ts";
export { splitBatches } from "./syntax/lexer.ts";
export type { Value } from "./values.ts";

export interface Result {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Value[])[];
}

/**
 * An empty database that runs T-SQL on PGlite. `syntax/` parses a batch, `print/` binds its names and types and prints
 * each query as PostgreSQL, `run/` interprets control flow and keeps the catalog, and `prelude.sql` holds the
 * conversions and functions that PostgreSQL lacks.
 */
export class Engine {
  private readonly session: Session;
  private readonly interpreter: Interpreter;

  private constructor(postgres: Postgres) {
    this.session = new Session(postgres);
    this.interpreter = new Interpreter(this.session);
  }

  static async open(): Promise<Engine> {
    return new Engine(await Postgres.shared());
  }

  /** What PRINT and RAISERROR have said. */
  get messages(): string[] {
    return this.session.messages;
  }

  runBatch(text: string): Result[] {
    this.session.results = [];
    this.interpreter.runBatch(text);
    return this.session.results.map(({ columns, rows }) => ({
      columns: columns.map(({ name }) => name),
      rows: rows.map((row) => row.map((cell, place) => toValue(cell, columns[place]!.type))),
    }));
  }

  /** Loads rows of text without parsing them as SQL. */
  insert(table: string, columns: readonly string[], rows: readonly (readonly Cell[])[]): void {
    this.interpreter.executor.insertText(parseName(table), columns, rows);
  }

  close(): void {
    this.session.close();
    this.interpreter.executor.close();
  }
}
