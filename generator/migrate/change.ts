import type { SqlType, Value } from "../model/sql-type.ts";
import type { ForeignKey, Index, ObjectName, Partitioning, PhysicalColumn, PhysicalTable } from "../plan/physical.ts";
import type { Module } from "../plan/module.ts";
import type { Lookup } from "../plan/loads/lookup.ts";
import type { DimensionPlan, Field } from "../plan/plan.ts";
import type { Conversion } from "./conversion.ts";
import type { DefaultSnapshot } from "./snapshot.ts";

interface Named {
  readonly name: string;
}

interface OnTable {
  readonly table: ObjectName;
}

interface OnColumn extends OnTable {
  readonly column: PhysicalColumn;
}

/** How to tell a dimension's rows that have no values of their own: special rows, inferred members and bare deletes. */
export interface Placeholders {
  /** A column that is NULL on special rows only. */
  readonly member: string;
  /** Set when the log can tell which members were only ever deleted. */
  readonly changeLog: ObjectName | undefined;
  readonly naturalKey: readonly Field[];
  /** For a column that facts fill on the members that they infer: only those with the stand-in have no value. */
  readonly inferred: { readonly column: string; readonly type: SqlType; readonly standIn: Value | null } | undefined;
}

/** A dimension, as the changes to its history see it. */
export interface DimensionView extends OnTable {
  readonly changeLog: ObjectName | undefined;
  /** The change log's time. */
  readonly time: PhysicalColumn | undefined;
  readonly key: PhysicalColumn;
  readonly naturalKey: readonly Field[];
  /** A column that is NULL on special rows only. */
  readonly member: Field;
  readonly hasHistory: boolean;
  readonly hadHistory: boolean;
  readonly hasDeletes: boolean;
}

/** A bridge's groups, all but the empty one. */
interface Groups {
  readonly key: PhysicalColumn;
  readonly emptyGroupKey: number;
}

/** A column that is filled from another of its table. */
interface Copy extends OnColumn {
  readonly from: string;
  /** The rows to leave out. */
  readonly placeholders: Placeholders | undefined;
}

interface Renaming {
  readonly from: string;
  readonly to: string;
}

interface SchemaViews {
  "create-schema": Named;
  "drop-schema": Named;
  "create-table": { readonly table: PhysicalTable };
  "drop-table": OnTable;
  "rename-table": OnTable & { readonly to: string };
  "transfer-table": OnTable & { readonly schema: string };
  "add-column": OnColumn;
  "add-required-column": OnColumn & { readonly constant: Value | null; readonly constraint: ObjectName };
  "alter-column": OnColumn & { readonly nullable: boolean };
  "rename-column": OnTable & Renaming;
  "drop-column": OnTable & { readonly column: string };
  "add-default": OnColumn & { readonly constraint: DefaultSnapshot };
  "drop-default": OnTable & { readonly column: Named; readonly constraint: ObjectName };
  "create-index": { readonly table: PhysicalTable; readonly index: Index; readonly decompresses: boolean };
  "compress-index": { readonly table: PhysicalTable; readonly index: Index };
  "rename-index": OnTable & Renaming;
  "drop-index": OnTable & Named;
  "add-foreign-key": OnTable & { readonly key: ForeignKey };
  "rename-constraint": OnTable & Renaming;
  "drop-constraint": OnTable & Named;
  "drop-module": { readonly module: ObjectName; readonly verb: "PROCEDURE" | "VIEW" };
}

interface StorageViews {
  "create-partitioning": { readonly partitioning: Partitioning; readonly filegroup: string };
  "drop-partitioning": { readonly partitioning: Partitioning };
  "split-partitions": {
    readonly table: PhysicalTable;
    /** The columnstore index, unless the migration builds it afresh anyway. */
    readonly columnstore: Index | undefined;
    readonly lastBoundary: number;
    readonly partitioning: Partitioning;
    readonly filegroup: string;
    readonly boundaries: readonly number[];
  };
  "move-table": OnTable & {
    readonly index: string;
    readonly key: PhysicalColumn;
    readonly filegroup: string;
    readonly partitioning: Partitioning | undefined;
  };
}

/** Each fails the deployment with its `message`, unless the rows allow the migration. */
interface CheckViews {
  "require-empty": OnTable & {
    /** With a delete flag, only the rows that are flagged count. */
    readonly flag: (Named & { readonly isText: boolean }) | undefined;
    readonly message: string;
  };
  "require-values": OnColumn & { readonly message: string };
  "require-converted": OnColumn & { readonly from: string; readonly message: string };
  "require-member-keys": OnColumn & { readonly key: Named; readonly specialKeys: string; readonly message: string };
  "require-free-key": OnTable & {
    readonly key: Named;
    readonly constant: number;
    readonly member: string;
    readonly message: string;
  };
}

interface RowViews {
  "copy-column": Omit<Copy, "placeholders">;
  "convert-column": Copy & { readonly conversion: Conversion; readonly message: string };
  "fill-column": OnColumn & {
    readonly constant: Value;
    readonly hasDeletes: boolean;
    readonly group: Groups | undefined;
  };
  "fill-attribute": OnColumn & Placeholders & { readonly constant: Value; readonly onPlaceholders: boolean };
  "fill-key": OnColumn & { readonly constant: Value; readonly member: string };
  "fill-source-key": OnColumn & {
    readonly key: Named;
    readonly rowKey: Named;
    readonly target: ObjectName;
    readonly targetKey: Named;
    readonly part: string;
    readonly unmatched: ObjectName | undefined;
  };
  "fill-member-times": OnTable & {
    readonly fact: ObjectName;
    readonly grain: readonly Field[];
    readonly at: readonly Field[];
    readonly startOfTime: string;
  };
  "repoint-facts": OnTable & {
    readonly key: Named;
    readonly at: readonly Field[];
    readonly target: ObjectName;
    readonly targetKey: Named;
    readonly naturalKey: readonly Field[];
  };
  "respell-keys": OnTable & {
    readonly original: ObjectName;
    /** Each part of the key, as the table and the original call it. One that `wasCaseless` may be spelt otherwise. */
    readonly parts: readonly { readonly copy: string; readonly name: string; readonly wasCaseless: boolean }[];
  };
  "fill-last-deliveries": OnTable & {
    readonly identity: readonly PhysicalColumn[];
    readonly held: ObjectName;
    readonly main: PhysicalTable;
    readonly hasPlaceholders: boolean;
  };
  "stamp-rows": { readonly stamps: readonly OnColumn[] };
  "retire-groups": OnTable & Groups;
  "empty-table": OnTable;
  "forget-deletes": OnTable & { readonly flag: string };
  "forget-tables": { readonly tables: readonly ObjectName[]; readonly names: readonly string[] };
  "rename-in-logs": { readonly tables: readonly ObjectName[]; readonly renames: readonly Renaming[] };
  "run-seed": { readonly module: Module };
  "run-step": Named & { readonly sql: string };
}

interface HistoryViews {
  "fill-change-log": DimensionView & {
    readonly attributes: readonly { readonly field: Field; readonly previous: PhysicalColumn | undefined }[];
    readonly hasPrevious: boolean;
    readonly marksVersions: boolean;
    readonly startOfTime: string;
  };
  "align-change-log": DimensionView & { readonly column: Field; readonly onlyNulls: boolean };
  "end-load-times": OnTable & {
    readonly key: readonly Field[];
    readonly copied: readonly PhysicalColumn[];
    readonly startOfTime: string;
  };
  "take-keys": OnTable & {
    readonly key: PhysicalColumn;
    readonly lookup: Lookup;
    readonly source: Field;
    /** Whether the table keeps the source key. */
    readonly isKept: boolean;
    readonly dimension: DimensionPlan | undefined;
    readonly unmatched: ObjectName | undefined;
    readonly changeLog: ObjectName | undefined;
  };
  "forget-undone-deletes": DimensionView;
  "fill-key-map": DimensionView & { readonly keyMap: PhysicalTable };
  "recompute-previous": DimensionView & { readonly column: Field; readonly previous: PhysicalColumn };
  "spread-value": DimensionView & {
    readonly column: PhysicalColumn;
    readonly from: PhysicalColumn;
    readonly isFirst: boolean;
    readonly startOfTime: string;
  };
  "collapse-versions": DimensionView & {
    readonly referrers: readonly (OnTable & { readonly column: string })[];
    readonly keyMap: ObjectName | undefined;
  };
}

/** Each kind of change, with what its template in `templates/migrate/` sees. */
type Views = SchemaViews & StorageViews & CheckViews & RowViews & HistoryViews;

/** One batch of a migration. This is the closed list of what a migration can do. */
export type Change = { [Kind in keyof Views]: { readonly kind: Kind } & Views[Kind] }[keyof Views];
