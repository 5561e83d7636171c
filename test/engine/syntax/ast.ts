import type { Collation, SqlType } from "../types.ts";

/** The parts of a dotted name, unquoted. */
export type Name = readonly string[];

export interface Ordering {
  value: Expression;
  descending: boolean;
}
export interface Window {
  partitionBy: Expression[];
  orderBy: Ordering[];
  frame: string;
}
export interface Call {
  kind: "call";
  name: string;
  args: Expression[];
  distinct?: boolean;
  withinGroup?: Ordering[];
  over?: Window;
}

/** Values and predicates share one grammar. The printer refuses either in the other's place. */
export type Expression =
  | { kind: "literal"; form: "string" | "nstring" | "number" | "binary" | "null"; text: string }
  | { kind: "default" }
  | { kind: "variable"; name: string }
  | { kind: "column"; name: Name }
  | { kind: "unary"; operator: string; value: Expression }
  | { kind: "arithmetic"; operator: string; left: Expression; right: Expression }
  | { kind: "case"; branches: { when: Expression; then: Expression }[]; otherwise?: Expression }
  | { kind: "convert"; type: SqlType; value: Expression; style?: number; lenient: boolean }
  | { kind: "collate"; value: Expression; collation: Collation }
  | { kind: "atTimeZone"; value: Expression; zone: Expression }
  | { kind: "subquery"; query: Query }
  | Call
  | { kind: "compare"; operator: string; left: Expression; right: Expression }
  | { kind: "logical"; operator: "AND" | "OR"; left: Expression; right: Expression }
  | { kind: "not"; value: Expression }
  | { kind: "isNull"; value: Expression }
  | { kind: "inList"; value: Expression; list: Expression[] }
  | { kind: "inQuery"; value: Expression; query: Query }
  | { kind: "like"; value: Expression; pattern: Expression; escape?: Expression }
  | { kind: "exists"; query: Query };

export type SelectItem =
  { kind: "star"; qualifier: Name } | { kind: "value"; value: Expression; alias?: string; variable?: string };

export interface Select {
  kind: "select";
  distinct: boolean;
  top?: Expression;
  items: SelectItem[];
  into?: Name;
  from?: Source;
  where?: Expression;
  groupBy: Expression[];
  having?: Expression;
}
export interface Values {
  kind: "values";
  rows: Expression[][];
}
export interface SetOperation {
  kind: "set";
  operator: string;
  left: QueryBody;
  right: QueryBody;
}
export type QueryBody = Select | Values | SetOperation | Query;
export interface Query {
  kind: "query";
  body: QueryBody;
  orderBy: Ordering[];
  offset?: Expression;
  fetch?: Expression;
}
export interface CommonTable {
  name: string;
  columns?: string[];
  query: Query;
}

export interface NamedSource {
  kind: "table";
  name: Name;
  alias?: string;
}
export type Source =
  | NamedSource
  | { kind: "derived"; query: Query; alias: string; columns?: string[] }
  | { kind: "join"; type: string; lateral: boolean; left: Source; right: Source; on?: Expression };

export interface Assignment {
  column: Name;
  value: Expression;
}
export interface Output {
  items: SelectItem[];
  into?: Name;
  columns?: string[];
}
export type MergeAction =
  | { kind: "update"; set: Assignment[] }
  | { kind: "delete" }
  | { kind: "insert"; columns?: string[]; values: Expression[] };
export interface MergeClause {
  when: "MATCHED" | "NOT MATCHED" | "NOT MATCHED BY SOURCE";
  condition?: Expression;
  action: MergeAction;
}

export interface Insert {
  kind: "insert";
  target: Name;
  columns?: string[];
  output?: Output;
  query?: Query;
}
export interface Change {
  kind: "update" | "delete";
  top?: Expression;
  target: Name;
  set: Assignment[];
  output?: Output;
  from?: Source;
  where?: Expression;
}
export interface Merge {
  kind: "merge";
  target: NamedSource;
  source: Source;
  on: Expression;
  clauses: MergeClause[];
  output?: Output;
}
export type DataStatement = ({ kind: "select"; query: Query } | Insert | Change | Merge) & { ctes: CommonTable[] };

export interface ColumnDefinition {
  name: string;
  type: SqlType;
  nullable?: boolean;
  identity?: { seed: string; step: string };
}
export interface KeyColumn {
  name: string;
  descending: boolean;
}
/** What follows a table or an index: `WITH (DATA_COMPRESSION = ...)`, and `ON` a filegroup or a scheme and its column. */
export interface Storage {
  compression?: string;
  on?: { name: string; column?: string };
}
export interface IndexDefinition extends Storage {
  kind: "index";
  name?: string;
  constraint?: "PK" | "UQ";
  unique: boolean;
  clustered?: boolean;
  columnstore: boolean;
  columns: KeyColumn[];
  include: string[];
  filter?: Expression;
  filterText?: string;
}
export type ConstraintDefinition =
  | IndexDefinition
  | { kind: "default"; name?: string; column: string; value: Expression; text: string; withValues: boolean }
  | { kind: "check"; name?: string; condition: Expression; text: string }
  | { kind: "foreignKey"; name?: string; columns: string[]; table: Name; referenced?: string[] };
export interface TableDefinition extends Storage {
  columns: ColumnDefinition[];
  constraints: ConstraintDefinition[];
}

export interface Parameter {
  name: string;
  type: SqlType;
  fallback?: Expression;
  output: boolean;
}
export interface Argument {
  name?: string;
  value: Expression;
  output: boolean;
}

/** Statements with every variable that they declare: T-SQL scopes a variable to its whole batch. */
export interface Batch {
  statements: Statement[];
  variables: Map<string, SqlType>;
  tableVariables: Map<string, TableDefinition>;
}
export type ModuleBody =
  | { kind: "procedure"; parameters: Parameter[]; batch: Batch }
  | { kind: "view"; columns?: string[]; ctes: CommonTable[]; query: Query };

/** The boundaries of a partition function, which are integers and RANGE RIGHT, or the function of a scheme. */
export type Partitions = { boundaries: number[] } | { functionName: string };

export type SchemaStatement =
  | { kind: "createTable"; name: Name; definition: TableDefinition }
  | { kind: "createIndex"; table: Name; index: IndexDefinition }
  | { kind: "createModule"; mode: "create" | "alter" | "either"; name: Name; text: string; body: ModuleBody }
  | { kind: "createNamed"; what: string; name: string; partitions?: Partitions }
  | { kind: "alterNamed"; what: string; name: string; split?: number }
  | { kind: "addToTable"; table: Name; definition: TableDefinition; validate: boolean }
  | { kind: "alterColumn"; table: Name; column: ColumnDefinition }
  | { kind: "dropFromTable"; what: string; table: Name; names: string[]; ifExists: boolean }
  | { kind: "drop"; what: string; names: Name[]; ifExists: boolean }
  | { kind: "transfer"; schema: string; name: Name }
  | {
      kind: "maintain";
      what: "STATISTICS" | "INDEX";
      table: Name;
      index?: string;
      partition?: number;
      compression?: string;
    }
  | { kind: "truncate"; table: Name }
  | { kind: "permission"; state: string; permissions: string[]; schema?: string; object?: Name; principals: string[] };

export type ControlStatement =
  | { kind: "block"; statements: Statement[] }
  | { kind: "assign"; variable: string; value: Expression }
  | { kind: "if"; condition: Expression; then: Statement; otherwise?: Statement }
  | { kind: "while"; condition: Expression; body: Statement }
  | { kind: "break" | "continue" | "begin" | "commit" | "rollback" }
  | { kind: "return"; value?: Expression }
  | { kind: "try"; body: Statement[]; handler: Statement[] }
  | { kind: "throw" | "raiserror"; args: Expression[] }
  | { kind: "print"; value: Expression }
  | { kind: "option"; names: string[]; value: string }
  | { kind: "identityInsert"; table: Name; on: boolean }
  | { kind: "execute"; procedure: Name; args: Argument[]; status?: string }
  | { kind: "executeText"; parts: Expression[] };

export type BareStatement =
  ControlStatement | { kind: "data"; statement: DataStatement } | { kind: "schema"; statement: SchemaStatement };
export type Statement = BareStatement & { line: number };
