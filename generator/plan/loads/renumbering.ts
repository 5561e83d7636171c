import { distinct, nullable } from "../columns.ts";
import type { PhysicalTable } from "../physical.ts";
import type { DimensionPlan, Field } from "../plan.ts";
import type { LoadedTable } from "./load.ts";

/** How a dimension's load takes rows that have a key from before a renumbering. */
export interface Renumbering {
  readonly table: DimensionPlan;
  /** What, besides the member and the delivery, rows under two keys share when they are the same change. */
  readonly times: readonly Field[];
  /** The change log, if it can tell that a delete is a repeat. */
  readonly log: PhysicalTable | undefined;
}

export function planRenumbering(table: LoadedTable): Renumbering | undefined {
  if (table.kind !== "dimension" || !table.merges) return undefined;
  const { changedAt, orderedBy, deleteFlag } = table.load;
  const isOneState = table.deletes === "absent" && table.options.resends !== "history";
  return {
    table,
    times: isOneState ? [] : distinct([changedAt, orderedBy]).map(nullable),
    log: changedAt && deleteFlag && table.changeLog,
  };
}
