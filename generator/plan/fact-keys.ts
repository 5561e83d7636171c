import type { PhysicalColumn, PhysicalTable } from "./physical.ts";
import type { GroupReferencePlan, JunkReferencePlan, ReferencePlan } from "./plan.ts";

/** A column of a fact that holds the key of another table's row. */
export interface FactKey {
  /** The reference. */
  readonly name: string;
  readonly key: PhysicalColumn;
  readonly target: PhysicalTable;
  readonly targetKey: PhysicalColumn;
}

export function factKeyOf(reference: ReferencePlan | GroupReferencePlan | JunkReferencePlan): FactKey {
  const target = "bridge" in reference ? reference.bridge.group : reference.target.main;
  return { name: reference.name, key: reference.key, target, targetKey: target.columns[0]! };
}
