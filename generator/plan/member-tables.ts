import type { Dimension } from "../model/dimension.ts";
import { bigintType, bitType, distinct, nullable, systemColumn, textType } from "./columns.ts";
import { fitted } from "./names.ts";
import { isErasable } from "./personal.ts";
import type { ObjectName, PhysicalColumn, PhysicalTable } from "./physical.ts";
import type { Field, ReferencePlan } from "./plan.ts";
import type { Context } from "./settings.ts";
import { primaryKey, sideTable } from "./tables.ts";

/** What a dimension with `merges` keeps. */
export interface Merges {
  /** Each old key, with its survivor. */
  readonly table: PhysicalTable;
  /** The views through which lookups reach the survivors: by natural key, and by another identifier. */
  readonly members: ObjectName;
  readonly identifiers: ObjectName;
}

/** What a dimension of people keeps of those who are erased. */
export interface Erased {
  readonly table: PhysicalTable;
  /** The hashes of their other identifiers, if the dimension has any. */
  readonly identifiers: PhysicalTable | undefined;
  /** The one random value that goes into those hashes. */
  readonly salt: PhysicalTable | undefined;
}

export const mergesOf = (target: ReferencePlan["target"]): Merges | undefined =>
  target.kind === "dimension" ? target.merges : undefined;

export function planMerges(
  context: Context,
  { name, options }: Dimension,
  key: PhysicalColumn,
  naturalKey: readonly Field[],
): Merges | undefined {
  if (!options.merges) return undefined;
  const survivor = systemColumn("_MemberKey", key.type, [name], "The key of the survivor's first version.");
  const view = (suffix: string): ObjectName => ({ schema: context.settings.schemas.etl, name: fitted(name + suffix) });
  return {
    table: sideTable(context, name, "Merge", {
      role: "merges",
      description: `The natural keys of ${name} that have been merged into another member, or renumbered.`,
      columns: [
        ...naturalKey,
        survivor,
        systemColumn("_LoadRunId", bigintType, [name], "The run that merged it."),
        nullable(systemColumn("_IsRenumbered", bitType, [name], "1 if the survivor itself had this key.")),
      ],
      indexes: [primaryKey(...naturalKey), { purpose: "Survivor", columns: [survivor] }],
    }),
    members: view("Survivor"),
    identifiers: view("SurvivorIdentifier"),
  };
}

function saltTable(context: Context, name: string): PhysicalTable {
  const salt = systemColumn(
    "_Salt",
    { name: "uniqueidentifier" },
    [name],
    "A random value, made at the first erasure.",
  );
  return sideTable(context, name, "ErasedSalt", {
    role: "erasedSalt",
    description: `Keeps the hashes of erased identifiers of ${name} from being looked up. Without it, they match nothing.`,
    columns: [salt],
    indexes: [primaryKey(salt)],
  });
}

function identifierHashes(context: Context, name: string, naturalKey: readonly Field[]): PhysicalTable {
  const identifier = systemColumn("_Identifier", textType(128), [name], "The identifier's name.");
  const hash = systemColumn("_Hash", { name: "binary", length: 32 }, [name], "The salted hash of its value.");
  return sideTable(context, name, "ErasedIdentifier", {
    role: "erasedIdentifiers",
    description: `Recognises rows that name an erased ${name} only by another identifier. The key is NULL where several shared a value.`,
    columns: [identifier, hash, ...naturalKey.map(nullable)],
    indexes: [primaryKey(identifier, hash)],
  });
}

export function planErased(context: Context, dimension: Dimension, naturalKey: readonly Field[]): Erased | undefined {
  if (!isErasable(dimension, context.warehouse.tables)) return undefined;
  const { name, options } = dimension;
  const hasIdentifiers = Object.keys(options.identifiers ?? {}).length > 0;
  return {
    table: sideTable(context, name, "Erased", {
      role: "erased",
      description: `The members of ${name} whose personal values are erased. Loads leave those values out.`,
      columns: [...naturalKey, systemColumn("_LoadRunId", bigintType, [name], "The run that last erased it.")],
      indexes: [primaryKey(...naturalKey)],
    }),
    identifiers: hasIdentifiers ? identifierHashes(context, name, naturalKey) : undefined,
    salt: hasIdentifiers ? saltTable(context, name) : undefined,
  };
}

export const memberTables = (merges: Merges | undefined, erased: Erased | undefined): PhysicalTable[] =>
  distinct([merges?.table, erased?.table, erased?.identifiers, erased?.salt]);
