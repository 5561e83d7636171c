import { expect, test } from "vitest";
import { calendar, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { keyOf, Members } from "../reference/fact-members.ts";
import { Facts } from "../reference/facts.ts";
import { Random, seeds } from "./random.ts";
import { month, useWarehouse } from "./support.ts";

const shape = { naturalKey: { Code: nvarchar(10) }, attributes: { Label: nvarchar(20).scd(2) }, deletes: "flagged" };
const dimensions = {
  Customer: dimension("Customer", { ...shape, changedAt: "ChangedAt" }),
  Product: dimension("Product", { ...shape, changedAt: "ChangedAt", keySource: "keyMap" }),
  Store: dimension("Store", { ...shape, keySource: "maxPlusOne" }),
};

/** Each fact's kind, and its references as a dimension, a policy and a time. */
const designs = {
  Sale: [
    "grain",
    {
      A: ["Customer", "infer"],
      B: ["Customer", "hold", "PaidAt"],
      C: ["Product", "unknown"],
      D: ["Store", "discard"],
      E: ["Product", "infer", "current"],
    },
  ],
  Claim: [
    "changedAt",
    {
      A: ["Customer", "unknown", "current"],
      B: ["Product", "infer", "PaidAt"],
      C: ["Store", "hold"],
      D: ["Product", "discard"],
    },
  ],
  Click: [
    "append",
    {
      A: ["Customer", "discard"],
      B: ["Product", "hold"],
      C: ["Store", "unknown", "PaidAt"],
      D: ["Store", "infer"],
      E: ["Customer", "unknown"],
    },
  ],
  Line: [
    "replaceBy",
    { A: ["Customer", "hold"], B: ["Product", "unknown"], C: ["Store", "infer"], D: ["Product", "discard", "PaidAt"] },
  ],
};
const kinds = {
  grain: { grain: ["Id"], deletes: "flagged" },
  changedAt: { grain: ["Id"], deletes: "flagged", changedAt: "ChangedAt", lean: true },
  append: { lean: true },
  replaceBy: { replaceBy: ["Id"], deletes: "flagged" },
};

const Day = calendar("Day", { from: "2024-01-01", to: "2024-05-31" });

const warehouse = useWarehouse([
  Day,
  ...Object.values(dimensions),
  ...Object.entries(designs).map(([name, [kind, links]]) =>
    fact(name, {
      ...kinds[kind],
      occurredAt: "At",
      attributes: { Id: int(), At: datetime2(), PaidAt: datetime2() },
      references: {
        Paid: Day.ref({ from: "PaidAt" }),
        ...Object.fromEntries(
          Object.entries(links).map(([role, [target, onUnknown, at]]) => [
            role,
            dimensions[target].ref({ onUnknown, ...(at && { at }) }),
          ]),
        ),
      },
      measures: { Amount: int() },
    }),
  ),
]);

const codes = ["A", "B", "C", "D", "E"];
const sorted = (rows) => rows.map((row) => row.join(" | ")).sort();
const spell = (random, code) => random.pick([code, code, code.toLowerCase(), `${code} `]);

function dimensionBatch(random, name, asOf) {
  const changes = random.list(2 + random.below(6), () => ({
    Code: random.pick(codes),
    ChangedAt: name === "Store" ? asOf : month(1 + random.below(6)),
  }));
  const distinct = new Map(changes.map((change) => [change.Code + change.ChangedAt, change]));
  return [...distinct.values()].map((change) => ({
    ...change,
    Code: spell(random, change.Code),
    Label: random.pick(["x", "y"]),
    IsDeleted: random.chance(15),
  }));
}

function factBatch(random, { kind, links }, earlier) {
  const time = () => month(1 + random.below(7), random.pick([1, 1, 15]));
  const fresh = () => ({
    Id: random.below(kind === "replaceBy" ? 6 : 16),
    At: random.chance(4) ? null : time(),
    PaidAt: random.chance(30) ? null : time(),
    Amount: random.below(2000) - 500,
    ...(kind === "changedAt" && { ChangedAt: month(1 + random.below(5)) }),
    ...(kind !== "append" && { IsDeleted: random.chance(10) || random.pick([false, null]) }),
    ...Object.fromEntries(
      links.map(({ name, onUnknown }) => [
        name,
        random.chance(["hold", "discard"].includes(onUnknown) ? 45 : 10)
          ? random.pick([null, ""])
          : spell(random, random.pick(codes)),
      ]),
    ),
  });
  if (earlier.length > 0 && random.chance(15)) return earlier.at(-1);
  const batch = random.list(random.below(11), () =>
    earlier.flat().length > 0 && random.chance(20) ? random.pick(earlier.flat()) : fresh(),
  );
  return batch.length > 0 && random.chance(30) ? [...batch, random.pick(batch)] : batch;
}

async function expectFacts(name, model, step) {
  const links = Object.entries(designs[name][1]);
  const [facts, held] = await warehouse.database.run(`
    SELECT f.Id, f.At, f.Amount, f.PaidAt, f.PaidKey, ${links.map(([role]) => `${role}.Code AS ${role}Code, ${role}.Label AS ${role}Label, ${role}.ValidFrom AS ${role}From`).join(", ")}
    FROM fact.${name} AS f ${links.map(([role, [target]]) => `JOIN dim.${target} AS ${role} ON ${role}.${target}Key = f.${role}Key`).join(" ")}
    JOIN dim.LatestCustomer AS latest ON latest.CustomerKey = f.AKey;
    SELECT Id, Amount, HeldStatus FROM held.${name};`);
  const version = (row, role) =>
    row[`${role}Code`] === null ? row[`${role}Label`] : `${keyOf(row[`${role}Code`])} from ${row[`${role}From`]}`;
  expect(
    sorted(facts.map((row) => [row.Id, row.At, row.Amount, ...links.map(([role]) => version(row, role))])),
    step,
  ).toEqual(sorted(model.table()));
  expect(sorted(held.map(Object.values)), step).toEqual(
    sorted(model.held.rows.map(({ row, status }) => [row.Id, row.Amount, status])),
  );
  const dayKey = (time) => (time === null ? -1 : time >= "2024-06" ? 0 : Number(time.slice(0, 10).replaceAll("-", "")));
  for (const { PaidAt, PaidKey } of facts) expect(PaidKey, step).toBe(dayKey(PaidAt));
  const present = [...facts, ...held].reduce((sum, row) => sum + row.Amount, 0);
  expect(present + model.tally.discarded + model.tally.void, step).toBe(model.tally.staged);
}

test.each(seeds(4))("facts follow the reference model through history %i", async (seed) => {
  const random = new Random(seed);
  const members = Object.fromEntries(Object.keys(dimensions).map((name) => [name, new Members()]));
  const models = Object.entries(designs).map(([name, [kind, links]]) => ({
    name,
    batches: [],
    model: new Facts(
      kind,
      Object.entries(links).map(([role, [target, onUnknown, at]]) => ({
        name: role,
        members: members[target],
        onUnknown,
        at,
      })),
    ),
  }));

  for (let turn = 0; turn < 30; turn++) {
    if (random.chance(60)) {
      const { name, model, batches } = random.pick(models);
      const batch = factBatch(random, model, batches);
      const step = `turn ${turn}, ${name}: ${JSON.stringify(batch)}`;
      batches.push(batch);
      expect(await warehouse.load(name, batch), step).toEqual(model.load(batch));
      await expectFacts(name, model, step);
      continue;
    }
    const name = random.pick(Object.keys(dimensions));
    const asOf = month(1 + Math.floor(turn / 5), 1 + (turn % 5) * 5);
    const batch = dimensionBatch(random, name, asOf);
    const step = `turn ${turn}, ${name}: ${JSON.stringify(batch)}`;
    const cells = () => models.flatMap(({ model }) => model.table().flat());
    const before = cells();
    for (const { Code, ChangedAt, Label, IsDeleted } of batch)
      members[name].change(Code, ChangedAt, IsDeleted ? null : Label);
    for (const { model } of models) model.loaded.follow();
    const counts = await warehouse.load(name, name === "Store" ? batch.map(({ ChangedAt, ...row }) => row) : batch, {
      asOf,
    });
    for (const each of models) await expectFacts(each.name, each.model, step);
    expect(counts.FactsRekeyed ?? 0, step).toBe(cells().filter((cell, place) => cell !== before[place]).length);
  }

  for (const [name, { inferred }] of Object.entries(members)) {
    const placeholders = await warehouse.rows(`SELECT Code FROM dim.${name} WHERE IsInferred = 1`);
    expect(placeholders.map(([code]) => keyOf(code)).sort()).toEqual([...inferred].sort());
  }
});
