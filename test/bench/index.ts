// npm run bench [-- case ...]
import { benchDeployment } from "./deployment.ts";
import { dimensionCases } from "./dimensions.ts";
import { factCases } from "./facts.ts";
import { featureCases } from "./features.ts";
import { benchGenerator } from "./generator.ts";
import { growthCases } from "./growth.ts";
import { engine } from "./harness.ts";
import { hierarchyCases } from "./hierarchy.ts";
import { undoGrowthCases } from "./undo-growth.ts";
import { repairCases } from "./repairs.ts";
import { benchUndo } from "./undo.ts";

const cases: Record<string, () => Promise<void>> = {
  ...dimensionCases,
  ...factCases,
  ...growthCases,
  ...hierarchyCases,
  ...featureCases,
  ...repairCases,
  ...undoGrowthCases,
  undo: benchUndo,
  deployment: benchDeployment,
  generator: benchGenerator,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases);

if (chosen.some((name) => !(name in cases))) {
  console.error(`The cases are: ${Object.keys(cases).join(", ")}.`);
  process.exit(2);
}

console.log(
  `Engine: ${engine}. Times are medians.\n\n| Case; compared with | starsmith | Other | Ratio | Target |\n|---|---|---|---|---|`,
);
for (const name of chosen) await cases[name]();
