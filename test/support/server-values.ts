import { formatFraction, integerValue, type Value } from "../engine/values.ts";

export interface ColumnMetadata {
  readonly name: string;
  readonly type: { readonly declaration: string };
}

/** Turns what mssql returns into the value that the embedded engine gives. */
export function serverValue(value: unknown, { type }: ColumnMetadata): Value {
  if (value instanceof Date) return timeValue(value, type.declaration);
  if (Buffer.isBuffer(value)) return value.toString("hex").toUpperCase();
  if (typeof value === "string" && type.declaration.endsWith("int")) return integerValue(value);
  return value as Value;
}

function timeValue(time: Date & { nanosecondsDelta?: number }, type: string): string {
  const iso = time.toISOString();
  if (type === "date") return iso.slice(0, 10);
  // Despite its name, the driver's nanosecondsDelta is in seconds.
  const microseconds = Math.floor(Math.round((time.nanosecondsDelta ?? 0) * 1e7) / 10);
  return iso.slice(type === "time" ? 11 : 0, 19) + formatFraction(time.getUTCMilliseconds() * 1000 + microseconds);
}
