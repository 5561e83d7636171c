import type { TargetName } from "../model/warehouse.ts";

/** The pieces of SQL that a target may spell in its own way. Each is `templates/targets/<target>/<partial>.hbs`. */
export type TargetPartial = "drop-default" | "stored-text";

/** Everything in which the servers differ. Nothing is optional, so a new target must make every decision. */
export interface Target {
  readonly name: TargetName;
  /** Its name in prose. */
  readonly title: string;

  readonly supportsMerge: boolean;
  readonly supportsColumnstore: boolean;
  readonly supportsPartitions: boolean;
  readonly supportsFilegroups: boolean;
  readonly supportsCompression: boolean;
  /** Whether its versions and tiers differ in what they can deploy. */
  readonly hasEditions: boolean;
  /** Whether it leaves rowgroups, emptied heaps and timely statistics to a procedure. */
  readonly needsMaintenance: boolean;
  /** Whether a procedure reaches its owner's tables when its caller has only EXECUTE. */
  readonly supportsOwnershipChains: boolean;
  /** Whether a foreign key can be checked in one session by statements of any shape. */
  readonly supportsAnyKeyCheck: boolean;
  /** Whether TABLOCKX and HOLDLOCK keep other writers out. */
  readonly supportsLockHints: boolean;
  /** Whether RECOMPILE gives fresh plans, and TABLOCK parallel inserts. */
  readonly supportsPlanHints: boolean;
  /** Whether a join can seek in a branch of a UNION ALL that has a WHERE or a join of its own. */
  readonly supportsSeeksInUnions: boolean;

  /** Whether a procedure or view can be replaced in place, keeping its grants. */
  readonly supportsCreateOrAlter: boolean;
  /** Whether a table can be changed while a view reads it. */
  readonly supportsAlterUnderViews: boolean;
  /** Whether ALTER COLUMN can change NULL to NOT NULL, and back. */
  readonly supportsAlterNullability: boolean;
  /** Whether ALTER COLUMN can state a collation, which it must in order to keep one. */
  readonly supportsAlterCollation: boolean;
  /** Whether CONVERT writes binary as hexadecimal text when given style 1. */
  readonly supportsBinaryAsHex: boolean;
  /** Whether CONVERT to text takes style 126 whatever it converts from. */
  readonly supportsStyleOnAnyType: boolean;
  /** Whether text can be lengthened under an index. */
  readonly supportsLengtheningInPlace: boolean;
  /** Whether indexes and constraints can be renamed, and outlive their table's renaming. */
  readonly supportsRenamingIndexes: boolean;
  readonly supportsSchemaTransfer: boolean;

  /** Whether CONVERT cuts text that has an emoji, instead of failing. */
  readonly supportsCuttingEmoji: boolean;
  /** Whether a name can have `]` in it. */
  readonly supportsBracketInNames: boolean;
  /** Whether SET IDENTITY_INSERT finds a name with a space or a point, without double quotes inside its brackets. */
  readonly supportsAnyNameInIdentityInsert: boolean;
  /** The names, in this very case, that it reads as a method when they follow an alias. */
  readonly unusableColumnNames: readonly string[];

  /** Whether Unicode text can be passed for a `datetimeoffset` parameter. */
  readonly supportsTextAsOffset: boolean;
  /** The most digits after the second that its time types keep. */
  readonly timeDigits: number;

  /** What its `@@VERSION` matches, and no other target's does. */
  readonly versionPattern: RegExp;
  /** Where its catalog keeps names in lower case: past how many bytes it ends one with a hash. */
  readonly storedNameBytes: number | undefined;
  /** Whether its catalog shows an index's own name, its filter and whether it is clustered. */
  readonly showsIndexDetails: boolean;

  /** Whose version of each partial it uses. */
  readonly partials: Readonly<Record<TargetPartial, TargetName>>;
}
