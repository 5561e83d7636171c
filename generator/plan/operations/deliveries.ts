import { planCompactions } from "../loads/compaction.ts";
import { deliveryLockOf, surveyModule, surveyOf } from "../loads/deliveries.ts";
import type { LoadedTable } from "../loads/load.ts";
import { sharedModule, type Content, type EmptyView, type Module } from "../module.ts";
import type { ObjectName } from "../physical.ts";
import type { TablePlan } from "../plan.ts";
import type { Context } from "../settings.ts";

/** A longer gap between two writes is a pause. */
const pauseSeconds = 60;

export interface DeliveryViews {
  markDelivery: { readonly pauseSeconds: number };
  splitDeliveries: { readonly pauseSeconds: number };
  dropDelivery: EmptyView;
  nextDelivery: EmptyView;
  surveyTables: {
    readonly tables: readonly { readonly name: string; readonly lock: string; readonly procedure: ObjectName }[];
  };
  skipLoad: EmptyView;
  deliveryCommand: { readonly discards: boolean };
}

/** The procedures that find, end and discard deliveries: those behind the scenes, callees first, and the two that people call. */
export function planDeliveries(context: Context, all: readonly TablePlan[]): { inner: Module[]; entries: Module[] } {
  const kind = "procedure";
  const loaded = all.filter((table): table is LoadedTable => table.load !== undefined);
  const tables = loaded.map((table) => ({ name: table.name, lock: deliveryLockOf(table), procedure: surveyOf(table) }));
  const shared = (name: string, description: string, content: Content): Module =>
    sharedModule(context, name, description, content);
  return {
    inner: [
      shared("MarkDelivery", "Marks where a delivery ends.", { kind, purpose: "markDelivery", view: { pauseSeconds } }),
      shared("SplitDeliveries", "Finds the boundaries and mends that stamps show.", {
        kind,
        purpose: "splitDeliveries",
        view: { pauseSeconds },
      }),
      shared("DropDelivery", "Forgets a delivery that is discarded.", { kind, purpose: "dropDelivery", view: {} }),
      shared("NextDelivery", "Gives a load its next delivery.", { kind, purpose: "nextDelivery", view: {} }),
      ...loaded.map(surveyModule),
      ...planCompactions(context, loaded),
      shared("SurveyDeliveries", "Passes a command on a delivery to its table.", {
        kind,
        purpose: "surveyTables",
        view: { tables },
      }),
      shared("SkipLoad", "Ends the delivery of a table that LoadAll skips.", { kind, purpose: "skipLoad", view: {} }),
    ],
    entries: [
      shared("EndDelivery", "Says that the staged rows are exactly one delivery.", {
        kind,
        purpose: "deliveryCommand",
        view: { discards: false },
      }),
      shared("DiscardDelivery", "Deletes a delivery that waits.", {
        kind,
        purpose: "deliveryCommand",
        view: { discards: true },
      }),
    ],
  };
}
