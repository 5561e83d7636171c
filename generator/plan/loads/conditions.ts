import type { Response } from "../../model/screen.ts";
import type { PhysicalColumn } from "../physical.ts";
import { workColumn } from "./printed.ts";

/** Something that a load can find out about a row. */
export interface Condition {
  readonly number: number;
  readonly name: string;
  readonly kind: "Missing" | "Invalid" | "Outlier" | "Placeholder" | "Match" | "RowCount";
  readonly column: string | null;
  readonly response: Response | "discard";
  readonly severity: number;
  readonly message: string;
}

/** Numbers a condition for one table's load, and lists it for `etl.Condition`. */
export function addCondition(conditions: Condition[], condition: Omit<Condition, "number">): Condition {
  const numbered = { ...condition, number: conditions.length + 1 };
  conditions.push(numbered);
  return numbered;
}

/** `_Conditions`, just wide enough for them all, since a plan's memory is granted by the declared width. */
export const conditionsColumn = (conditions: readonly Condition[]): PhysicalColumn =>
  workColumn("Conditions", { name: "varchar", length: conditions.map(({ number }) => `${number},`).join("").length });

/** The points that the conditions of the key pipeline and of text staging take off the quality score. */
export const builtInSeverity = {
  unconvertible: 50,
  unknown: 20,
  placeholder: 10,
  shortened: 5,
  respelt: 5,
  matched: 0,
} as const;
