import { type Catalog, type Index, namedKey, schemaObjects, type Table, tablesOf } from "../catalog.ts";
import { Unsupported } from "../errors.ts";
import type { Name } from "../syntax/ast.ts";
import {
  BIT,
  INT,
  isNumber,
  isString,
  maxLength,
  type SqlType,
  sqlType,
  storage,
  TEXT,
  TRAITS,
  traits,
} from "../types.ts";
import type { Environment, Relation } from "./context.ts";
import { quote } from "./convert.ts";

type Cell = string | number | boolean | null | undefined;
/** Column names, each with a prefix for its type (# int, ? bit, otherwise text), and the rows. */
type View = readonly [string, (catalog: Catalog, environment: Environment) => Cell[][]];

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  U: "USER_TABLE",
  V: "VIEW",
  P: "SQL_STORED_PROCEDURE",
  PK: "PRIMARY_KEY_CONSTRAINT",
  UQ: "UNIQUE_CONSTRAINT",
  F: "FOREIGN_KEY_CONSTRAINT",
  C: "CHECK_CONSTRAINT",
  D: "DEFAULT_CONSTRAINT",
};

const schemaId = (catalog: Catalog, name: string): Cell => catalog.named.get(namedKey("SCHEMA", name))?.id;
const collationName = (type: SqlType): Cell =>
  isString(type) ? { ci: "SQL_Latin1_General_CP1_CI_AS", bin: "Latin1_General_100_BIN2" }[type.collation] : null;

function objectsOf(...types: string[]): View {
  return [
    "#object_id name #schema_id #parent_object_id type type_desc ?is_ms_shipped",
    (catalog) =>
      schemaObjects(catalog)
        .filter(({ type }) => types.length === 0 || types.includes(type))
        .map(({ id, name, schema, parent, type }) => [
          id,
          name,
          schemaId(catalog, schema),
          parent,
          type.padEnd(2),
          DESCRIPTIONS[type],
          false,
        ]),
  ];
}

function namedOf(what: string, idColumn: string): View {
  return [
    `name #${idColumn}`,
    ({ named }) => [...named.values()].filter((entry) => entry.what === what).map(({ name, id }) => [name, id]),
  ];
}

function perTable(rows: (table: Table, catalog: Catalog) => Cell[][]): View[1] {
  return (catalog) => tablesOf(catalog).flatMap((table) => rows(table, catalog));
}

function indexesOf(table: Table): (Index & { number: number })[] {
  return table.constraints
    .filter((item) => item.kind === "index")
    .map((index, place) => ({ ...index, number: index.clustered ? 1 : place + 2 }));
}

function precisionOf(type: SqlType): number {
  const digits = { time: 8, datetime2: 19, datetimeoffset: 26 }[type.name];
  return digits === undefined ? type.precision : digits + (type.scale && type.scale + 1);
}

const VIEWS: Readonly<Record<string, View>> = {
  "sys.objects": objectsOf(),
  "sys.tables": objectsOf("U"),
  "sys.views": objectsOf("V"),
  "sys.procedures": objectsOf("P"),
  "sys.key_constraints": objectsOf("PK", "UQ"),
  "sys.schemas": namedOf("SCHEMA", "schema_id"),
  "sys.database_principals": namedOf("ROLE", "principal_id"),
  "sys.partition_functions": namedOf("PARTITION FUNCTION", "function_id"),
  "sys.partition_schemes": namedOf("PARTITION SCHEME", "data_space_id"),
  "sys.types": [
    "name #system_type_id #user_type_id",
    () =>
      Object.entries(TRAITS)
        .filter(([, { id }]) => id > 0)
        .map(([name, { id }]) => [name, id, id]),
  ],
  "sys.columns": [
    "#object_id name #column_id #system_type_id #user_type_id #max_length #precision #scale collation_name ?is_nullable " +
      "?is_identity ?is_computed #default_object_id",
    perTable((table) =>
      table.columns.map(({ id, name, type, nullable, identity }) => [
        table.id,
        name,
        id,
        traits(type).id,
        traits(type).id,
        maxLength(type),
        precisionOf(type),
        type.scale,
        collationName(type),
        nullable,
        identity !== undefined,
        false,
        table.constraints.find(({ kind, columns }) => kind === "default" && columns[0] === id)?.id ?? 0,
      ]),
    ),
  ],
  "sys.indexes": [
    "#object_id name #index_id #type type_desc ?is_unique ?is_primary_key ?is_unique_constraint ?has_filter filter_definition " +
      "?is_disabled ?is_hypothetical",
    perTable((table) => {
      const indexes = indexesOf(table);
      const heap = indexes.some(({ clustered }) => clustered)
        ? []
        : [[table.id, null, 0, 0, "HEAP", false, false, false, false, null, false, false]];
      return [
        ...heap,
        ...indexes.map(({ name, number, clustered, columnstore, unique, constraint, filterText }) => [
          table.id,
          name,
          number,
          (clustered ? 1 : 2) + (columnstore ? 4 : 0),
          `${clustered ? "" : "NON"}CLUSTERED${columnstore ? " COLUMNSTORE" : ""}`,
          unique,
          constraint === "PK",
          constraint === "UQ",
          filterText !== undefined,
          filterText,
          false,
          false,
        ]),
      ];
    }),
  ],
  // One row for a table's own rows, however many partitions they lie in, and one for each other index. They are not counted.
  "sys.partitions": [
    "#object_id #index_id data_compression_desc #hobt_id #rows",
    perTable((table) => [
      [
        table.id,
        Number(indexesOf(table).some(({ clustered }) => clustered)),
        table.compression ?? "NONE",
        table.id,
        null,
      ],
      ...indexesOf(table)
        .filter(({ clustered }) => !clustered)
        .map(({ id, number, compression }) => [table.id, number, compression ?? "NONE", id, null]),
    ]),
  ],
  // Nothing is kept in pages.
  "sys.allocation_units": ["#container_id #type #data_pages", () => []],
  // Only indexes have statistics, and they share their table's counts.
  "sys.stats": [
    "#object_id name #stats_id",
    perTable((table) => indexesOf(table).map(({ name, number }) => [table.id, name, number])),
  ],
  "sys.dm_db_stats_properties": [
    "#object_id #stats_id #rows #modification_counter",
    (catalog, { statistics }) =>
      tablesOf(catalog).flatMap((table) => {
        const { size, changed } = statistics.countsOf(table);
        return indexesOf(table).map(({ number }) => [table.id, number, size, changed]);
      }),
  ],
  // Rows are never gathered in rowgroups.
  "sys.column_store_row_groups": [
    "#object_id #index_id #partition_number state_description #total_rows #deleted_rows",
    () => [],
  ],
  "sys.index_columns": [
    "#object_id #index_id #index_column_id #column_id #key_ordinal ?is_descending_key ?is_included_column",
    perTable((table) =>
      indexesOf(table).flatMap(({ number, key, include }) => [
        ...key.map(({ id, descending }, place) => [table.id, number, place + 1, id, place + 1, descending, false]),
        ...include.map((id, place) => [table.id, number, key.length + place + 1, id, 0, false, true]),
      ]),
    ),
  ],
  "sys.foreign_keys": [
    "#object_id name #schema_id #parent_object_id #referenced_object_id ?is_disabled ?is_not_trusted",
    perTable((table, catalog) =>
      table.constraints
        .filter((item) => item.kind === "foreignKey")
        .map((key) => [key.id, key.name, schemaId(catalog, table.schema), table.id, key.table, false, false]),
    ),
  ],
  "sys.foreign_key_columns": [
    "#constraint_object_id #constraint_column_id #parent_object_id #parent_column_id #referenced_object_id #referenced_column_id",
    perTable((table) =>
      table.constraints
        .filter((item) => item.kind === "foreignKey")
        .flatMap((key) =>
          key.columns.map((id, place) => [key.id, place + 1, table.id, id, key.table, key.referenced[place]]),
        ),
    ),
  ],
  "sys.check_constraints": [
    "#object_id name #parent_object_id definition ?is_disabled ?is_not_trusted",
    perTable((table) =>
      table.constraints
        .filter((item) => item.kind === "check")
        .map(({ id, name, text }) => [id, name, table.id, text, false, false]),
    ),
  ],
  "sys.default_constraints": [
    "#object_id name #parent_object_id #parent_column_id definition",
    perTable((table) =>
      table.constraints
        .filter((item) => item.kind === "default")
        .map(({ id, name, columns, text }) => [id, name, table.id, columns[0], text]),
    ),
  ],
  "sys.sql_modules": [
    "#object_id definition ?uses_ansi_nulls ?uses_quoted_identifier",
    ({ objects }) =>
      [...objects.values()].filter((object) => object.kind === "module").map(({ id, text }) => [id, text, true, true]),
  ],
  "sys.extended_properties": [
    "#class #major_id #minor_id name value",
    ({ properties }) =>
      [...properties.values()].map((property) => [
        property.class,
        property.major,
        property.minor,
        property.name,
        property.value,
      ]),
  ],
  "sys.database_permissions": [
    "#class #major_id #grantee_principal_id permission_name state_desc",
    ({ permissions }) =>
      [...permissions.values()].map((entry) => [entry.class, entry.major, entry.grantee, entry.name, entry.state]),
  ],
  "information_schema.tables": [
    "TABLE_SCHEMA TABLE_NAME TABLE_TYPE",
    (catalog) =>
      schemaObjects(catalog)
        .filter(({ type }) => type === "U" || type === "V")
        .map(({ schema, name, type }) => [schema, name, type === "U" ? "BASE TABLE" : "VIEW"]),
  ],
  "information_schema.columns": [
    "TABLE_SCHEMA TABLE_NAME COLUMN_NAME #ORDINAL_POSITION IS_NULLABLE DATA_TYPE #CHARACTER_MAXIMUM_LENGTH " +
      "#NUMERIC_PRECISION #NUMERIC_SCALE #DATETIME_PRECISION COLLATION_NAME",
    perTable((table) =>
      table.columns.map(({ name, nullable, type }, place) => {
        const counted = isNumber(type) && type.name !== "bit";
        return [
          table.schema,
          table.name,
          name,
          place + 1,
          nullable ? "YES" : "NO",
          type.name,
          type.length === Infinity ? -1 : type.length || null,
          counted ? type.precision : null,
          counted && traits(type).family !== "float" ? type.scale : null,
          traits(type).family === "time" ? type.scale : null,
          collationName(type),
        ];
      }),
    ),
  ],
};

export function isSystemView(name: Name): boolean {
  return /^(sys|information_schema)$/i.test(name.at(-2) ?? "");
}

/** A catalog view, as a query over its present rows. */
export function printSystemView(name: Name, environment: Environment): Relation {
  const view = VIEWS[name.join(".").toLowerCase()];
  if (!view) throw new Unsupported(`the catalog view ${name.join(".")}`);
  const typeOf = (heading: string): SqlType =>
    ({ "#": INT, "?": BIT })[heading[0]!] ??
    (/definition|value/.test(heading) ? TEXT : sqlType("nvarchar", { length: 128 }));
  const columns = view[0].split(" ").map((heading) => ({ name: heading.replace(/^[#?]/, ""), type: typeOf(heading) }));
  const rows = view[1](environment.catalog, environment).map((row) =>
    row.map((cell) => (typeof cell === "boolean" ? Number(cell) : cell)),
  );
  const items = columns.map(({ type }, place) => `(cells ->> ${place})::${storage(type)} AS c${place + 1}`);
  return {
    sql: `SELECT ${items.join(", ")} FROM jsonb_array_elements(${quote(JSON.stringify(rows))}) AS cells`,
    columns,
  };
}
