import type { Dimension } from "../model/dimension.ts";
import { bitType, distinct, systemColumn, textType } from "./columns.ts";
import type { PhysicalColumn, PhysicalTable } from "./physical.ts";
import {
  timeType,
  type DimensionPlan,
  type FactPlan,
  type Field,
  type IdentifierPlan,
  type ReferencePlan,
} from "./plan.ts";
import type { Context } from "./settings.ts";
import { primaryKey, sideTable } from "./tables.ts";

export function planIdentifiers({ options }: Dimension, attributes: readonly Field[]): IdentifierPlan[] {
  return Object.entries(options.identifiers ?? {}).map(([name, parts], index) => ({
    name,
    number: index + 1,
    parts: Object.entries(parts).flatMap(([attribute, steps = []]) =>
      attributes.filter((field) => field.name === attribute).map((field) => ({ field, steps })),
    ),
  }));
}

/** Whether the member that has an identifier can depend on a time. */
export const matchesByTime = ({ hasHistory, deletes }: Pick<DimensionPlan, "hasHistory" | "deletes">): boolean =>
  hasHistory || deletes !== "ignore";

const valueColumns = (owner: string): [PhysicalColumn, PhysicalColumn] => [
  systemColumn("_Rule", { name: "tinyint" }, [owner]),
  systemColumn("_Value", textType(400), [owner]),
];

type Identified = Pick<DimensionPlan, "name" | "key" | "identifiers" | "hasHistory" | "deletes" | "changeLog">;

/** With history it has a row for each value that a member ever had, and each of that member's live versions. */
export function planMemberIdentifiers(context: Context, dimension: Identified): PhysicalTable | undefined {
  const { name, key, identifiers, hasHistory, changeLog } = dimension;
  if (identifiers.length === 0) return undefined;
  const origin = [name];
  const isTimed = matchesByTime(dimension);
  const [rule, value] = valueColumns(name);
  const member = systemColumn("_MemberKey", key.type, origin);
  const from = hasHistory && systemColumn("_From", timeType, origin, "When a live version of the member starts.");
  const derivation = identifiers.map(({ parts }) =>
    parts.map(({ field, steps }) => [field.name, field.type.name, field.scd, steps]),
  );
  return sideTable(context, name, "Identifier", {
    role: "identifiers",
    description: `The other identifiers of ${name}, normalised, each with the key of its member's first version.`,
    columns: distinct([
      rule,
      value,
      member,
      from,
      isTimed && systemColumn("_To", timeType, origin, "When that version ends, or the member was deleted."),
      hasHistory &&
        systemColumn("_IsInForce", bitType, origin, "1 when that version has the value, and 0 when only another has."),
      isTimed && systemColumn("_KnownFrom", timeType, origin, "The time of the member's first live change."),
    ]),
    indexes: [primaryKey(...distinct([rule, value, member, from])), { purpose: "Member", columns: [member] }],
    derivation: JSON.stringify(
      isTimed
        ? [derivation, { hasHistory, hasDeletes: dimension.deletes !== "ignore", hasLog: !!changeLog }]
        : derivation,
    ),
  });
}

/** The times at which a fact's identifiers are matched; the first that is not NULL counts. Without one, the present does. */
export function matchTimesOf({ target, at }: ReferencePlan, occurredAt: Field | undefined): readonly Field[] {
  if (target.kind !== "dimension" || !matchesByTime(target)) return [];
  return at.length > 0 ? at : distinct([occurredAt]);
}

/** The table through which a changed member finds the facts that it may match, or have matched. */
export function planFactIdentifiers(
  context: Context,
  fact: string,
  key: PhysicalColumn,
  { name, identifiers, matchedAt }: ReferencePlan,
): PhysicalTable | undefined {
  if (identifiers.length === 0) return undefined;
  const [rule, value] = valueColumns(fact);
  return sideTable(context, fact, `${name}Identifier`, {
    role: "identifiers",
    reference: name,
    description: `The normalised identifiers that were tried for the ${fact} rows whose ${name} was not found by its natural key. Rule 0 marks a row that is due to be matched again.`,
    columns: [{ ...key, identity: undefined, description: "The fact." }, rule, value],
    indexes: [primaryKey(key, rule), { purpose: "Value", columns: [rule, value] }],
    derivation: JSON.stringify([
      identifiers.map(({ number, parts }) => [
        number,
        parts.map(({ field, steps }) => [field.id.part, field.type, steps]),
      ]),
      matchedAt.map((field) => field.name),
    ]),
  });
}

export function identifierTableOf(fact: FactPlan, reference: ReferencePlan): PhysicalTable | undefined {
  return fact.tables.find((table) => table.role === "identifiers" && table.reference === reference.name);
}
