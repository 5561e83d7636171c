import { compileError, Unsupported } from "../errors.ts";
import {
  commonType,
  family,
  INT,
  isDecimal,
  isLegacyTime,
  isNumber,
  isString,
  isUnicode,
  type SqlType,
  storage,
  traits,
  type Typed,
} from "../types.ts";

export interface Conversion {
  /** implicit: between operands. variable: also cuts a long string. column: fails on one. explicit: CONVERT. */
  readonly mode: "implicit" | "variable" | "column" | "explicit";
  readonly style?: number;
  readonly lenient?: boolean;
}

export function quote(text: string | null): string {
  if (text?.includes("\0")) throw new Unsupported("the character U+0000");
  return text === null ? "NULL" : `'${text.replaceAll("'", "''")}'`;
}

/** A string as PostgreSQL's text functions need it. */
export const plain = (value: Typed): string => `${value.sql}::bin_string::text`;

export const typed = (sql: string, type: SqlType): Typed => ({ sql: `(${sql})::${storage(type)}`, type });

/** Brings values to their common type. */
export function unify(values: readonly Typed[]): Typed[] {
  const type = values.map((value) => value.type).reduce(commonType);
  return values.map((value) => convert(value, type));
}

export function convert(value: Typed, to: SqlType, how: Conversion = { mode: "implicit" }): Typed {
  if (value.type.name === "null") return typed("NULL", to);
  const sql = CONVERTERS[family(to)]?.(value, to, how);
  if (sql === undefined) {
    if (how.mode === "explicit") throw new Unsupported(`a conversion from ${value.type.name} to ${to.name}`);
    throw compileError(206, `Operand type clash: ${value.type.name} is incompatible with ${to.name}.`);
  }
  return sql === value.sql && storage(value.type) === storage(to) ? { sql, type: to } : typed(sql, to);
}

type Converter = (value: Typed, to: SqlType, how: Conversion) => string | undefined;

const toNumber: Converter = (value, to, { lenient = false }) => {
  const from = value.type;
  let { sql } = value;
  if (from.name === to.name && from.scale === to.scale && from.precision <= to.precision) return sql;
  if (isString(from)) {
    const kind = to.name === "bit" ? "bit" : family(to) !== "exact" ? family(to) : isDecimal(to) ? "decimal" : "money";
    sql = `parse_${kind}(${plain(value)}, ${lenient})`;
  } else if (family(from) === "binary" && family(to) === "integer") {
    const hex = `right(repeat('0', 16) || encode(${sql}, 'hex'), ${traits(to).bytes! * 2})`;
    return `('x' || ${hex})::bit(${traits(to).bytes! * 8})::${to.name === "bigint" ? "int8" : "int4"}`;
  } else if (!isNumber(from)) {
    return undefined;
  }
  if (to.name === "bit") return `(${sql} <> 0)::int`;
  if (family(to) === "float") {
    const limit = to.name === "real" ? "3.4028235e38" : "1.7976931348623157e308";
    return lenient ? `in_range(${sql}::text::numeric, -${limit}, ${limit}, true)` : sql;
  }
  if (family(from) === "integer" && family(to) === "integer") {
    const small = value.literal !== undefined && /^\d\d?$/.test(value.literal);
    if (small || from.precision <= to.precision || (!lenient && to.name !== "tinyint")) return sql;
  }
  const exact = family(from) === "float" ? `${sql}::float8::text::numeric` : `${sql}::numeric`;
  const truncates = family(to) === "integer" && !from.name.endsWith("money");
  const rounded = truncates ? `trunc(${exact})` : `round(${exact}, ${to.scale})`;
  if (isDecimal(to) && !lenient) return `${exact}::numeric(${to.precision}, ${to.scale})`;
  const largest = `${"9".repeat(to.precision - to.scale)}.${"9".repeat(to.scale)}`;
  const [low, high] = traits(to).range ?? [`-${largest}`, largest];
  return `in_range(${rounded}, ${low}, ${high}, ${lenient})`;
};

const toString: Converter = (value, to, { mode, style, lenient = false }) => {
  const from = value.type;
  let sql = asText(value, to, style);
  const bounded = to.length !== Infinity;
  if (isNumber(from) && bounded) {
    const stars = family(from) === "integer" && from.name !== "bigint" && !isUnicode(to);
    if (family(from) !== "integer" || to.length <= from.precision)
      sql = `fit_number(${sql}, ${to.length}, ${stars}, ${lenient})`;
  } else if (isString(from) && from.length <= to.length) {
    if (isUnicode(to) || !isUnicode(from)) sql = value.sql;
  } else if (bounded && mode !== "implicit") {
    sql = `${mode === "column" ? "fit" : "cut"}(${sql}, ${to.length})`;
  }
  const padded = !to.name.includes("var") && mode !== "implicit";
  return padded ? `rpad(${sql}, ${to.length})` : sql;
};

function asText(value: Typed, to: SqlType, style: number | undefined): string {
  const { sql, type } = value;
  switch (family(type)) {
    case "string":
      return isUnicode(type) && !isUnicode(to) ? `narrow(${plain(value)})` : plain(value);
    case "float":
      return `format_float(${sql}, ${style ?? 0})`;
    case "guid":
      return `upper(${sql}::text)`;
    case "time":
      return formatTime(value, style);
    case "binary":
      if (style) return `(${style === 1 ? "'0x' || " : ""}upper(encode(${sql}, 'hex')))`;
      return isUnicode(to) ? `from_utf16(${sql})` : `from_cp1252(${sql})`;
    default:
      if (type.name.endsWith("money") && style === 1) throw new Unsupported("money style 1");
      return type.name.endsWith("money") && !style ? `round(${sql}, 2)::text` : `${sql}::text`;
  }
}

const DATE_STYLES: Readonly<Record<number, string>> = {
  23: "YYYY-MM-DD",
  101: "MM/DD/YYYY",
  102: "YYYY.MM.DD",
  103: "DD/MM/YYYY",
  104: "DD.MM.YYYY",
  105: "DD-MM-YYYY",
  110: "MM-DD-YYYY",
  111: "YYYY/MM/DD",
  112: "YYYYMMDD",
  8: "HH24:MI:SS",
  108: "HH24:MI:SS",
};

function formatTime(value: Typed, requested: number | undefined): string {
  const { type } = value;
  const style = requested ?? (isLegacyTime(type) ? 0 : 121);
  const zoned = type.name === "datetimeoffset";
  let local = zoned && style === 127 ? `utc_of(${value.sql})` : localTime(value);
  if (DATE_STYLES[style]) return `to_char(${local}, '${DATE_STYLES[style]}')`;
  if (style === 0 || style === 100) {
    return `regexp_replace(to_char(${local}, 'Mon DD YYYY HH12:MIAM'), ' 0(\\d[ :])', '  \\1', 'g')`;
  }
  if (![20, 21, 120, 121, 126, 127].includes(style)) throw new Unsupported(`the date style ${style}`);
  if (type.name === "date") return `to_char(${local}, 'YYYY-MM-DD')`;
  if (isLegacyTime(type)) local = `round_time(${local}, 3)`;
  const iso = style >= 126;
  const day = type.name === "time" ? "" : `YYYY-MM-DD${iso ? '"T"' : " "}`;
  const digits = style % 100 === 20 ? 0 : isLegacyTime(type) ? 3 : type.scale;
  const offset = style === 127 ? "'Z'" : `'${iso ? "" : " "}' || format_offset(offset_of(${value.sql}))`;
  return `(to_char(${local}, '${day}HH24:MI:SS') || format_fraction(${local}, ${digits}, ${iso})${zoned ? ` || ${offset}` : ""})`;
}

/** Any date or time as a timestamp, without its offset. */
export function localTime({ sql, type }: Typed): string {
  if (type.name === "datetimeoffset") return `local_of(${sql})`;
  return type.name === "time" ? `(date '1900-01-01' + ${sql})` : `${sql}::timestamp`;
}

/** A literal that reads the same under every setting. It is printed as a constant, which an index filter needs. */
function constantTime(text: string | undefined): string | undefined {
  const parts = /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d:\d\d:\d\d)(\.\d{1,6})?\d?)?$/.exec(text ?? "");
  if (!parts || parts[1] === "0000") return undefined;
  const iso = `${parts[1]}-${parts[2]}-${parts[3]}T${parts[4] ?? "00:00:00"}`;
  return new Date(`${iso}Z`).toJSON()?.startsWith(iso) ? `timestamp '${iso}${parts[5] ?? ""}'` : undefined;
}

function fieldOrder(style: number | undefined): string {
  if (!style) return "current_setting('tsql.dateformat')";
  const pattern = DATE_STYLES[style] ?? ([20, 21, 120, 121, 126, 127].includes(style) ? "Y" : undefined);
  if (!pattern) throw new Unsupported(`the date style ${style}`);
  return pattern.startsWith("D") ? "'dmy'" : pattern.startsWith("M") ? "'mdy'" : "'ymd'";
}

const toTime: Converter = (value, to, { style, lenient = false }) => {
  const from = value.type;
  const rounds = to.scale < 6 && (isString(from) || isLegacyTime(from) || from.scale > to.scale);
  let zoned: string | undefined;
  let local: string;
  if (from.name === to.name && from.scale <= to.scale) return value.sql;
  if (isString(from)) {
    const constant = isLegacyTime(to) ? undefined : constantTime(value.literal);
    if (!constant) zoned = `parse_moment(${plain(value)}, ${fieldOrder(style)}, ${isLegacyTime(to)}, ${lenient})`;
    local = constant ?? `local_of(${zoned})`;
  } else if (family(from) === "time") {
    if ([from.name, to.name].sort().join() === "date,time") return undefined;
    if (from.name === "datetimeoffset") zoned = value.sql;
    local = localTime(value);
  } else if (isNumber(from) && isLegacyTime(to)) {
    local = `(timestamp '1900-01-01' + ${value.sql} * interval '1 day')`;
  } else {
    return undefined;
  }
  if (to.name === "date") return `${local}::date`;
  if (isLegacyTime(to)) return `to_${to.name}(${local}, ${lenient})`;
  if (to.name !== "datetimeoffset") return `${rounds ? `round_time(${local}, ${to.scale})` : local}::${storage(to)}`;
  zoned ??= `with_offset(${local}, 0)`;
  return rounds ? `round_offset(${zoned}, ${to.scale})` : zoned;
};

const toBinary: Converter = (value, to, { mode, style, lenient = false }) => {
  const from = value.type;
  let { sql } = value;
  if (family(from) === "integer") {
    const size = to.name === "binary" ? to.length : Math.min(to.length, traits(from).bytes!);
    const bytes = `substr(int8send(${sql}), ${9 - traits(from).bytes!})`;
    return `reverse(substr(reverse(${bytes}) || decode(repeat('00', ${size}), 'hex'), 1, ${size}))`;
  }
  if (isString(from) && mode === "explicit") {
    if (style) sql = `parse_hex(${plain(value)}, ${style}, ${lenient})`;
    else sql = isUnicode(from) ? `utf16(${plain(value)})` : `cp1252(${plain(value)})`;
  } else if (family(from) !== "binary") {
    return undefined;
  }
  if (to.length === Infinity || mode === "implicit") return sql;
  if (mode === "column" && from.length > to.length) sql = `fit(${sql}, ${to.length})`;
  return `substr(${to.name === "binary" ? `${sql} || decode(repeat('00', ${to.length}), 'hex')` : sql}, 1, ${to.length})`;
};

const toGuid: Converter = (value, _to, { lenient = false }) => {
  if (isString(value.type)) return `parse_guid(${plain(value)}, ${lenient})`;
  if (value.type.name === "binary" && value.type.length === 16) {
    // The first three groups are stored with their bytes reversed.
    const groups = "'^(..)(..)(..)(..)(..)(..)(..)(..)', '\\4\\3\\2\\1\\6\\5\\8\\7'";
    return `regexp_replace(encode(${value.sql}, 'hex'), ${groups})::uuid`;
  }
  return family(value.type) === "guid" ? value.sql : undefined;
};

const CONVERTERS: Readonly<Record<string, Converter>> = {
  integer: toNumber,
  exact: toNumber,
  float: toNumber,
  string: toString,
  time: toTime,
  binary: toBinary,
  guid: toGuid,
};

export const asInt = (value: Typed): string => convert(value, INT).sql;
