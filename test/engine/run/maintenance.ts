import { namedKey, objectKey, sameName, type Table } from "../catalog.ts";
import { SqlError } from "../errors.ts";
import type { SchemaStatement } from "../syntax/ast.ts";
import { requireTable } from "./schema.ts";
import type { Session } from "./session.ts";

function recompressed(table: Table, name: string, compression: string): Table {
  const index = table.constraints.find((each) => each.kind === "index" && sameName(each.name, name));
  if (index?.kind === "index" && index.clustered) return { ...table, compression };
  return { ...table, constraints: table.constraints.map((each) => (each === index ? { ...each, compression } : each)) };
}

/** UPDATE STATISTICS, which here renews all of a table's, and REORGANIZE and REBUILD, which check what they name and note a new compression. */
export function maintain(session: Session, statement: SchemaStatement & { kind: "maintain" }): void {
  const { what, index, partition, compression } = statement;
  const table = requireTable(session, statement.table);
  if (index !== undefined && !table.constraints.some(({ kind, name }) => kind === "index" && sameName(name, index))) {
    throw what === "STATISTICS"
      ? new SqlError(2767, `Could not locate statistics '${index}' in the system catalogs.`)
      : new SqlError(2727, `Cannot find index '${index}'.`);
  }
  if (what === "STATISTICS") return session.statistics.update(table);
  if (compression)
    session.catalog.objects.set(objectKey([table.schema, table.name]), recompressed(table, index!, compression));
  if (partition === undefined) return;
  if (!table.partitioning)
    throw new SqlError(
      7729,
      `Cannot specify partition number in the alter index statement as the index '${index}' is not partitioned.`,
    );
  const partitionsOf = (kind: string, name: string) =>
    session.catalog.named.get(namedKey(`PARTITION ${kind}`, name))!.partitions!;
  const scheme = partitionsOf("SCHEME", table.partitioning.scheme);
  const ranges = "functionName" in scheme ? partitionsOf("FUNCTION", scheme.functionName!) : scheme;
  if (partition > ("boundaries" in ranges ? ranges.boundaries!.length : 0) + 1)
    throw new SqlError(
      7730,
      `Alter index statement failed because partition number ${partition} does not exist in index '${index}'.`,
    );
}
