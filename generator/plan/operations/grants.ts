import { journalTable } from "../../migrate/journal.ts";
import { distinct } from "../columns.ts";
import type { Module, ObjectName, PhysicalTable } from "../physical.ts";
import type { Settings, TablePlan } from "../plan.ts";
import { loadOf, sharedModule } from "../runtime.ts";
import type { Context } from "../settings.ts";

type Role = keyof Settings["roles"];

interface Grant {
  readonly permissions: string;
  readonly object: ObjectName;
  readonly roles: readonly Role[];
}

/** The shared modules that people use, by who uses them. */
export interface SharedAccess {
  readonly monitoring: readonly ObjectName[];
  readonly loading: readonly ObjectName[];
  readonly checking: readonly ObjectName[];
}

const grant = (permissions: string, object: ObjectName, ...roles: Role[]): Grant => ({ permissions, object, roles });

function tableGrants(table: PhysicalTable): Grant[] {
  switch (table.role) {
    case "staging":
      return [grant("SELECT, INSERT, UPDATE, DELETE", table, "loader")];
    case "held":
      return [grant("SELECT, UPDATE", table, "loader"), grant("SELECT", table, "auditor")];
    case "main":
    case "group":
      return [grant("SELECT", table, "reader", "auditor")];
    default:
      return [grant("SELECT", table, "auditor")];
  }
}

/** No role may write `etl.QualityCheck`, since its text runs with the rights of whoever runs the checks. */
function sharedGrants({ system, settings }: Context, { monitoring, loading, checking }: SharedAccess): Grant[] {
  return [
    ...[system.audit, system.auditCondition].map((table) => grant("SELECT", table, "reader", "auditor")),
    ...[system.loadRun, system.errorEvent, system.condition, system.knownFormat, ...monitoring].map((object) => grant("SELECT", object, "loader", "auditor")),
    ...[system.screenStatistic, system.qualityCheck, journalTable(settings.schemas.etl)].map((table) => grant("SELECT", table, "auditor")),
    ...loading.map((procedure) => grant("EXECUTE", procedure, "loader")),
    ...checking.map((procedure) => grant("EXECUTE", procedure, "auditor")),
  ];
}

/** The roles' rights, object by object: a schema may hold other things than the warehouse. `views` are those for reports. */
export function planGrants(context: Context, tables: readonly TablePlan[], views: readonly Module[], shared: SharedAccess): Module[] {
  const seed = (name: string, grants: readonly Grant[]): Module =>
    sharedModule(context, "seed", name, "operations/grants", "The roles' rights.", {
      grants: grants.map((each) => ({ ...each, roles: distinct(each.roles.map((role) => context.settings.roles[role])) })),
    });
  const viewsOf = new Map<string | undefined, Module[]>(tables.map(({ name }) => [name, []]));
  for (const view of views) viewsOf.get(view.owner)?.push(view);
  return [
    seed("Grants", sharedGrants(context, shared)),
    ...tables.map((table) => {
      const load = loadOf(table);
      const reports = (viewsOf.get(table.name) ?? []).map((view) => grant("SELECT", view, "reader", "auditor"));
      const grants = distinct([...table.tables.flatMap(tableGrants), ...reports, load && grant("EXECUTE", load.procedure, "loader")]);
      return { ...seed(`${table.name} grants`, grants), owner: table.name, origin: [table.name] };
    }),
  ];
}
