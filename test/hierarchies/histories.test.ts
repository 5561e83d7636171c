// Compares random hierarchies with the reference model, through loads, retractions and undos. Few members and few times make moves and cycles common.
// STARSMITH_HISTORIES sets how many histories each design plays, and STARSMITH_SEED which.
import { describe, test } from "vitest";
import { useWarehouse } from "../dimensions/support.ts";
import { designs, Story, tablesOf } from "./random-trees.ts";

const histories = Number(process.env.STARSMITH_HISTORIES ?? 1);
const seed = Number(process.env.STARSMITH_SEED ?? 1);

describe("random hierarchies", () => {
  const warehouse = useWarehouse({ name: "Trees", tables: designs.flatMap(tablesOf) });

  for (const [number, design] of designs.entries()) {
    for (let history = 0; history < histories; history++) {
      test(`${JSON.stringify(design)}, history ${history}`, async () => {
        const story = new Story(warehouse.database, design, seed * 1_000_003 + history * 7919 + number);
        await story.loadMembers();
        await story.loadFacts();
        const runs = [];
        for (let batch = 0; batch < 3; batch++) {
          const goBack = story.mark();
          await story.loadMembers();
          await story.compare();
          runs.unshift({ goBack, id: (await warehouse.lastRun()).LoadRunId });
        }
        for (const seeksCycle of design.sourceTime ? [true, false, false] : []) {
          const goBack = story.mark();
          if (await story.retract(seeksCycle)) runs.unshift({ goBack, id: (await warehouse.lastRun()).LoadRunId });
          await story.compare();
        }
        for (const { goBack, id } of runs.slice(0, runs.length - ((number + history) % 3))) {
          await warehouse.database.run(`EXEC etl.UndoLoad @LoadRunId = ${id};`);
          goBack();
          await story.compare();
        }
        await story.loadMembers();
        await story.loadFacts();
        await story.compare();
      });
    }
  }
});
