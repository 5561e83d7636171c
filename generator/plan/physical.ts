import type { ModelPath } from "../model/path.ts";
import type { SqlType, Value } from "../model/sql-type.ts";

export interface ObjectName {
  readonly schema: string;
  readonly name: string;
}

/** What a physical table is for. With `owner` and `reference` it identifies the table whatever its name. */
export type TableRole =
  | "main" // dim.<Name>, fact.<Name> or bridge.<Name>
  | "staging"
  | "held"
  | "changeLog" // a dimension's, or a history bridge's, changes as they were received
  | "keyMap"
  | "identifiers" // the normalised identifiers of a dimension, or of a fact's reference; derived, and refilled by its seed when empty
  | "hierarchy" // bridge.<Name>Hierarchy; derived, and refilled by its seed when empty
  | "hierarchyHistory"
  | "group" // bridge.<Name>Group
  | "unmatched" // the source keys of facts that their natural key did not find, for one reference
  | "lastDelivery" // which delivery last brought each key of an intake, while it has held rows
  | "lastOrder" // the highest value of `orderedBy` that was loaded for each key
  | "merges" // a dimension's old keys, each with its survivor
  | "erased" // the natural keys of a dimension's erased members
  | "erasedIdentifiers" // the hashes of their other identifiers
  | "erasedSalt" // the random value in those hashes
  | "tombstones" // the grains and times of deleted facts
  | "members" // the members of each fact as they were staged, for one bridge reference
  | `undo:${string}` // the rows of the table with that role, as they were before recent runs
  | "system"; // the same in every warehouse; `owner` is its default name

/** What a column is for. With `of` and `part` it identifies the column within its table whatever its name. */
export type ColumnRole =
  | "value" // the model column `of`
  | "previous" // type 3 of the model column `of`
  | "current" // type 6 of the model column `of`
  | "kept" // in a change log: whether the change sent NULL for the model column `of`
  | "key" // the surrogate key of the reference `of`
  | "source" // the natural key column, or identifier attribute, `part` of the reference `of`
  | "changedAt"
  | "system"; // `of` is a fixed word: "Key", "ValidFrom", "Reason"

export interface ColumnId {
  readonly role: ColumnRole;
  readonly of: string;
  readonly part?: string;
}

/** Compares text by code point. */
export const binaryCollation = "Latin1_General_100_BIN2";

export interface PhysicalColumn {
  readonly id: ColumnId;
  readonly name: string;
  readonly type: SqlType;
  readonly nullable: boolean;
  /** Text that is kept in `binaryCollation`, and not in the database's. */
  readonly caseSensitive?: boolean;
  /** The first value of an IDENTITY column. */
  readonly identity?: number;
  /** What fills it when a writer gives no value. */
  readonly default?: "utcNow";
  readonly description?: string;
  readonly origin: ModelPath;
}

/** `column = value`, or `column IS NOT NULL` without a value. */
export interface IndexFilter {
  readonly column: string;
  readonly equals?: Value;
}

export interface Index {
  readonly name: string;
  readonly kind: "primary" | "unique" | "plain" | "columnstore";
  readonly clustered: boolean;
  /** Empty for columnstore. */
  readonly columns: readonly string[];
  readonly include: readonly string[];
  readonly filter: readonly IndexFilter[];
  /** Where it is not its table's. */
  readonly compression?: "page";
  readonly origin: ModelPath;
}

export interface ForeignKey {
  readonly name: string;
  readonly column: string;
  readonly target: ObjectName;
  readonly targetColumn: string;
}

/** RANGE RIGHT on an int column. Only the clustered index lies on the scheme. */
export interface Partitioning {
  readonly functionName: string;
  readonly schemeName: string;
  readonly column: string;
  readonly boundaries: readonly number[];
}

export interface PhysicalTable extends ObjectName {
  readonly role: TableRole;
  /** The model table that it belongs to. */
  readonly owner: string;
  /** The fact's reference that it belongs to, for `unmatched`, `identifiers`, `members` and a bridge's `staging` and `held`. */
  readonly reference?: string;
  readonly description?: string;
  readonly columns: readonly PhysicalColumn[];
  readonly indexes: readonly Index[];
  readonly foreignKeys: readonly ForeignKey[];
  readonly filegroup?: string;
  readonly compression?: "row" | "page" | "archive";
  readonly partitioning?: Partitioning;
  /** For `identifiers` and a hierarchy: how its rows are derived. When this changes, a migration empties the table. */
  readonly derivation?: string;
  readonly origin: ModelPath;
}
