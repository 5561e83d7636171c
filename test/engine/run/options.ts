import { Unsupported } from "../errors.ts";
import type { Options } from "./session.ts";

/** Options that the engine models in one position only. */
const FIXED: Readonly<Record<string, string>> = {
  ANSI_NULLS: "ON",
  ANSI_PADDING: "ON",
  ANSI_WARNINGS: "ON",
  ARITHABORT: "ON",
  CONCAT_NULL_YIELDS_NULL: "ON",
  QUOTED_IDENTIFIER: "ON",
  ANSI_NULL_DFLT_ON: "ON",
  NUMERIC_ROUNDABORT: "OFF",
  IMPLICIT_TRANSACTIONS: "OFF",
  NOEXEC: "OFF",
};
const DAY_FIRST_LANGUAGES = /^(BRITISH|GERMAN|DEUTSCH|FRENCH|FRANÇAIS|SPANISH|ITALIAN|DUTCH|NORWEGIAN|DANISH)$/;

/** The options after `SET name value`. */
export function withOption(options: Options, name: string, value: string): Options {
  if (FIXED[name] === value || name === "NOCOUNT" || name === "DEADLOCK_PRIORITY") return options;
  if (name === "XACT_ABORT") return { ...options, abortOnError: value === "ON" };
  if (name === "LOCK_TIMEOUT" && /^-?\d+$/.test(value)) return { ...options, lockTimeout: Number(value) };
  if (name === "DATEFIRST" && /^[1-7]$/.test(value)) return { ...options, dateFirst: Number(value) };
  if (name === "DATEFORMAT" && /^(MDY|DMY|YMD)$/.test(value)) return { ...options, dateFormat: value.toLowerCase() };
  if (name === "LANGUAGE" && /^(US_)?ENGLISH$/.test(value)) return { ...options, dateFormat: "mdy", dateFirst: 7 };
  if (name === "LANGUAGE" && DAY_FIRST_LANGUAGES.test(value)) return { ...options, dateFormat: "dmy", dateFirst: 1 };
  throw new Unsupported(`SET ${name} ${value}`);
}
