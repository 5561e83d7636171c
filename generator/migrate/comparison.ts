import type { PhysicalTable } from "../plan/physical.ts";
import type { Plan, TablePlan } from "../plan/plan.ts";
import type { Draft } from "./draft.ts";
import type { Lock } from "./lock.ts";
import type { Matching } from "./matching.ts";

/** What each part of the differ works from, and the draft that it adds to. */
export interface Comparison extends Pick<Matching, "models" | "tables"> {
  readonly lock: Lock;
  readonly plan: Plan;
  /** The plan's model tables, by name. */
  readonly planned: ReadonlyMap<string, TablePlan>;
  readonly draft: Draft;
  /** Whether a hand-written step runs between the generated changes. */
  readonly hasSteps: boolean;
  /** The tables whose special rows this migration hands out, and so must insert. */
  readonly needSpecialRows: Set<PhysicalTable>;
}
