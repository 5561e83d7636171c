import type { Comparison } from "./comparison.ts";
import type { ModelPair } from "./matching.ts";

/** Sums up the changes to the options of a table, and asks for a permit where loaded rows change their meaning. */
export function compareOptions({ draft }: Comparison, { table, before, after }: ModelPair): void {
  const [had, has] = [before.options, after.options];
  const change = (option: string, how: string, effect?: string, needsStep?: boolean): void => {
    draft.addSummary(`Change ${option} of ${table.name}: ${how}.`);
    if (effect)
      draft.requirePermit({
        name: `change ${option} of ${table.name}`,
        code: "meaning-refused",
        path: [table.name, option],
        effect,
        needsStep,
      });
  };
  const compare = (option: string, effect?: string | false, needsStep?: boolean): void => {
    const how = `from ${had[option]} to ${has[option]}`;
    if (had[option] !== has[option])
      change(option, how, effect ? `${table.name}.${option} changes ${how}. ${effect}` : undefined, needsStep);
  };
  compare("from");
  compare("to");
  compare("staging");
  compare("fiscalYearStartMonth", "Loaded facts move to other fiscal periods.");
  compare("weight", "Existing groups keep their weights until they are next worked out.");
  compare("sequence", "Existing groups keep their primary members until they are next worked out.");
  compare("groups", "Existing groups are not arranged that way.", true);
  compare(
    "deletes",
    has.deletes === "ignore" &&
      (table.kind === "dimension" || !!had.hasChangedAt) &&
      "What has been deleted is forgotten.",
  );
  if (has.deletes === "absent" && had.deletes !== "absent")
    draft.addRisk(`Staged rows of ${table.name}, those waiting now too, are read as a full snapshot.`);
  compare("keySource", has.keySource === "identity" && "SQL Server cannot add IDENTITY to a column that exists.", true);
  if (has.lean && !had.lean) {
    draft.addSummary(`Make ${table.name} lean, without foreign keys or indexes on its references.`);
    draft.addRisk(`Only the quality checks will find orphans in ${table.name}, and a late change will scan it.`);
  } else if (had.lean && !has.lean) {
    draft.addSummary(`Give ${table.name} its foreign keys, since it is no longer lean.`);
    draft.addRisk(`The deployment fails if ${table.name} has orphans. Run its quality checks first.`);
  }
  if (had.hasChangedAt && !has.hasChangedAt) {
    change(
      "changedAt",
      "use the load's time",
      `${table.name} loses \`changedAt\`, and with it the record of when the source changed each row.`,
    );
  } else if (has.hasChangedAt && !had.hasChangedAt) {
    draft.addRisk(`Rows of ${table.name} that are staged now will be held if they have no change time.`);
    const isTimed = table.modelKind === "bridge" || had.hasHistory;
    change(
      "changedAt",
      "use the source's time",
      isTimed
        ? `${table.name} gains \`changedAt\`, so its history has load times up to now and source times from now on.`
        : undefined,
    );
  }
}
