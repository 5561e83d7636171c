import { expect, test } from "vitest";
import { buildOutput } from "../../generator/build.ts";
import { dimension, int } from "../../generator/index.ts";
import { planOf } from "../support/warehouse.ts";

test("more SQL than a string can hold is a fault in the model", () => {
  const plan = planOf({ name: "Shop", tables: [dimension("Store", { naturalKey: { Id: int() } })] });
  // A real model of that size takes minutes, so a name stands in for it.
  const settings = {
    ...plan.settings,
    get name() {
      return "x".repeat(2 ** 30);
    },
  };
  const { files, findings } = buildOutput({ ...plan, settings }, new Map());
  expect([files.size, findings.map(({ code }) => code)]).toEqual([0, ["model-too-large"]]);
});
