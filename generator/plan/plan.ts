import type { ChangeType, ColumnSource, ColumnSpec } from "../model/column.ts";
import type { Junk } from "../model/junk.ts";
import type { Describe, ModelPath } from "../model/path.ts";
import type { ReferenceOptions, UnknownPolicy } from "../model/reference.ts";
import type { SqlType, Value } from "../model/sql-type.ts";
import type { Source } from "../model/table-options.ts";
import type { Bridge } from "../model/bridge.ts";
import type { Calendar } from "../model/calendar.ts";
import type { Dimension } from "../model/dimension.ts";
import type { Fact } from "../model/fact.ts";
import type { SchemaRole, Table, Warehouse } from "../model/warehouse.ts";
import type { Target } from "../targets/target.ts";
import type { FactKey } from "./fact-keys.ts";
import type { Probe } from "./fact-storage.ts";
import type { HierarchyPlan } from "./hierarchy.ts";
import type { HoldersOf } from "./holders.ts";
import type { Erased, Merges } from "./member-tables.ts";
import type { Module } from "./module.ts";
import type { ObjectName, PhysicalColumn, PhysicalTable } from "./physical.ts";

/** The warehouse's options with their defaults filled in. */
export interface Settings {
  readonly name: string;
  readonly target: Target;
  readonly merge: boolean;
  readonly timeZone: string;
  /** The type of a time that a caller passes, with an offset or without. Outside UTC, only a `sql_variant` keeps which it was. */
  readonly givenTimeType: "datetimeoffset" | "sql_variant";
  readonly schemas: Readonly<Record<SchemaRole, string>>;
  readonly roles: Readonly<Record<"loader" | "reader" | "auditor" | "steward", string>>;
  readonly version: string | undefined;
  readonly lockTimeoutMilliseconds: number;
  /** The application lock that every load shares and a deployment takes exclusively. */
  readonly lockName: string;
  /** For how many days the runs of a table can be undone. */
  readonly undoDaysOf: (table: string) => number;
}

/** A column that a load works with: a model column, a part of a reference's source key, a change time or a flag. */
export interface Field extends PhysicalColumn {
  /** What the model said about it. */
  readonly spec: ColumnSpec;
  /** Compared as a key, in the database's collation, and not as an attribute. */
  readonly isKey: boolean;
  /** Its change type, on a dimension's attributes and references. */
  readonly scd: ChangeType | undefined;
  /** What an inferred member has here. */
  readonly placeholder: Value | null;
  /** On the source key of a reference with `from`: the time that gives it. */
  readonly takenFrom?: Field;
}

export interface SpecialRowPlan {
  readonly name: string;
  readonly key: number;
  readonly label: string;
  /** Each is a whole source key, part by part. */
  readonly sourceValues: readonly (readonly Value[])[];
}

/** One of a dimension's other identifiers. */
export interface IdentifierPlan {
  readonly name: string;
  readonly number: number;
  readonly parts: readonly { readonly field: Field; readonly steps: readonly object[] }[];
}

/** A reference to a dimension or a calendar. */
export interface ReferencePlan {
  readonly name: string;
  readonly options: ReferenceOptions;
  readonly target: DimensionPlan | CalendarPlan;
  readonly onUnknown: UnknownPolicy;
  /** `<Reference>Key`. */
  readonly key: PhysicalColumn;
  /** The staged source key, in the order of the target's natural key. */
  readonly source: readonly Field[];
  /** The identifiers that are tried after the natural key, over their staged columns. */
  readonly identifiers: readonly IdentifierPlan[];
  /** The times that pick the version; the first that is not NULL counts. Empty for "current" and for a target without history. */
  readonly at: readonly Field[];
  /** The times at which its identifiers are matched, likewise. Empty for the present. */
  readonly matchedAt: readonly Field[];
  /** The special row for a missing key. */
  readonly missingKey: number;
  readonly description: string | undefined;
  readonly origin: ModelPath;
}

/** A fact's reference to a bridge. */
export interface GroupReferencePlan {
  readonly name: string;
  readonly options: ReferenceOptions;
  readonly bridge: BridgePlan;
  /** `<Reference>Key`, which holds a group's key. */
  readonly key: PhysicalColumn;
  /** As on `ReferencePlan`. */
  readonly at: readonly Field[];
  /** How its members arrive. */
  readonly intake: IntakePlan;
  readonly members: PhysicalTable;
  readonly regroup: ObjectName;
  readonly description: string | undefined;
  readonly origin: ModelPath;
}

/** A fact's reference to a junk dimension. */
export interface JunkReferencePlan extends Pick<
  ReferencePlan,
  "name" | "options" | "at" | "missingKey" | "description" | "origin"
> {
  readonly target: JunkPlan;
  /** `<Reference>Key`, which the load works out before it writes, and which the fact then stores like a value. */
  readonly key: Field;
  /** `<Reference><Attribute>` for each of the target's attributes. */
  readonly source: readonly Field[];
}

/** Where a column of a table that reports read gets its value. */
export type ColumnOrigin =
  | { readonly kind: "field"; readonly field: Field }
  /** `Previous<Field>` or `Current<Field>`. */
  | { readonly kind: "companion"; readonly field: Field }
  | { readonly kind: "reference"; readonly reference: ReferencePlan }
  | { readonly kind: "group"; readonly reference: GroupReferencePlan }
  | { readonly kind: "junk"; readonly reference: JunkReferencePlan }
  /** The load works it out, from this staged field if from any. */
  | { readonly kind: "system"; readonly field: Field | undefined };

/** What every kind of table hands to the later stages. */
interface TablePlanBase<T extends Table, Kind extends string = T["kind"]> {
  readonly kind: Kind;
  /** The builder that made it. */
  readonly modelKind: T["kind"];
  readonly name: string;
  /** The table as the model wrote it. */
  readonly options: T["options"];
  readonly description: string | undefined;
  readonly main: PhysicalTable;
  /** All of its physical tables, `main` included. */
  readonly tables: readonly PhysicalTable[];
  /** The tables that it refers to, by name. */
  readonly dependsOn: readonly string[];
  /** Its load, if it has one of its own. */
  readonly load: Loading | undefined;
  /** Every way by which rows reach that load. */
  readonly intakes: readonly IntakePlan[];
  /** The columns that the model declares on it. */
  readonly declared: readonly Field[];
  /** Its references to dimensions and calendars, a bridge's member and owner included. */
  readonly references: readonly ReferencePlan[];
  readonly groupReferences: readonly GroupReferencePlan[];
  /** The origin of each column of `main`, by name. */
  readonly origins: ReadonlyMap<string, ColumnOrigin>;
}

/** One way by which rows arrive: a staging table, and the `held` table for those that do not load. */
export interface IntakePlan {
  readonly staging: PhysicalTable;
  readonly held: PhysicalTable;
  /** Which delivery last brought each key. Not where each brings all, nor for rows without a key or with an order. */
  readonly lastDelivery: PhysicalTable | undefined;
  /** For a bridge's members: the fact's reference. */
  readonly reference: string | undefined;
  readonly source: ColumnSource;
  readonly isText: boolean;
  /** Every column of a row in the load, derived ones too. */
  readonly fields: readonly Field[];
  /** Those that the source supplies. */
  readonly staged: readonly Field[];
  /** What names a row, or a set of rows. Empty for an append-only fact. */
  readonly key: readonly Field[];
  /** Whether the rows of one key and change time load, wait and replace their predecessors together. */
  readonly isSet: boolean;
  /** What tells the rows of a set apart, if anything does. */
  readonly line: readonly Field[];
  readonly changedAt: Field | undefined;
  /** What orders the changes of one key and time, and the table that remembers the last. */
  readonly orderedBy: Field | undefined;
  readonly lastOrder: PhysicalTable | undefined;
  /** With `deletes: "absent"`: the columns whose values a delivery covers, and whether each covers the whole table. */
  readonly absence: { readonly within: readonly Field[]; readonly isWhole: boolean } | undefined;
  /** The staged `IsDeleted`. */
  readonly deleteFlag: Field | undefined;
}

/** A table's load, with the intake of its own rows. */
export interface Loading extends IntakePlan {
  readonly procedure: ObjectName;
  readonly source: Source;
  /** Whether it takes only the deliveries that `etl.EndDelivery` has ended. */
  readonly onlyEnded: boolean;
  /** Whether its change log has rows in load time, from before it had `changedAt`. */
  readonly hasLoadTimes: boolean;
  /** The doc comment on each screen, by the screen's name. */
  readonly screenDescriptions: ReadonlyMap<string, string | undefined>;
}

interface Referable {
  readonly key: PhysicalColumn;
  readonly naturalKey: readonly Field[];
  readonly specialRows: readonly SpecialRowPlan[];
  readonly unknownKey: number;
  readonly notApplicableKey: number;
  readonly hasHistory: boolean;
  /** The table that serves lookups: the key map if there is one, else `main`. */
  readonly lookup: PhysicalTable;
}

/** A calendar, or a time of day. */
export interface CalendarPlan extends TablePlanBase<Calendar>, Referable {
  /** The model's own columns, which are the last of `main`. */
  readonly own: readonly Field[];
}

export interface DimensionPlan extends TablePlanBase<Dimension>, Referable {
  readonly load: Loading;
  /** The model's attributes, then the source keys of its references, which the dimension keeps as attributes. */
  readonly attributes: readonly Field[];
  readonly identifiers: readonly IdentifierPlan[];
  readonly deletes: "ignore" | "flagged" | "absent";
  readonly keySource: "identity" | "keyMap" | "maxPlusOne";
  readonly changeLog: PhysicalTable | undefined;
  readonly identifierTable: PhysicalTable | undefined;
  readonly merges: Merges | undefined;
  readonly erased: Erased | undefined;
  readonly hierarchy: HierarchyPlan | undefined;
}

/** The combinations of some attributes. The facts' loads fill it. */
export interface JunkPlan extends TablePlanBase<Junk>, Referable {
  readonly attributes: readonly Field[];
}

/** What both kinds of bridge have. */
export interface Membership {
  readonly member: ReferencePlan;
  /** `Share` and `Sequence`, where used. */
  readonly share: Field | undefined;
  readonly sequence: Field | undefined;
  readonly attributes: readonly Field[];
  readonly measures: readonly Field[];
}

/** A bridge between facts and groups of members. The facts' loads fill it. */
export interface BridgePlan extends TablePlanBase<Bridge>, Membership {
  readonly isShared: boolean;
  readonly group: PhysicalTable;
  readonly groupKey: PhysicalColumn;
}

/** A bridge that hangs on a dimension, and has history. */
export interface HistoryBridgePlan extends TablePlanBase<Bridge, "historyBridge">, Membership {
  readonly load: Loading;
  readonly owner: ReferencePlan;
  readonly changeLog: PhysicalTable;
  readonly regroup: ObjectName;
}

export interface FactPlan extends TablePlanBase<Fact> {
  readonly load: Loading;
  readonly key: PhysicalColumn;
  readonly attributes: readonly Field[];
  readonly measures: readonly Field[];
  /** Empty without a grain, and `replaceBy` first with one. A reference counts by its source key, which the fact then keeps. */
  readonly grain: readonly Field[];
  readonly replaceBy: readonly Field[];
  readonly occurredAt: Field | undefined;
  /** The fields that the fact table keeps. */
  readonly stored: readonly Field[];
  readonly junkReferences: readonly JunkReferencePlan[];
  readonly tombstones: PhysicalTable | undefined;
  /** For a columnstore with a grain or sets. */
  readonly probe: Probe | undefined;
  /** Whether it does without foreign keys and indexes on its references, and the keys that are then unguarded. */
  readonly isLean: boolean;
  readonly unguardedKeys: readonly FactKey[];
}

export type TablePlan = CalendarPlan | DimensionPlan | JunkPlan | BridgePlan | HistoryBridgePlan | FactPlan;

/** Everything that is decided about a warehouse, before any SQL is written. */
export interface Plan {
  readonly model: Warehouse;
  readonly settings: Settings;
  readonly describe: Describe;
  readonly description: string | undefined;
  /** In load order: each after the tables that it refers to. */
  readonly tables: readonly TablePlan[];
  /** The system tables, then each table's own. A foreign key's target comes before it. */
  readonly physical: readonly PhysicalTable[];
  /** Who holds the keys and values of a dimension or calendar. */
  readonly holdersOf: HoldersOf;
  /** In the order to deploy them: procedures (callees first), views, seeds. */
  readonly modules: readonly Module[];
}

/** The type of `ValidFrom`, `ValidTo`, `@AsOf` and every other time that the loads keep. */
export const timeType: SqlType = { name: "datetime2", scale: 7 };
