import type { TablePlan } from "../plan/plan.ts";

export interface TableMeaning {
  readonly name: string;
  readonly kind: TablePlan["kind"];
}

export function meaningOf({ name, kind }: TablePlan): TableMeaning {
  return { name, kind };
}
