import { compileError } from "./errors.ts";
import type { Expression, ModuleBody, Name, Partitions } from "./syntax/ast.ts";
import type { SqlType } from "./types.ts";

// PostgreSQL knows tables, columns and constraints by number only. That leaves case, long names and renames to us.

export interface Column {
  readonly id: number;
  readonly name: string;
  readonly type: SqlType;
  readonly nullable: boolean;
  readonly identity?: { readonly seed: string; readonly step: string };
}

export interface Index {
  readonly kind: "index";
  readonly id: number;
  readonly name: string;
  readonly constraint?: "PK" | "UQ";
  readonly unique: boolean;
  readonly clustered: boolean;
  readonly columnstore: boolean;
  /** Every column that it depends on, those of its filter too. */
  readonly columns: readonly number[];
  readonly key: readonly { readonly id: number; readonly descending: boolean }[];
  readonly include: readonly number[];
  readonly filterText?: string;
  /** Of a nonclustered index. A clustered one has its table's. */
  readonly compression?: string;
}

interface Named {
  readonly id: number;
  readonly name: string;
  readonly columns: readonly number[];
}
export type Constraint =
  | Index
  | (Named & { readonly kind: "default"; readonly value: Expression; readonly text: string })
  | (Named & { readonly kind: "check"; readonly text: string })
  | (Named & { readonly kind: "foreignKey"; readonly table: number; readonly referenced: readonly number[] });

export interface Table {
  readonly kind: "table";
  readonly id: number;
  readonly schema: string;
  readonly name: string;
  /** Its name in PostgreSQL. */
  readonly physical: string;
  readonly columns: readonly Column[];
  readonly constraints: readonly Constraint[];
  /** How its rows are compressed, as `sys.partitions` says it. */
  readonly compression?: string;
  /** The partition scheme on which its rows lie. */
  readonly partitioning?: { readonly scheme: string; readonly column: number };
}

export interface Module {
  readonly kind: "module";
  readonly id: number;
  readonly schema: string;
  readonly name: string;
  readonly text: string;
  readonly body: ModuleBody;
}

export interface Property {
  readonly class: number;
  readonly major: number;
  readonly minor: number;
  readonly name: string;
  readonly value: string | null;
}

export interface Permission {
  readonly class: number;
  readonly major: number;
  readonly grantee: number;
  readonly name: string;
  readonly state: string;
}

/** Its entries are immutable, so a shallow copy is enough to roll it back. */
export interface Catalog {
  readonly objects: Map<string, Table | Module>;
  /** Schemas, roles, partition functions and partition schemes. */
  readonly named: Map<
    string,
    { readonly what: string; readonly id: number; readonly name: string; readonly partitions?: Partitions }
  >;
  readonly properties: Map<string, Property>;
  readonly permissions: Map<string, Permission>;
}

export const sameName = (left: string, right: string): boolean => left.toLowerCase() === right.toLowerCase();
export const namedKey = (what: string, name: string): string => `${what} ${name.toLowerCase()}`;
export const isTemporary = (name: Name): boolean => /^[#@]/.test(name.at(-1)!);
export const displayName = (object: Table | Module): string => [object.schema, object.name].filter(Boolean).join(".");

export function objectKey(name: Name): string {
  return `${name.at(-2) || "dbo"}\n${name.at(-1)}`.toLowerCase();
}

export function emptyCatalog(): Catalog {
  const builtIn = [
    { what: "SCHEMA", id: 1, name: "dbo" },
    { what: "SCHEMA", id: 4, name: "sys" },
    { what: "ROLE", id: 0, name: "public" },
    { what: "ROLE", id: 1, name: "dbo" },
  ];
  const named = new Map(builtIn.map((entry) => [namedKey(entry.what, entry.name), entry]));
  return { objects: new Map(), named, properties: new Map(), permissions: new Map() };
}

export function copyCatalog({ objects, named, properties, permissions }: Catalog): Catalog {
  return {
    objects: new Map(objects),
    named: new Map(named),
    properties: new Map(properties),
    permissions: new Map(permissions),
  };
}

export function tablesOf(catalog: Catalog): Table[] {
  return [...catalog.objects.values()].filter((object) => object.kind === "table");
}

export function columnNamed(table: Table, name: string): Column {
  const column = table.columns.find((candidate) => sameName(candidate.name, name));
  if (!column) throw compileError(207, `Invalid column name '${name}'.`);
  return column;
}

/** A constraint's type in sys.objects. A plain index has none: it is not an object of its schema. */
export function constraintType(constraint: Constraint): string | undefined {
  return constraint.kind === "index"
    ? constraint.constraint
    : { default: "D", check: "C", foreignKey: "F" }[constraint.kind];
}

export interface SchemaObject {
  readonly id: number;
  readonly schema: string;
  readonly name: string;
  readonly type: string;
  readonly parent: number;
}

/** Everything that shares a schema's one namespace. */
export function schemaObjects(catalog: Catalog): SchemaObject[] {
  return [...catalog.objects.values()].flatMap((object) => {
    const { id, schema, name } = object;
    if (object.kind === "module")
      return [{ id, schema, name, type: object.body.kind === "view" ? "V" : "P", parent: 0 }];
    const constraints = object.constraints.flatMap((constraint) => {
      const type = constraintType(constraint);
      return type ? [{ id: constraint.id, schema, name: constraint.name, type, parent: id }] : [];
    });
    return [{ id, schema, name, type: "U", parent: 0 }, ...constraints];
  });
}
