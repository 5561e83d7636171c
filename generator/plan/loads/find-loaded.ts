import { distinct } from "../columns.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn } from "../physical.ts";
import type { FactPlan } from "../plan.ts";
import { planStep, type Step, type StepView } from "./step.ts";

/** The procedure that copies the loaded facts of a batch out of the columnstore. */
export interface FindLoadedView extends StepView {
  readonly table: FactPlan;
  /** The columns whose ranges are worked out, each with the word that names its variables. */
  readonly bounds: readonly (PhysicalColumn & { readonly word: string })[];
  /** Whether a run calls it twice, since storing a bridge's members moves facts to other groups. */
  readonly isRepeated: boolean;
}

export interface FindingLoaded {
  readonly findLoaded: Step | undefined;
  /** Whether a step reads loaded facts before the one that writes. */
  readonly findsEarly: boolean;
  readonly findsLate: boolean;
}

export function planFindLoaded(
  table: FactPlan,
  readsEarly: boolean,
): { view: FindLoadedView | undefined; calls: FindingLoaded } {
  const { probe, key, load, name } = table;
  if (!probe) return { view: undefined, calls: { findLoaded: undefined, findsEarly: false, findsLate: false } };
  const isRepeated = readsEarly && table.groupReferences.length > 0;
  const job = `Copies the rows of ${name} that have the ${table.replaceBy.length > 0 ? "set" : "grain"} of a staged row.`;
  const procedure = planStep(load.procedure, "FindLoaded", job, [], []);
  const bounds = distinct([{ ...key, word: "Key" }, probe.date && { ...probe.date, word: "Date" }]);
  return {
    view: { procedure, stem: stemOf(name), table, bounds, isRepeated },
    calls: { findLoaded: procedure, findsEarly: readsEarly, findsLate: isRepeated || !readsEarly },
  };
}
