/** The scalar T-SQL types that a model can use, by the kind of value that they hold. */
export const typeFamilies = {
  bit: "bit",
  tinyint: "integer",
  smallint: "integer",
  int: "integer",
  bigint: "integer",
  decimal: "decimal",
  numeric: "decimal",
  money: "decimal",
  smallmoney: "decimal",
  float: "float",
  real: "float",
  char: "text",
  varchar: "text",
  nchar: "text",
  nvarchar: "text",
  binary: "binary",
  varbinary: "binary",
  date: "instant",
  smalldatetime: "instant",
  datetime: "instant",
  datetime2: "instant",
  datetimeoffset: "instant",
  time: "time",
  uniqueidentifier: "guid",
} as const;

export type TypeName = keyof typeof typeFamilies;
export type TypeFamily = (typeof typeFamilies)[TypeName];

/** A T-SQL type. `scale` also holds the fractional-second digits of `time`, `datetime2` and `datetimeoffset`. */
export interface SqlType {
  readonly name: TypeName;
  readonly length?: number | "max";
  readonly precision?: number;
  readonly scale?: number;
}

/** A constant in a model. Dates and times are ISO text, binary is `"0x1F"`, and a number too exact for JavaScript is text. */
export type Value = string | number | boolean;

export function familyOf(type: SqlType): TypeFamily {
  return typeFamilies[type.name];
}

/** The type as T-SQL spells it: `decimal(19, 4)`. */
export function typeText({ name, length, precision, scale }: SqlType): string {
  const sizes = [length, precision, scale].filter((size) => size !== undefined);
  return sizes.length > 0 ? `${name}(${sizes.join(", ")})` : name;
}

/** Precision and scale of an integer or decimal type. */
export function digitsOf(type: SqlType): { precision: number; scale: number } {
  const fixed: Partial<Record<TypeName, [number, number]>> = {
    tinyint: [3, 0],
    smallint: [5, 0],
    int: [10, 0],
    bigint: [19, 0],
    money: [19, 4],
    smallmoney: [10, 4],
  };
  const [precision, scale] = fixed[type.name] ?? [type.precision ?? 18, type.scale ?? 0];
  return { precision, scale };
}
