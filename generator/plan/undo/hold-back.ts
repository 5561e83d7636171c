import type { Screen } from "../../model/screen.ts";
import { familyOf } from "../../model/sql-type.ts";
import { distinct } from "../columns.ts";
import { unmatchedTableOf } from "../fact.ts";
import { asHeld } from "../loads/key-reading.ts";
import type { Step, StepView } from "../loads/step.ts";
import { stemOf } from "../names.ts";
import { screensOf, uses, withDerived } from "../personal.ts";
import type { PhysicalTable } from "../physical.ts";
import { stagedPartsOf } from "../reference.ts";
import type {
  DimensionPlan,
  FactPlan,
  Field,
  GroupReferencePlan,
  IntakePlan,
  ReferencePlan,
  Settings,
  TablePlan,
} from "../plan.ts";
import { isStored } from "../taken-keys.ts";
import { canUndo } from "./images.ts";
import { planJunkValues, planSourceKeys, type SourceKey } from "./source-keys.ts";
import { repairStep } from "./steps.ts";

/** How typed rows go back into a `held` table. */
interface HeldAgain {
  readonly held: PhysicalTable;
  readonly lastDelivery: PhysicalTable | undefined;
  readonly key: readonly Field[];
  readonly isText: boolean;
  readonly columns: readonly { readonly field: Field; readonly held: Field; readonly hasDecimalComma: boolean }[];
}

/** `etl.Repair<Fact>_HoldBack`. */
export interface HoldBackView extends StepView {
  readonly table: FactPlan;
  readonly rows: HeldAgain;
  readonly sourceKeys: readonly SourceKey[];
  /** `orderedBy`, where only the table of last orders has it, with what finds a fact there. */
  readonly order: { readonly field: Field; readonly identity: readonly Field[] } | undefined;
  readonly groups: readonly (GroupReferencePlan & { readonly rows: HeldAgain; readonly stem: string })[];
  /** The side tables that have rows for a loaded fact, by its key. */
  readonly remembered: readonly PhysicalTable[];
  /** An undo of a part of a set, or of members without their fact, would be wrong. */
  readonly endsUndo: boolean;
}

/** A call of that procedure, for the facts that some references have left on a placeholder. */
export interface HoldBackCall {
  readonly stem: string;
  readonly fact: FactPlan;
  readonly references: readonly ReferencePlan[];
  readonly groups: readonly GroupReferencePlan[];
  /** Those of the references with other identifiers, whose facts are on the unknown row once they have lost their match. */
  readonly matched: readonly {
    readonly stem: string;
    readonly reference: ReferencePlan;
    readonly unmatched: PhysicalTable;
  }[];
  readonly step: Step;
}

/** Whether a row without a value for a column that is only staged loads as the same fact. */
function isDispensable(fact: FactPlan, field: Field): boolean {
  const demands = ([, screen]: [string, Screen]): boolean =>
    screen.check === "predicate"
      ? uses(screen.sql, field)
      : screen.check === "required" && screen.column === field.name;
  return (
    !isStored(field) &&
    field.nullable &&
    !field.spec.required &&
    !screensOf(fact).some(demands) &&
    withDerived(fact, [field]).length === 1
  );
}

/** The staged columns whose values a loaded fact does not tell. */
function forgottenBy(fact: FactPlan): Field[] {
  const { load, stored, references } = fact;
  const junk = planJunkValues(fact).flatMap(({ parts }) => parts.map(({ field }) => field));
  const known = [...stored, ...junk, ...references.flatMap(stagedPartsOf), load.deleteFlag, load.orderedBy];
  return load.staged.filter((field) => !known.some((other) => other?.name === field.name));
}

/** The references for which a fact goes back to held when a member goes: one of `dimension`, or of any. */
export function awaitedBy(
  fact: FactPlan,
  dimension?: TablePlan,
): Pick<HoldBackCall, "references" | "groups"> | undefined {
  const waits = ({ onUnknown, target }: ReferencePlan): boolean =>
    onUnknown === "hold" && target.kind === "dimension" && target === (dimension ?? target);
  const references = fact.references.filter(waits);
  const groups = fact.groupReferences.filter(({ bridge }) => waits(bridge.member));
  if (references.length + groups.length === 0) return undefined;
  return forgottenBy(fact).every((field) => isDispensable(fact, field)) ? { references, groups } : undefined;
}

const holdBackStep = ({ load, name }: FactPlan): Step =>
  repairStep(load, "HoldBack", `Moves the rows of ${name} whose member has gone back to held, where they wait for it.`);

export function planHoldBackCall(fact: FactPlan, dimension?: DimensionPlan): HoldBackCall | undefined {
  const awaited = awaitedBy(fact, dimension);
  if (!awaited) return undefined;
  const matched = awaited.references.flatMap((reference) => {
    const unmatched = unmatchedTableOf(fact, reference);
    return unmatched ? { stem: stemOf(fact.name + reference.name), reference, unmatched } : [];
  });
  return { ...awaited, stem: stemOf(fact.name), fact, matched, step: holdBackStep(fact) };
}

export const rememberedOf = ({ tables }: FactPlan): PhysicalTable[] =>
  tables.filter(({ role }) => role === "unmatched" || role === "identifiers");

function heldAgain(
  { held, lastDelivery, key, isText, staged, deleteFlag }: IntakePlan,
  forgotten: readonly Field[] = [],
): HeldAgain {
  const columns = staged
    .filter((field) => field !== deleteFlag && !forgotten.includes(field))
    .map((field) => ({
      field,
      held: asHeld(field),
      hasDecimalComma: field.spec.style === "1.234,5" && familyOf(field.type) !== "text",
    }));
  return { held, lastDelivery, key, isText, columns };
}

export function planHoldBack(settings: Settings, table: FactPlan): HoldBackView {
  const { load, groupReferences } = table;
  return {
    procedure: holdBackStep(table),
    stem: stemOf(table.name),
    table,
    rows: heldAgain(load, forgottenBy(table)),
    order:
      load.orderedBy && !table.stored.includes(load.orderedBy)
        ? { field: load.orderedBy, identity: distinct([...load.key, load.changedAt]) }
        : undefined,
    sourceKeys: [...planSourceKeys(table, true), ...planJunkValues(table)],
    groups: groupReferences.map((group) => ({ ...group, rows: heldAgain(group.intake), stem: stemOf(group.name) })),
    remembered: rememberedOf(table),
    endsUndo: canUndo(settings, table) && table.intakes.some(({ isSet }) => isSet),
  };
}
