import { distinct, nullable, systemColumn, textType } from "../columns.ts";
import type { HoldersOf } from "../holders.ts";
import { stemOf } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { BridgePlan, FactPlan, GroupReferencePlan, ReferencePlan, Settings, TablePlan } from "../plan.ts";
import { imageTable } from "./image-table.ts";

/** What a dimension's run moved, where the way back cannot be worked out. The runs in these images are the dimension's. */
export interface Moves {
  /** Facts that took the current version, which no time of theirs finds again. */
  readonly facts: readonly {
    readonly fact: FactPlan;
    readonly reference: ReferencePlan;
    readonly image: PhysicalTable;
    /** The fact's table, and what is kept to undo its own runs. */
    readonly places: readonly { readonly rows: PhysicalTable; readonly isImage: boolean }[];
  }[];
  /** Bridge members that keep the version with which they joined. */
  readonly members: readonly {
    readonly fact: FactPlan;
    readonly reference: GroupReferencePlan;
    readonly image: PhysicalTable;
  }[];
  readonly ownGroups: readonly {
    readonly stem: string;
    readonly fact: FactPlan;
    readonly reference: GroupReferencePlan;
    readonly image: PhysicalTable;
    readonly membersImage: PhysicalTable | undefined;
  }[];
  readonly sharedGroups: readonly {
    readonly stem: string;
    readonly bridge: BridgePlan;
    readonly image: PhysicalTable;
  }[];
}

const isUndoable = (settings: Settings, { target }: ReferencePlan): boolean =>
  target.kind === "dimension" && settings.undoDaysOf(target.name) > 0;

/** Only a dimension with source time can lose a version, or a member, in a run. */
const canShrink = ({ target }: ReferencePlan): boolean => target.load?.changedAt !== undefined;

function versionsImage(settings: Settings, fact: FactPlan, reference: ReferencePlan): PhysicalTable | undefined {
  const takesCurrent = reference.target.hasHistory && reference.at.length === 0;
  const canMove = canShrink(reference) || reference.identifiers.length > 0;
  if (!takesCurrent || !canMove || !isUndoable(settings, reference)) return undefined;
  const isKept = ({ name }: PhysicalColumn): boolean => [fact.key.name, reference.key.name, "AuditKey"].includes(name);
  return imageTable(settings, fact.main, {
    role: "versions",
    reference: reference.name,
    suffix: "Version",
    description: `The ${reference.name} versions that ${fact.name} rows had before recent runs moved them, to undo those.`,
    columns: fact.main.columns.filter(isKept),
  });
}

function groupKeysImage(settings: Settings, fact: FactPlan, group: GroupReferencePlan): PhysicalTable | undefined {
  const { member, isShared } = group.bridge;
  const canMove = member.target.hasHistory || member.onUnknown === "unknown";
  if (isShared || !canMove || !isUndoable(settings, member)) return undefined;
  return imageTable(settings, fact.main, {
    role: "groupKeys",
    reference: group.name,
    suffix: "Group",
    description: `The ${group.name} groups that ${fact.name} rows had before recent runs moved them, to undo those.`,
    columns: [...fact.grain, ...group.members.columns.filter(({ name }) => name === "_GroupKey")],
  });
}

function groupsImage(settings: Settings, { name, main, member, isShared }: BridgePlan): PhysicalTable | undefined {
  const canLose = member.target.hasHistory || member.onUnknown === "unknown" || member.onUnknown === "hold";
  if (!isShared || !canLose || !canShrink(member) || !isUndoable(settings, member)) return undefined;
  const signature = systemColumn("_Value", textType("max"), [name], "The group's signature, on its primary member.");
  return imageTable(settings, main, {
    role: "groups",
    suffix: "",
    description: `The groups of ${name} that recent runs of ${member.target.name} removed, to undo those.`,
    columns: [...main.columns, nullable(signature)],
  });
}

/** The images of a fact or a bridge that the runs of its dimensions fill. */
export function planMoveImages(settings: Settings, table: TablePlan): PhysicalTable[] {
  if (table.kind === "bridge") return distinct([groupsImage(settings, table)]);
  if (table.kind !== "fact") return [];
  return distinct([
    ...table.references.map((reference) => versionsImage(settings, table, reference)),
    ...table.groupReferences.map((group) => groupKeysImage(settings, table, group)),
  ]);
}

const find = ({ tables }: TablePlan, role: string, name?: string): PhysicalTable | undefined =>
  tables.find((table) => table.role === `undo:${role}` && table.reference === name);

export const keptVersionsOf = (fact: FactPlan, { name }: ReferencePlan): PhysicalTable | undefined =>
  find(fact, "versions", name);

export const keptGroupKeysOf = (fact: FactPlan, { name }: GroupReferencePlan): PhysicalTable | undefined =>
  find(fact, "groupKeys", name);

export const keptGroupsOf = (bridge: BridgePlan): PhysicalTable | undefined => find(bridge, "groups");

export function movesOf(table: TablePlan, holdersOf: HoldersOf): Moves {
  const holders = holdersOf(table);
  const groups = holders.flatMap((holder) =>
    holder.kind === "groupMember"
      ? {
          fact: holder.table,
          reference: holder.through,
          membersImage: find(holder.table, "members", holder.through.name),
        }
      : [],
  );
  return {
    facts: holders.flatMap((holder) => {
      if (holder.kind !== "fact") return [];
      const { table: fact, reference } = holder;
      const image = keptVersionsOf(fact, reference);
      const places = distinct([fact.main, find(fact, "main")]).map((rows) => ({ rows, isImage: rows !== fact.main }));
      return image ? { fact, reference, image, places } : [];
    }),
    members: groups.flatMap(({ fact, reference, membersImage: image }) =>
      image && reference.bridge.member.target.hasHistory && reference.at.length === 0 ? { fact, reference, image } : [],
    ),
    ownGroups: groups.flatMap((group) => {
      const image = keptGroupKeysOf(group.fact, group.reference);
      return image ? { ...group, stem: stemOf(group.fact.name + group.reference.name), image } : [];
    }),
    sharedGroups: holders.flatMap((holder) => {
      if (holder.kind !== "bridge") return [];
      const image = keptGroupsOf(holder.table);
      return image ? { stem: stemOf(holder.table.name), bridge: holder.table, image } : [];
    }),
  };
}

export const imagesOfMoves = ({ facts, ownGroups, sharedGroups }: Moves): PhysicalTable[] =>
  [...facts, ...ownGroups, ...sharedGroups].map(({ image }) => image);
