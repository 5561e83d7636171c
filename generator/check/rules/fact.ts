import type { Fact } from "../../model/fact.ts";
import type { ModelPath } from "../../model/path.ts";
import { reportNoEffect } from "../no-effect.ts";
import { hasHistory, isDayReference, timesOf, type ModelReference, type Scope } from "../table-parts.ts";
import { show, spell, suggest } from "../wording.ts";
import { checkFeed } from "./feeds.ts";
import { checkTime } from "./references.ts";

export function checkFact(scope: Scope<Fact>): void {
  const { table, columns, references, report } = scope;
  const { grain, replaceBy, occurredAt, partition } = table.options;
  if (columns.length + references.length === 0) {
    report(
      "empty-option",
      [table.name],
      `The fact ${table.name} has no columns.`,
      "Give it attributes, references or measures.",
    );
  }
  if (replaceBy && table.options.changedAt !== undefined) {
    reportNoEffect(
      [table.name, "changedAt"],
      "the sets of replaceBy replace each other in the order of their deliveries",
      report,
    );
  }
  if (grain?.length && replaceBy && grain.every((name) => replaceBy.includes(name))) {
    report(
      "grain-with-replace-by",
      [table.name, "grain"],
      `The grain of ${table.name} adds nothing to its replaceBy, so it cannot tell the lines of a set apart.`,
      "Name the line's own key in the grain, or remove replaceBy.",
    );
  }
  if (table.options.lean && references.length === 0)
    reportNoEffect([table.name, "lean"], "the fact has no references", report);
  checkFeed(scope);
  if (grain) checkRowKey(scope, "grain", grain);
  else checkWithoutGrain(scope);
  if (replaceBy) checkRowKey(scope, "replaceBy", replaceBy);

  if (occurredAt !== undefined && !timesOf(scope).includes(occurredAt)) {
    const remedy = suggest(
      occurredAt,
      timesOf(scope),
      "Add an attribute of a date or time type, or a calendar reference, and name that.",
    );
    report(
      "unknown-time",
      [table.name, "occurredAt"],
      `${table.name}.occurredAt is ${show(occurredAt)}, which is no time attribute or calendar reference of the fact.`,
      remedy,
    );
  }
  const days = references.filter(isDayReference).map(({ name }) => name);
  if (partition && !days.includes(partition.by)) {
    report(
      "unknown-time",
      [table.name, "partition", "by"],
      `${table.name} is partitioned by ${show(partition.by)}, which is not one of its calendar references.`,
      suggest(partition.by, days, "Add a calendar reference."),
    );
  }
  for (const reference of references) checkReach(scope, reference);
}

function checkRowKey(
  { table, columns, references, report }: Scope<Fact>,
  option: "grain" | "replaceBy",
  names: readonly string[],
): void {
  if (names.length === 0)
    report(
      "empty-option",
      [table.name, option],
      `${table.name}.${option} is empty.`,
      "Name attributes or references, or remove it for a fact that is only appended to.",
    );
  const usable = [
    ...columns.filter(({ section }) => section === "attributes"),
    ...references.filter(({ target }) => target.kind === "dimension" || target.kind === "calendar"),
  ].map(({ name }) => name);
  names.forEach((name, index) => {
    const path = [table.name, option, String(index)];
    const subject = `${table.name}.${option} names ${show(name)}`;
    if (names.indexOf(name) < index) report("duplicate-item", path, `${subject} twice.`, "List it once.");
    else if (usable.includes(name)) return;
    else if (references.some((reference) => reference.name === name))
      report(
        "wrong-column-type",
        path,
        `${subject}, a bridge or junk dimension, which has no source key.`,
        "Name attributes, and references to dimensions or calendars.",
      );
    else if (columns.some((column) => column.name === name))
      report("wrong-column-type", path, `${subject}, which is a measure.`, "Move it to attributes.");
    else
      report(
        "unknown-column",
        path,
        `${subject}, which is no attribute or reference of the fact.`,
        suggest(name, usable, "Add it to the attributes."),
      );
  });
}

function checkWithoutGrain({ table, columns, references, report }: Scope<Fact>): void {
  const { changedAt, deletes, replaceBy } = table.options;
  const needsGrain = (path: ModelPath, purpose: string): void =>
    report(
      "grain-required",
      path,
      `${spell(path)} needs a grain, to tell ${purpose}.`,
      `Give ${table.name} a grain, or remove this.`,
    );
  if (changedAt !== undefined && !replaceBy)
    needsGrain([table.name, "changedAt"], "which rows are changes of one fact");
  if (deletes === "flagged" && !replaceBy) needsGrain([table.name, "deletes"], "which fact a flagged row removes");
  if (deletes === "absent") needsGrain([table.name, "deletes"], "which facts a snapshot lacks");
  if (table.options.orderedBy !== undefined && !replaceBy)
    needsGrain([table.name, "orderedBy"], "which rows are changes of one fact");
  for (const { spec, path } of columns)
    if (spec.keepWhenNull) needsGrain([...path, "keepWhenNull"], "which loaded value to keep");
  for (const { target, options, path } of references) {
    if (target.kind === "bridge") needsGrain(path, "which fact a staged member belongs to");
    else if (options.keepWhenNull) needsGrain([...path, "keepWhenNull"], "which loaded key to keep");
  }
}

function checkReach(scope: Scope<Fact>, { target, options, path }: ModelReference): void {
  const { table, isReadable, report } = scope;
  if (target.kind === "calendar" || target.kind === "junk" || !isReadable(target)) return;
  if (target.kind === "bridge" && target.options.owner) {
    report(
      "owned-bridge",
      path,
      `${spell(path)} refers to ${target.name}, a bridge that hangs on a dimension.`,
      `Refer to its owner, ${show(target.options.owner.target.name)}, instead.`,
    );
    return;
  }
  const dimension = target.kind === "bridge" ? target.options.member.target : target;
  const inherited = target.kind === "bridge" && options.at === undefined ? target.options.member.options.at : undefined;
  checkTime(scope, inherited, [target.name, "member", "at"]);
  if (
    isReadable(dimension) &&
    hasHistory(dimension) &&
    (options.at ?? inherited) === undefined &&
    table.options.occurredAt === undefined
  ) {
    const remedy = `Set occurredAt on ${table.name}, or at on the reference: one of the fact's times, or "current".`;
    report(
      "time-required",
      path,
      `${spell(path)} reaches ${dimension.name}, which keeps history, but no time picks the version.`,
      remedy,
    );
  }
}
