import { createRequire } from "node:module";
import type * as Zod from "zod/mini";
import type { ColumnRole, TableRole } from "../plan/physical.ts";
import type { Lock } from "./lock.ts";
import { historyTypes, type TableMeaning } from "./meaning.ts";

/** A path below the output folder, on every system. */
const staysInside = (path: string): boolean => path.split("/").every((part) => /^(?!\.\.?$)[^\\:\0]+$/.test(part));

function lockSchema(z: typeof Zod): Zod.ZodMiniType<Lock> {
  const { array, literal, number, object, optional, record, string } = z;
  const word = <Word extends string>(): Zod.ZodMiniType<Word> => z.custom((value) => typeof value === "string");
  const [name, names, flag] = [string(), array(string()), optional(literal(true))];
  const constant = z.union([string(), number(), z.boolean()]);
  const file = string().check(z.refine(staysInside));
  const hash = string().check(z.regex(/^[\da-f]{64}$/));
  const objectName = { schema: name, name };

  const part = object({
    name,
    renamedFrom: optional(name),
    scd: optional(z.enum(historyTypes)),
    target: optional(name),
    at: optional(names),
  });
  const meaning = object({
    name,
    kind: word<TableMeaning["kind"]>(),
    renamedFrom: optional(name),
    key: optional(names),
    line: optional(names),
    options: record(name, constant),
    specialRows: optional(record(name, number())),
    columns: array(part),
    references: array(part),
    rules: optional(array(object({ option: name, of: name, value: string() }))),
  });
  const column = object({
    name,
    type: string(),
    required: flag,
    caseSensitive: flag,
    identity: optional(number()),
    default: optional(object({ name, value: literal("utcNow") })),
    role: optional(word<ColumnRole>()),
    of: optional(name),
    part: optional(name),
  });
  const index = object({
    name,
    kind: z.enum(["primary", "unique", "plain", "columnstore"]),
    clustered: flag,
    columns: names,
    include: optional(names),
    filter: optional(array(object({ column: name, equals: optional(constant) }))),
    compression: optional(literal("page")),
  });
  const table = object({
    ...objectName,
    role: word<TableRole>(),
    owner: name,
    reference: optional(name),
    filegroup: optional(name),
    compression: optional(z.enum(["row", "page", "archive"])),
    partitioning: optional(object({ functionName: name, schemeName: name, column: name, boundaries: array(number()) })),
    derivation: optional(string()),
    columns: array(column),
    order: optional(names),
    indexes: array(index),
    foreignKeys: array(object({ name, column: name, target: object(objectName), targetColumn: name })),
  });
  return object({
    target: name,
    timeZone: name,
    version: optional(object({ name, fingerprint: string() })),
    schemas: object({ stg: name, dim: name, fact: name, bridge: name, held: name, etl: name }),
    formerJournalSchemas: names,
    formerViews: array(object({ ...objectName, droppedBy: number() })),
    migrations: array(object({ name: string().check(z.regex(/^\d{4,}_\w+$/)), hash })),
    steps: array(object({ name, migration: name, hash })),
    waivers: names,
    model: array(meaning),
    tables: array(table),
    modules: array(object({ ...objectName, kind: z.enum(["procedure", "view"]), file })),
    files: array(file),
  });
}

let schema: Zod.ZodMiniType<Lock> | undefined;

/** Whether parsed JSON has the form of a lock, of any format. zod is loaded only once there is a lock to check. */
export function isLock(value: unknown): value is Lock {
  schema ??= lockSchema(createRequire(import.meta.url)("zod/mini") as typeof Zod);
  return schema.safeParse(value).success;
}
