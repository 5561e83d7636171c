/** A piece of T-SQL that you write for one migration. */
export interface HandWrittenStep {
  /** The statements, in batches parted by GO if need be. They run once, inside the deployment's transaction. */
  readonly sql: string;
  /**
   * `"during"` (default): under the new names, when new columns exist and dropped ones still do, and before NOT NULL and keys are enforced.
   * `"before"`: ahead of every generated change, under the old names. `"after"`: behind them all.
   */
  readonly when?: "before" | "during" | "after";
  /** The refused changes that this step takes care of, named as in a waiver. */
  readonly covers?: readonly string[];
}

/** How a model lets through changes that would otherwise be refused. */
export interface MigrationOptions {
  /**
   * Changes that may lose data or change its meaning, each named exactly as its diagnostic names it. A waiver counts once.
   * @example waivers: ["drop Customer.Fax"]
   */
  readonly waivers?: readonly string[];
  /**
   * Hand-written steps, by name. Each goes into the next migration, once.
   * @example steps: { KeepFaxes: { sql: "UPDATE dim.Customer SET Phone = Fax WHERE Phone IS NULL;", covers: ["drop Customer.Fax"] } }
   */
  readonly steps?: Readonly<Record<string, HandWrittenStep>>;
}
