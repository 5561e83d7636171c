import { distinct } from "../columns.ts";
import type { CountName } from "../system-tables.ts";
import { unmatchedTableOf } from "../fact.ts";
import { identifierTableOf } from "../identifiers.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { FactPlan, Field, Loading } from "../plan.ts";
import { addCondition, builtInSeverity, conditionsColumn, type Condition } from "./conditions.ts";
import type { FindingLoaded } from "./find-loaded.ts";
import type { GroupView } from "./group-load.ts";
import type { IntakeView } from "./intake.ts";
import { tagSpelling, tagUnknown, type SpellingTag } from "./key-tags.ts";
import type { Lookup } from "./lookup.ts";
import { planStep, type StepView } from "./step.ts";

/** A reference, with what the key pipeline can find out about a fact that loads. */
interface FindingsView extends Lookup {
  readonly unmatched: PhysicalTable | undefined;
  /** Where those of its facts that may yet be matched otherwise have their identifiers indexed. */
  readonly identifierTable: PhysicalTable | undefined;
  readonly isUnknown: Condition | undefined;
  readonly isPlaceholder: Condition | undefined;
  readonly isMatched: readonly { readonly rule: number; readonly condition: Condition }[];
}

export interface FactWriteView extends StepView, FindingLoaded {
  readonly table: FactPlan;
  readonly load: Loading;
  readonly intake: IntakeView;
  readonly members: readonly GroupView[];
  readonly findings: readonly FindingsView[];
  /** The references that remember their source keys. */
  readonly unmatched: readonly FindingsView[];
  readonly spellingTag: SpellingTag | undefined;
  readonly hasGrain: boolean;
  readonly hasConditions: boolean;
  readonly conditionsColumn: PhysicalColumn;
  /** The actions that delete a fact of a grain, each with its count. */
  readonly deletes: readonly { readonly action: "Delete" | "Remove"; readonly count: CountName }[];
  /** Where facts go without being flagged, because their set lacks them or their correction is discarded: what is noted of each. */
  readonly removed: readonly PhysicalColumn[] | undefined;
  /** The same, of those that a snapshot lacks. */
  readonly absent: readonly PhysicalColumn[] | undefined;
  /** The references' surrogate keys, the stored fields beyond the grain, and what an INSERT and an UPDATE set. */
  readonly keys: readonly PhysicalColumn[];
  readonly values: readonly Field[];
  readonly columns: readonly PhysicalColumn[];
  readonly corrected: readonly PhysicalColumn[];
  /** A reference to "the current version" has not changed while its member is the same, so it is compared apart. */
  readonly currentLookups: readonly Lookup[];
  readonly comparedKeys: readonly PhysicalColumn[];
  readonly pairedColumns: readonly PhysicalColumn[];
  /** Without a grain, only their order ties new facts to the rows that they came from. */
  readonly pairsByOrder: boolean;
}

function planFindings(fact: FactPlan, lookup: Lookup, conditions: Condition[]): FindingsView {
  const { name, target, onUnknown } = lookup;
  const tag = (suffix: string, kind: Condition["kind"], severity: number, message: string): Condition =>
    addCondition(conditions, { name: `${name} ${suffix}`, kind, column: name, response: "tag", severity, message });
  const unmatched = unmatchedTableOf(fact, lookup);
  return {
    ...lookup,
    unmatched,
    identifierTable: identifierTableOf(fact, lookup),
    isUnknown:
      unmatched && (onUnknown === "unknown" || onUnknown === "infer") ? tagUnknown(conditions, lookup) : undefined,
    isPlaceholder:
      onUnknown === "infer"
        ? tag(
            "inferred",
            "Placeholder",
            builtInSeverity.placeholder,
            `${name} was a placeholder member of ${target.name}.`,
          )
        : undefined,
    isMatched: lookup.identifiers.map(({ name: identifier, number }) => ({
      rule: number,
      condition: tag(
        `matched by ${identifier}`,
        "Match",
        builtInSeverity.matched,
        `${name} was found by its identifier ${identifier}.`,
      ),
    })),
  };
}

export function planFactWrite(
  table: FactPlan,
  intake: IntakeView,
  lookups: readonly Lookup[],
  members: readonly GroupView[],
  conditions: Condition[],
): Omit<FactWriteView, keyof FindingLoaded> {
  const { load, grain, replaceBy, stored } = table;
  const hasGrain = grain.length > 0;
  const findings = lookups.map((lookup) => planFindings(table, lookup, conditions));
  const unmatched = findings.filter((finding) => finding.unmatched);
  const spellingTag = tagSpelling(conditions, hasGrain ? grain : replaceBy);
  const keys = [...lookups, ...table.groupReferences].map((reference) => reference.key);
  const values = stored.filter((field) => !grain.includes(field));
  const currentLookups = lookups.filter((lookup) => lookup.version === "current");
  const comparedKeys = keys.filter((key) => !currentLookups.some((lookup) => lookup.key === key));
  const removes = hasGrain && (replaceBy.length > 0 || intake.discardRemoves || load.absence !== undefined);
  const groupKeys = table.groupReferences.map(({ key }) => key);
  return {
    procedure: planStep(
      load.procedure,
      "Write",
      `Looks up the keys of the rows that can load, and writes them to ${table.name}.`,
      ["LoadRunId", "TableName", "RowsStaged"],
      [
        "RowsInserted",
        hasGrain && "RowsUpdated",
        load.deleteFlag && "RowsDeleted",
        load.key.length > 0 && "RowsUnchanged",
        (replaceBy.length > 0 || removes) && "FactsReplaced",
      ],
    ),
    stem: stemOf(table.name),
    table,
    load,
    intake,
    members,
    findings,
    unmatched,
    spellingTag,
    hasGrain,
    deletes: distinct([
      load.deleteFlag && { action: "Delete", count: "RowsDeleted" },
      removes && { action: "Remove", count: "FactsReplaced" },
    ]),
    removed: removes ? [table.key, ...groupKeys, ...(replaceBy.length > 0 ? grain : [])] : undefined,
    absent: load.absence && [table.key, ...groupKeys, ...grain],
    // It holds only digits and commas, which a binary collation compares fastest.
    conditionsColumn: { ...conditionsColumn(conditions), caseSensitive: true },
    hasConditions: conditions.some(({ response }) => response === "tag" || response === "fix"),
    keys,
    values,
    columns: [...keys, ...stored],
    corrected: [...keys, ...values],
    currentLookups,
    comparedKeys,
    pairedColumns: [...comparedKeys, ...stored],
    pairsByOrder: !hasGrain && unmatched.length > 0,
  };
}
