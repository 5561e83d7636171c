import type { SqlType } from "../../model/sql-type.ts";
import { bigintType, bitType, intType, textType } from "../columns.ts";
import { tableModule, type Content, type Module } from "../module.ts";
import { fitted } from "../names.ts";
import type { ObjectName } from "../physical.ts";
import { timeType, type TablePlan } from "../plan.ts";
import type { CountName } from "../system-tables.ts";

/** What a load knows about its run, and hands to its inner procedures under the same names. */
const inputTypes = {
  LoadRunId: bigintType,
  TableName: textType(128),
  Until: timeType,
  Delivery: bigintType,
  AsOf: timeType,
  Turn: intType,
  AuditKey: intType,
  RowsStaged: bigintType,
  ExpectedRows: bigintType,
  AllowMassDelete: bitType,
  DryRun: bitType,
  RowsDone: bigintType,
  ChunkRows: intType,
  IsLast: bitType,
  ExtractNumber: intType,
  Full: bitType,
  WindowFrom: timeType,
  WindowTo: timeType,
} satisfies Record<string, SqlType>;

export type Input = keyof typeof inputTypes;

interface Parameter {
  readonly name: Input | CountName;
  readonly type: SqlType;
  readonly isOutput: boolean;
}

/** One of the inner procedures that do a load's work: `etl.Load<Table>_<Job>`. */
export interface Step extends ObjectName {
  readonly description: string;
  /** The procedure that people call. */
  readonly load: ObjectName;
  readonly parameters: readonly Parameter[];
  /** Whether only repairs call it. */
  readonly isRepair: boolean;
  /** Whether it needs a right that ownership chains do not give. */
  readonly runsAsOwner: boolean;
  /** Whether an idle load calls it too, so that its caller decides when it is compiled anew. */
  readonly keepsPlan: boolean;
}

/** What the template of every inner procedure gets. */
export interface StepView {
  readonly procedure: Step;
  /** Starts the names of its temp tables. */
  readonly stem: string;
}

/** A list in which an item may be left out by a condition. */
export type Optional<T> = readonly (T | false | undefined)[];

/** An inner procedure that reads `inputs`, and adds to `counts`. */
export function planStep(
  load: ObjectName,
  job: string,
  description: string,
  inputs: Optional<Input>,
  counts: Optional<CountName>,
): Step {
  return {
    schema: load.schema,
    name: fitted(`${load.name}_${job}`),
    description,
    load,
    runsAsOwner: false,
    keepsPlan: false,
    isRepair: false,
    parameters: [
      ...[...new Set(inputs)].flatMap((name) => (name ? [{ name, type: inputTypes[name], isOutput: false }] : [])),
      ...[...new Set(counts)].flatMap((name) => (name ? [{ name, type: bigintType, isOutput: true }] : [])),
    ],
  };
}

/** What some steps read. */
export const inputsOf = (...steps: readonly Step[]): Input[] =>
  steps.flatMap(({ parameters }) => parameters.filter(({ isOutput }) => !isOutput).map(({ name }) => name as Input));

/** The counts that some steps add to. */
export const countsOf = (...steps: Optional<Step>): CountName[] =>
  steps.flatMap((step) =>
    step ? step.parameters.filter(({ isOutput }) => isOutput).map(({ name }) => name as CountName) : [],
  );

export function stepModule(table: TablePlan, content: Extract<Content, { view: StepView }>): Module {
  const { procedure } = content.view;
  const callers = procedure.isRepair ? "Only repairs call it." : `Only ${procedure.load.name} calls it.`;
  return tableModule(table, procedure, `${procedure.description} ${callers}`, content);
}
