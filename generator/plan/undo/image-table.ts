import { bigintType, intType, nullable, systemColumn } from "../columns.ts";
import { fitted } from "../names.ts";
import type { PhysicalColumn, PhysicalTable } from "../physical.ts";
import type { Settings } from "../plan.ts";
import { physicalTable, type IndexDraft } from "../tables.ts";

interface ImageDraft {
  readonly role: string;
  readonly reference?: string;
  readonly suffix: string;
  readonly description: string;
  /** Columns of its own, and those that it keeps. */
  readonly marks?: readonly PhysicalColumn[];
  readonly columns: readonly PhysicalColumn[];
  readonly indexes?: readonly IndexDraft[];
}

export const asKept = (column: PhysicalColumn): PhysicalColumn => ({ ...nullable(column), identity: undefined });

/** `etl.<Table>_Undo...`, which keeps something of a table for each run. */
export function imageTable(settings: Settings, { owner, filegroup }: PhysicalTable, draft: ImageDraft): PhysicalTable {
  const { role, reference, suffix, description, marks = [], columns, indexes = [] } = draft;
  const origin = [owner];
  const run = systemColumn("_UndoRunId", bigintType, origin, "The run that changed the row.");
  const pass = systemColumn("_UndoPass", intType, origin, "Orders the writes of that run. A key's first counts.");
  return physicalTable({
    role: `undo:${role}`,
    schema: settings.schemas.etl,
    name: fitted(`${owner}_Undo${reference ?? ""}${suffix}`),
    owner,
    reference,
    origin,
    filegroup,
    description,
    columns: [run, pass, ...marks, ...columns.map(asKept)],
    indexes: [{ clustered: true, columns: [run, pass] }, ...indexes],
  });
}
