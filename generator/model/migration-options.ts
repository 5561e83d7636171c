/** A piece of T-SQL that you write for one migration. */
export interface HandWrittenStep {
  /** The statements. They run once, inside the deployment's transaction. */
  readonly sql: string;
  /** `"before"` the generated changes, under the old names, or `"after"` them (default). */
  readonly when?: "before" | "after";
  /** The refused changes that this step takes care of, named as in a waiver. */
  readonly covers?: readonly string[];
}

/** How a model lets through changes that would otherwise be refused. */
export interface MigrationOptions {
  /** Changes that may lose data or change its meaning, each named exactly as its diagnostic names it. */
  readonly waivers?: readonly string[];
  /** Hand-written steps, by name. Each goes into the next migration, once. */
  readonly steps?: Readonly<Record<string, HandWrittenStep>>;
}
