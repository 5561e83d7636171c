import { compileError, Unsupported } from "../errors.ts";
import type { Call, Ordering } from "../syntax/ast.ts";
import { BIGINT, family, FLOAT, INT, isDecimal, isNumber, sqlType, type Typed } from "../types.ts";
import { CATALOG_FUNCTIONS } from "./catalog-functions.ts";
import type { Context, Scope } from "./context.ts";
import { asInt, convert, plain, typed, unify } from "./convert.ts";
import { comparable, invalidOperand, printOrdering, printValue, quotient } from "./expression.ts";
import { asString, STRING_FUNCTIONS } from "./string-functions.ts";
import { DATE_PART_FUNCTIONS, datePartNamed, TIME_FUNCTIONS } from "./time-functions.ts";

/** Arguments whose number has been checked: the first three are typed as present for convenience. */
export type Arguments = readonly [Typed, Typed, Typed, ...Typed[]];

/** The fewest arguments, the most, and how to print the call. */
export type Signature = readonly [number, number, (args: Arguments, context: Context) => Typed];

/** Functions whose value the session supplies, as it does for a variable. */
const SESSION_FUNCTIONS = new Set([
  "ROWCOUNT_BIG",
  "XACT_STATE",
  "SCOPE_IDENTITY",
  "ERROR_NUMBER",
  "ERROR_MESSAGE",
  "ERROR_SEVERITY",
  "ERROR_STATE",
  "ERROR_LINE",
  "ERROR_PROCEDURE",
  "SYSUTCDATETIME",
  "SYSDATETIME",
  "SYSDATETIMEOFFSET",
  "GETDATE",
  "GETUTCDATE",
  "ORIGINAL_LOGIN",
  "SUSER_SNAME",
  "SUSER_NAME",
  "USER_NAME",
  "HOST_NAME",
  "APP_NAME",
  "DB_NAME",
]);

function asNumber(value: Typed): Typed {
  if (
    value.type.name === "null" ||
    (family(value.type) === "integer" && value.type.name !== "bigint" && value.type.name !== "bit")
  ) {
    return convert(value, INT);
  }
  return isNumber(value.type) && value.type.name !== "bit" ? value : convert(value, FLOAT);
}

function onNumber(name: string, whole: boolean): Signature {
  return [
    1,
    1,
    ([argument]) => {
      const { sql, type } = asNumber(argument);
      const exact = family(type) === "float" ? sql : `${sql}::numeric`;
      if (family(type) !== "exact") return typed(`${name}(${exact})`, type);
      const scale = whole && isDecimal(type) ? 0 : type.scale;
      return typed(`round(${name}(${exact}), ${scale})`, { ...type, scale });
    },
  ];
}

const onFloat = (name: string): Signature => [1, 1, ([value]) => typed(`${name}(${convert(value, FLOAT).sql})`, FLOAT)];

const SCALAR_FUNCTIONS: Readonly<Record<string, Signature>> = {
  COALESCE: [
    2,
    254,
    (args) => {
      const values = unify(args);
      return { sql: `coalesce(${values.map(({ sql }) => sql).join(", ")})`, type: values[0]!.type };
    },
  ],
  ISNULL: [
    2,
    2,
    ([value, fallback]) => {
      if (value.type.name === "null") return fallback;
      return {
        sql: `coalesce(${value.sql}, ${convert(fallback, value.type, { mode: "variable" }).sql})`,
        type: value.type,
      };
    },
  ],
  NULLIF: [
    2,
    2,
    ([value, other]) => {
      const [left, right] = comparable([value, other]);
      if (left === value.sql) return typed(`nullif(${left}, ${right})`, value.type);
      return { sql: `CASE WHEN ${left} = ${right} THEN NULL ELSE ${value.sql} END`, type: value.type };
    },
  ],
  NEWID: [0, 0, () => typed("gen_random_uuid()", sqlType("uniqueidentifier"))],
  ABS: onNumber("abs", false),
  SIGN: onNumber("sign", false),
  FLOOR: onNumber("floor", true),
  CEILING: onNumber("ceil", true),
  SQRT: onFloat("sqrt"),
  EXP: onFloat("exp"),
  LOG: onFloat("ln"),
  LOG10: onFloat("log10"),
  ROUND: [
    2,
    3,
    ([argument, digits, truncate]) => {
      const { sql, type } = asNumber(argument);
      const apply = (name: string): string => `${name}(${sql}::text::numeric, ${asInt(digits)})`;
      const result = truncate
        ? `CASE WHEN ${asInt(truncate)} <> 0 THEN ${apply("trunc")} ELSE ${apply("round")} END`
        : apply("round");
      return typed(family(type) === "exact" ? `${result}::numeric(${type.precision}, ${type.scale})` : result, type);
    },
  ],
  POWER: [
    2,
    2,
    ([base, exponent]) => {
      const { type } = asNumber(base);
      const power = typed(`power(${convert(base, FLOAT).sql}, ${convert(exponent, FLOAT).sql})`, FLOAT);
      return convert(power, isDecimal(type) ? { ...type, precision: 38 } : type);
    },
  ],
};

/** Prints `name(arguments)` with the call's DISTINCT, WITHIN GROUP and OVER. */
type Apply = (name: string, ...args: string[]) => string;
type SetSignature = readonly [number, number, (args: Arguments, apply: Apply) => Typed];

function summed(value: Typed, name: string): Typed {
  if (!isNumber(value.type) || value.type.name === "bit") throw invalidOperand(value.type, name);
  const { sql, type } = asNumber(value);
  if (family(type) === "float") return convert(value, FLOAT);
  return {
    sql,
    type: isDecimal(type) ? { ...type, precision: 38 } : family(type) === "exact" ? sqlType("money") : type,
  };
}

const extreme = (name: string): SetSignature => [
  1,
  1,
  ([{ sql, type }], apply) => {
    if (type.name === "bit" || type.name === "null") throw invalidOperand(type, name);
    return typed(apply(name, family(type) === "guid" ? `${sql}::text` : sql), type);
  },
];
const statistic = (name: string): SetSignature => [
  1,
  1,
  ([value], apply) => typed(apply(name, convert(value, FLOAT).sql), FLOAT),
];
const ranking = (name: string): SetSignature => [0, 0, (_args, apply) => typed(apply(name), BIGINT)];
const edge = (name: string): SetSignature => [1, 1, ([value], apply) => typed(apply(name, value.sql), value.type)];
const neighbour = (name: string): SetSignature => [
  1,
  3,
  ([value, distance, fallback], apply) => {
    const otherwise = fallback ? convert(fallback, value.type, { mode: "variable" }) : typed("NULL", value.type);
    return typed(
      apply(
        name,
        typed(value.sql, value.type).sql,
        distance ? asInt(distance) : "1",
        typed(otherwise.sql, value.type).sql,
      ),
      value.type,
    );
  },
];

const SET_FUNCTIONS: Readonly<Record<string, SetSignature>> = {
  COUNT: [0, 1, ([value], apply) => typed(apply("count", value?.sql ?? "*"), INT)],
  COUNT_BIG: [0, 1, ([value], apply) => typed(apply("count", value?.sql ?? "*"), BIGINT)],
  MIN: extreme("min"),
  MAX: extreme("max"),
  SUM: [
    1,
    1,
    ([value], apply) => {
      const { sql, type } = summed(value, "sum");
      return typed(apply("sum", sql), type);
    },
  ],
  AVG: [
    1,
    1,
    ([value], apply) => {
      const { sql, type } = summed(value, "avg");
      if (family(type) === "float") return typed(apply("avg", sql), type);
      const scale = isDecimal(type) ? Math.max(6, type.scale) : type.scale;
      return typed(quotient(apply("sum", sql), apply("count", sql), scale), { ...type, scale });
    },
  ],
  STDEV: statistic("stddev_samp"),
  STDEVP: statistic("stddev_pop"),
  VAR: statistic("var_samp"),
  VARP: statistic("var_pop"),
  STRING_AGG: [
    2,
    2,
    ([item, separator], apply) => {
      const value = asString(item);
      const unicode = value.type.name.startsWith("n") || family(item.type) !== "string";
      if (!unicode && separator.type.name.startsWith("n")) throw invalidOperand(separator.type, "string_agg");
      const length = value.type.length === Infinity ? Infinity : unicode ? 4000 : 8000;
      const joined = apply("string_agg", plain(value), plain(asString(separator)));
      const checked = `CASE WHEN length(${joined}) > ${length}
      THEN reject(false, 9829, 'STRING_AGG aggregation result exceeded the limit of 8000 bytes.') ELSE ${joined} END`;
      return typed(length === Infinity ? joined : checked, {
        ...value.type,
        name: unicode ? "nvarchar" : "varchar",
        length,
      });
    },
  ],
  ROW_NUMBER: ranking("row_number"),
  RANK: ranking("rank"),
  DENSE_RANK: ranking("dense_rank"),
  NTILE: [1, 1, ([groups], apply) => typed(apply("ntile", asInt(groups)), BIGINT)],
  LAG: neighbour("lag"),
  LEAD: neighbour("lead"),
  FIRST_VALUE: edge("first_value"),
  LAST_VALUE: edge("last_value"),
};
const NEEDS_ORDER = /^(ROW_NUMBER|RANK|DENSE_RANK|NTILE|LAG|LEAD|FIRST_VALUE|LAST_VALUE)$/;

export function printCall(call: Call, scope: Scope, context: Context): Typed {
  const { name } = call;
  const read = (fewest: number, most: number, skipped = 0): Arguments => {
    if (call.args.length < fewest || call.args.length > most) {
      throw compileError(174, `The ${name} function requires ${fewest} to ${most} argument(s).`);
    }
    return call.args.slice(skipped).map((argument) => printValue(argument, scope, context)) as unknown as Arguments;
  };
  const overSet = SET_FUNCTIONS[name];
  if (overSet) return overSet[2](read(overSet[0], overSet[1]), applier(call, scope, context));
  if (call.over || call.distinct || call.withinGroup)
    throw new Unsupported(`${name} as an aggregate or window function`);
  if (SESSION_FUNCTIONS.has(name) && call.args.length === 0) return context.variable(name.toLowerCase());
  const byPart = DATE_PART_FUNCTIONS[name];
  if (byPart) return byPart[1](datePartNamed(call.args[0]), read(byPart[0], byPart[0], 1), context);
  const scalar = SCALAR_FUNCTIONS[name] ?? STRING_FUNCTIONS[name] ?? TIME_FUNCTIONS[name] ?? CATALOG_FUNCTIONS[name];
  if (!scalar) throw new Unsupported(`the function ${name}`);
  return scalar[2](read(scalar[0], scalar[1]), context);
}

function applier({ name, distinct, withinGroup, over }: Call, scope: Scope, context: Context): Apply {
  if (NEEDS_ORDER.test(name) && !over?.orderBy.length) {
    throw compileError(4112, `The function '${name}' must have an OVER clause with ORDER BY.`);
  }
  if (over && (distinct || name === "STRING_AGG"))
    throw compileError(10759, `This use of ${name} is not allowed with OVER.`);
  const clause = (keyword: string, items: string[]): string =>
    items.length > 0 ? ` ${keyword} ${items.join(", ")}` : "";
  const order = (orderings: Ordering[] = []): string =>
    clause(
      "ORDER BY",
      orderings.map((ordering) => printOrdering(printValue(ordering.value, scope, context).sql, ordering)),
    );
  const partition = clause(
    "PARTITION BY",
    over?.partitionBy.map((value) => printValue(value, scope, context).sql) ?? [],
  );
  const window = over ? ` OVER (${partition}${order(over.orderBy)} ${over.frame})` : "";
  const within = order(withinGroup);
  return (aggregate, ...args) => `${aggregate}(${distinct ? "DISTINCT " : ""}${args.join(", ")}${within})${window}`;
}
