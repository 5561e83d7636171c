import type { ModelPath } from "../model/path.ts";
import type { DimensionViews } from "./dimension-views.ts";
import type { AdoptionViews } from "./adoption/index.ts";
import type { CalendarFillView, OwnColumnView, TimeOfDayFillView } from "./loads/calendar-fill.ts";
import type { CompactView } from "./loads/compaction.ts";
import type { SurveyView } from "./loads/deliveries.ts";
import type { DimensionRunView } from "./loads/dimension-load.ts";
import type { DimensionWriteView, LoggedDimensionWriteView } from "./loads/dimension-write.ts";
import type { EvaluationView } from "./loads/evaluations.ts";
import type { ExtractView, KeyListView, MemberExtractView } from "./loads/extracts.ts";
import type { FactRunView } from "./loads/fact-load.ts";
import type { FactWriteView } from "./loads/fact-write.ts";
import type { FollowView } from "./loads/followers.ts";
import type { MembersView, RegroupFactsView } from "./loads/group-load.ts";
import type { AncestryView, CyclesView } from "./loads/hierarchy-load.ts";
import type { BridgeRunView, BridgeWriteView, RegroupOwnersView } from "./loads/history-bridge-load.ts";
import type { IntakeStepView } from "./loads/intake.ts";
import type { FindLoadedView } from "./loads/find-loaded.ts";
import type { CombineView } from "./loads/junk-load.ts";
import type { LoadView } from "./loads/load.ts";
import type { IdentifyView, RematchView } from "./loads/matching.ts";
import type { DeliveryViews } from "./operations/deliveries.ts";
import type { GrantsView } from "./operations/grants.ts";
import type { SettleHeldRowsView, UnholdView } from "./operations/held-tables.ts";
import type { QualityChecksView } from "./operations/invariants.ts";
import type { MaintainView } from "./operations/maintenance.ts";
import type { MonitoringViews } from "./operations/monitoring.ts";
import type { OwnView } from "./own-views.ts";
import type { ObjectName } from "./physical.ts";
import type { TablePlan } from "./plan.ts";
import type { ClearFactsView, ClearMembersView } from "./repairs/clearing.ts";
import type { ClearView, PersonalSeedView } from "./repairs/erase.ts";
import type { MemberCommand } from "./repairs/member-command.ts";
import type { MergeView, SurvivorsView } from "./repairs/merge.ts";
import type { DropOldViews } from "./repairs/drop-old.ts";
import type { FinishRunView, LoadAllView, ReadTimeView } from "./runtime.ts";
import type { SeedViews } from "./seeds.ts";
import type { Context } from "./settings.ts";
import type { ReportViews } from "./views.ts";
import type { UndoViews } from "./undo/index.ts";

/** The view of a template that needs only `self` and `warehouse`, which every module's template gets. */
export type EmptyView = Record<string, never>;

interface ProcedureViews extends DropOldViews, UndoViews, AdoptionViews, DeliveryViews {
  load: LoadView;
  loadAll: LoadAllView;
  readRows: IntakeStepView;
  survey: SurveyView;
  compact: CompactView;
  countEmptyPages: EmptyView;
  extract: ExtractView;
  extractMembers: MemberExtractView;
  listKeys: KeyListView;
  startExtract: EmptyView;
  matchHeld: IntakeStepView;
  holdRows: IntakeStepView;
  convertRows: IntakeStepView;
  screenRows: IntakeStepView;
  forgetRows: IntakeStepView;
  evaluate: EvaluationView;
  runDimension: DimensionRunView;
  writeDimension: DimensionWriteView;
  writeLoggedDimension: LoggedDimensionWriteView;
  rebuildDimension: LoggedDimensionWriteView;
  identify: IdentifyView;
  rematch: RematchView;
  follow: FollowView;
  ancestry: AncestryView;
  holdCycles: CyclesView;
  runFact: FactRunView;
  writeFact: FactWriteView;
  combine: CombineView;
  findLoaded: FindLoadedView;
  readMembers: MembersView;
  storeMembers: MembersView;
  regroupFacts: RegroupFactsView;
  runBridge: BridgeRunView;
  writeBridge: BridgeWriteView;
  regroupOwners: RegroupOwnersView;
  fillCalendar: CalendarFillView;
  fillTimeOfDay: TimeOfDayFillView;
  fillColumn: OwnColumnView;
  startRun: EmptyView;
  takeLock: EmptyView;
  lockWarehouse: EmptyView;
  memberCommand: MemberCommand;
  merge: MergeView;
  erase: MemberCommand & { readonly clear: ObjectName };
  clear: ClearView;
  clearMembers: ClearMembersView;
  clearFacts: ClearFactsView;
  readTime: ReadTimeView;
  settleTime: EmptyView;
  reportProgress: EmptyView;
  describeAudit: EmptyView;
  getAuditKey: EmptyView;
  poolStatistics: EmptyView;
  finishRun: FinishRunView;
  failRun: EmptyView;
  unhold: UnholdView;
  settleHeldRows: SettleHeldRowsView;
  heldCommand: { readonly discards: boolean };
  runQualityChecks: EmptyView;
  purgeEvents: EmptyView;
  maintain: MaintainView;
}

/** Each purpose that a module can have, with the view that its template gets. */
interface Views {
  procedure: ProcedureViews;
  view: { ownView: OwnView } & DimensionViews &
    ReportViews &
    MonitoringViews &
    Record<"survivors" | "survivorIdentifiers", SurvivorsView>;
  seed: SeedViews & { qualityChecks: QualityChecksView; grants: GrantsView; personalValues: PersonalSeedView };
}

type Tagged<Kind extends keyof Views> = {
  [P in keyof Views[Kind]]: { readonly kind: Kind; readonly purpose: P; readonly view: Views[Kind][P] };
}[keyof Views[Kind]];

/** What a module is, apart from its name. */
export type Content = Tagged<"procedure"> | Tagged<"view"> | Tagged<"seed">;

export type Purpose = Content["purpose"];

/** A procedure, view or seed script: something that a deployment keeps as the model has it. */
export type Module = Content &
  ObjectName & {
    /** The model table that it belongs to, if one. */
    readonly owner?: string;
    readonly description?: string;
    /** A view's column names, so that collisions can be found. */
    readonly columnNames?: readonly string[];
    readonly origin: ModelPath;
  };

/** A module in the `etl` schema that belongs to no one table. */
export function sharedModule({ settings }: Context, name: string, description: string, content: Content): Module {
  return { ...content, schema: settings.schemas.etl, name, description, origin: [""] };
}

/** A module that belongs to one table. */
export function tableModule(
  table: TablePlan,
  { schema, name }: ObjectName,
  description: string | undefined,
  content: Content,
): Module {
  return { ...content, schema, name, description, owner: table.name, origin: [table.name] };
}
