import type { HelperDelegate, HelperOptions } from "handlebars";
import type { FactIdentifiersView } from "../plan/loads/matching.ts";
import type { Loading, Settings } from "../plan/plan.ts";
import { mainImageOf, rematchImageOf, sideImageOf } from "../plan/undo/images.ts";
import { keptGroupKeysOf, keptGroupsOf, keptVersionsOf } from "../plan/undo/moves.ts";
import { undoStepsOf } from "../plan/undo/steps.ts";

function withSettings<T>(plan: (settings: Settings, subject: T) => object | undefined): HelperDelegate {
  return (subject: T, { data }: HelperOptions) =>
    plan((data as { root: { warehouse: Settings } }).root.warehouse, subject);
}

/** Helpers with which any template finds what an undo keeps. Each gives nothing where undo is off. */
export const undoHelpers = {
  imageOf: withSettings(sideImageOf),
  mainImageOf: withSettings(mainImageOf),
  rematchImageOf: withSettings((settings, { fact, lookup }: FactIdentifiersView) =>
    rematchImageOf(settings, fact, lookup),
  ),
  keptVersionsOf,
  keptGroupKeysOf,
  keptGroupsOf,
  undoStepsOf: withSettings((settings, load: Loading | undefined) => load && undoStepsOf(settings, load)),
};
