import { journalTable } from "../journal.ts";
import { distinct } from "../columns.ts";
import { stemOf } from "../names.ts";
import { sharedModule, type Module } from "../module.ts";
import type { ObjectName, PhysicalTable } from "../physical.ts";
import type { Settings, TablePlan } from "../plan.ts";
import type { Repairs } from "../repairs/index.ts";
import { planSurvivorViews } from "../repairs/merge.ts";
import type { Context } from "../settings.ts";
import { planUndoPoints } from "../undo/images.ts";

type Role = keyof Settings["roles"];

interface Grant {
  readonly permissions: string;
  readonly object: ObjectName;
  readonly roles: readonly Role[];
}

export interface GrantsView {
  readonly grants: readonly (Omit<Grant, "roles"> & { readonly roles: readonly string[] })[];
  /** The tables in which a repair may insert keys, which on Babelfish needs a right on their sequences. */
  readonly numbered: readonly ObjectName[];
  /** The tables that get a trigger against a loader's own changes. */
  readonly guarded: readonly (ObjectName & { readonly longStem: string | undefined })[];
}

/** The shared modules that people use, by who uses them. */
export interface SharedAccess {
  readonly monitoring: readonly ObjectName[];
  readonly loading: readonly ObjectName[];
  readonly checking: readonly ObjectName[];
  /** The procedures that those for loading call. */
  readonly inner: readonly Module[];
  readonly repairs: Repairs;
}

const grant = (permissions: string, object: ObjectName, ...roles: Role[]): Grant => ({ permissions, object, roles });

function tableGrants(table: PhysicalTable): Grant[] {
  switch (table.role) {
    case "staging":
      return [grant("SELECT, INSERT, UPDATE, DELETE", table, "loader")];
    case "held":
      return [grant("SELECT, UPDATE", table, "loader"), grant("SELECT", table, "auditor")];
    case "erasedSalt":
      return [];
    case "main":
    case "group":
    case "hierarchy":
    case "hierarchyHistory":
      return [grant("SELECT", table, "reader", "auditor")];
    default:
      return [grant("SELECT", table, "auditor")];
  }
}

/** No role may write `etl.QualityCheck`, since its text runs with the rights of whoever runs the checks. */
function sharedGrants({ system, settings }: Context, access: SharedAccess): Grant[] {
  const { monitoring, loading, checking, repairs } = access;
  return [
    ...[system.audit, system.auditCondition].map((table) => grant("SELECT", table, "reader", "auditor")),
    ...[system.loadRun, system.errorEvent, system.condition, system.knownFormat, system.watermark, ...monitoring].map(
      (object) => grant("SELECT", object, "loader", "auditor", "steward"),
    ),
    ...[system.deliveryEnd, system.screenStatistic, system.qualityCheck, journalTable(settings.schemas.etl)].map(
      (table) => grant("SELECT", table, "auditor"),
    ),
    ...loading.map((procedure) => grant("EXECUTE", procedure, "loader")),
    ...checking.map((procedure) => grant("EXECUTE", procedure, "auditor")),
    ...repairs.entries.map((procedure) => grant("EXECUTE", procedure, "steward")),
  ];
}

/** The roles whose procedures write to the warehouse. */
const writers = ["loader", "steward"] as const;

/** Babelfish has no ownership chains for procedures: whoever calls one needs every right that it uses. */
function unchainedSharedGrants({ system, settings }: Context, { inner, repairs }: SharedAccess): Grant[] {
  const logsRuns = ({ name }: Module): boolean => ["StartRun", "TakeLock", "FinishRun", "FailRun"].includes(name);
  return [
    grant("INSERT, UPDATE", system.loadRun, ...writers, "auditor"),
    grant("INSERT", system.errorEvent, ...writers, "auditor"),
    grant("SELECT, INSERT, UPDATE", system.audit, ...writers),
    grant("SELECT, INSERT, UPDATE, DELETE", system.deliveryEnd, ...writers),
    grant("SELECT, INSERT", system.auditCondition, ...writers),
    grant("INSERT", system.watermark, ...writers),
    grant("DELETE", system.watermark, "steward"),
    grant("SELECT, INSERT, DELETE", system.screenStatistic, ...writers),
    grant("SELECT", journalTable(settings.schemas.etl), ...writers),
    ...inner.map((procedure) =>
      logsRuns(procedure)
        ? grant("EXECUTE", procedure, ...writers, "auditor")
        : grant("EXECUTE", procedure, ...writers),
    ),
    ...repairs.inner.map((procedure) => grant("EXECUTE", procedure, "steward")),
  ];
}

/** Even the check of a foreign key runs as the caller there, and it needs UPDATE to lock its row. */
function unchainedTableGrants(plan: TablePlan): Grant[] {
  const { kind, tables } = plan;
  const permissions = kind === "calendar" ? "SELECT, UPDATE" : "SELECT, INSERT, UPDATE, DELETE";
  return [
    ...tables.map((table) =>
      table.role === "staging" ? grant(permissions, table, "steward") : grant(permissions, table, ...writers),
    ),
    ...planSurvivorViews([plan]).map((view) => grant("SELECT", view, ...writers)),
  ];
}

/** The tables that reports read, and that a loader on Babelfish could otherwise change by hand. */
const guardedTables = (table: TablePlan): PhysicalTable[] =>
  table.tables.filter(({ role }) => ["main", "group", "hierarchy", "hierarchyHistory"].includes(role));

/** The roles' rights, object by object: a schema may hold other things than the warehouse. `views` are those for reports. */
export function planGrants(
  context: Context,
  tables: readonly TablePlan[],
  views: readonly Module[],
  shared: SharedAccess,
): Module[] {
  const isUnchained = !context.settings.target.supportsOwnershipChains;
  const seed = (
    name: string,
    grants: readonly Grant[],
    guarded: readonly PhysicalTable[] = [],
    own: readonly PhysicalTable[] = [],
  ): Module =>
    sharedModule(context, name, "The roles' rights.", {
      kind: "seed",
      purpose: "grants",
      view: {
        // On Babelfish, OBJECT_ID of a name beyond 63 bytes, inside EXEC, makes the later COMMIT fail.
        guarded: guarded.map(({ schema, name }) => ({
          schema,
          name,
          longStem: Buffer.byteLength(name) > 63 ? stemOf(name) : undefined,
        })),
        // Babelfish does not find a sequence whose name is shortened or has quotes.
        numbered: own.filter(
          ({ name, columns }) =>
            Buffer.byteLength(name) <= 63 &&
            !/['"]/.test(name) &&
            columns.some(({ identity }) => identity !== undefined),
        ),
        grants: grants.map((each) => ({
          ...each,
          roles: distinct(each.roles.map((role) => context.settings.roles[role])),
        })),
      },
    });
  const viewsOf = new Map<string | undefined, Module[]>(
    [undefined, ...tables.map(({ name }) => name)].map((owner) => [owner, []]),
  );
  for (const view of views) viewsOf.get(view.owner)?.push(view);
  const reportsOf = (owner?: string): Grant[] =>
    (viewsOf.get(owner) ?? []).map((view) => grant("SELECT", view, "reader", "auditor"));
  const undoPoints = planUndoPoints(context.settings, tables).flatMap((table) => [
    grant("SELECT", table, "auditor", "steward"),
    ...(isUnchained ? [grant("SELECT, INSERT, DELETE", table, ...writers), grant("UPDATE", table, "steward")] : []),
  ]);
  return [
    seed("Grants", [
      ...undoPoints,
      ...sharedGrants(context, shared),
      ...reportsOf(),
      ...(isUnchained ? unchainedSharedGrants(context, shared) : []),
    ]),
    ...tables.map((table) => {
      const { load } = table;
      const grants = distinct([
        ...table.tables.flatMap(tableGrants),
        ...reportsOf(table.name),
        load && grant("EXECUTE", load.procedure, "loader"),
      ]);
      const name = `${table.name} grants`;
      return {
        ...(isUnchained
          ? seed(name, [...grants, ...unchainedTableGrants(table)], guardedTables(table), table.tables)
          : seed(name, grants)),
        owner: table.name,
        origin: [table.name],
      };
    }),
  ];
}
