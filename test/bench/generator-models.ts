/** One warehouse of any size, written for starsmith and, with the same tables and columns, for Drizzle. */

const attributes = ["Name", "Category", "Region", "City", "Status", "Owner", "Channel", "Comment"];
const measures = ["Quantity", "Price", "Cost", "Tax"];
const roles = ["First", "Second", "Third", "Fourth"];

/** One table in five is a fact, which refers to the four dimensions before it. Half of those keep history. */
const isFact = (index) => index % 5 === 4;
const tablesOf = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");
const lines = (names, write) => names.map((name, index) => `    ${write(name, index)},`).join("\n");

/** With `widened`, the first table has one more column, which takes a migration. */
export function starsmithModel(count, widened = false) {
  const dimension = (index) => `/** Dimension ${index}. */
const T${index} = dimension("T${index}", {
  naturalKey: { Code: nvarchar(20) },${index % 2 === 0 ? '\n  changedAt: "ModifiedAt",' : ""}
  attributes: {
${lines([...attributes, ...(widened && index === 0 ? ["Added"] : [])], (name, place) => `${name}: nvarchar(100)${index % 2 === 0 && place < 4 ? ".scd(2)" : ""}`)}
  },
});`;
  const fact = (index) => `/** Fact ${index}. */
const T${index} = fact("T${index}", {
  grain: ["Number"],
  occurredAt: "At",
  attributes: { Number: int(), At: datetime2() },
  references: {
${lines(roles, (role, place) => `${role}: T${index - 1 - place}.ref()`)}
  },
  measures: {
${lines(measures, (name) => `${name}: decimal(19, 4)`)}
  },
});`;
  return `import { datetime2, decimal, dimension, fact, int, nvarchar, warehouse } from "starsmith";
${tablesOf(count, (index) => (isFact(index) ? fact(index) : dimension(index)))}
export default warehouse({ name: "Bench", tables: [\n${tablesOf(count, (index) => `  T${index},`)}\n] });
`;
}

export function drizzleSchema(count) {
  const dimension = (index) => `export const T${index} = pgTable("T${index}", {
    Key: serial().primaryKey(),
    Code: varchar({ length: 20 }).notNull().unique(),
${lines(attributes, (name) => `${name}: varchar({ length: 100 })`)}
});`;
  const fact = (index) => `export const T${index} = pgTable("T${index}", {
    Key: serial().primaryKey(),
    Number: integer().notNull().unique(),
    At: timestamp(),
${lines(roles, (role, place) => `${role}: integer().references(() => T${index - 1 - place}.Key)`)}
${lines(measures, (name) => `${name}: numeric({ precision: 19, scale: 4 })`)}
});`;
  return `import { integer, numeric, pgTable, serial, timestamp, varchar } from "drizzle-orm/pg-core";
${tablesOf(count, (index) => (isFact(index) ? fact(index) : dimension(index)))}
`;
}
