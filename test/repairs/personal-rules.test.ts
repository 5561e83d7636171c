import { expect, test } from "vitest";
import { bridge, calendar, date, datetime2, dimension, fact, int, nvarchar } from "../../generator/index.ts";
import { faults } from "../check/support.ts";
import { generate } from "../support/warehouse.ts";

const Day = calendar("Day", { from: "2024-01-01", to: "2024-01-31" });
const text = nvarchar(20);
const person = (more = {}) =>
  dimension("Person", { naturalKey: { Id: int() }, attributes: { Name: text.personal(), Job: text.scd(2) }, ...more });
const Person = person();
const withSale = (more, Buyer = {}) => [
  Day,
  Person,
  fact("Sale", { references: { Buyer: Person.ref({ at: "current", ...Buyer }), Day: Day.ref() }, ...more }),
];

test.each([
  ["personal-key Person.naturalKey.Email.personal", [person({ naturalKey: { Email: text.personal() } })]],
  [
    "personal-key Person.attributes.Seen",
    [
      person({
        attributes: { Seen: datetime2().personal() },
        extracts: { All: { sql: "SELECT Id, Seen FROM dbo.People", watermark: "Seen" } },
      }),
    ],
  ],
  ["personal-misplaced Person.attributes.Name.personal", [person({ attributes: { Name: text.personal("Boss") } })]],
  [
    "personal-key Person.attributes.Seen",
    [person({ attributes: { Seen: datetime2().personal() }, changedAt: "Seen" })],
  ],
  [
    "personal-key Person.references.Born",
    [Day, person({ references: { Born: Day.ref({ personal: true, required: true }) } })],
  ],
  ["personal-misplaced Sale.attributes.To.personal", withSale({ attributes: { To: text.personal() } })],
  ["personal-misplaced Sale.attributes.To.personal", withSale({ attributes: { To: text.personal("Day") } })],
  ["personal-misplaced Sale.measures.Age.personal", withSale({ measures: { Age: int().personal("Buyer") } })],
  ["personal-key Sale.attributes.To", withSale({ attributes: { To: text.personal("Buyer") }, grain: ["To"] })],
  ["personal-key Sale.attributes.At", withSale({ attributes: { At: date().personal("Buyer") }, occurredAt: "At" })],
  [
    "personal-key Sale.attributes.By",
    withSale({ attributes: { By: text }, grain: ["By"] }, { inferFrom: { Name: "By" } }),
  ],
  [
    "personal-key Sale.measures.Size",
    withSale({ attributes: { To: text.personal("Buyer") }, measures: { Size: int().derived("LEN([To])") } }),
  ],
  ["option-has-no-effect Sale.references.Buyer.personal", withSale({}, { personal: true })],
  [
    "personal-misplaced Party.attributes.Nick.personal",
    [Person, bridge("Party", { member: Person.ref(), attributes: { Nick: text.personal() } })],
  ],
  [
    "personal-misplaced Team.references.Coach.inferFrom",
    [
      Person,
      dimension("Team", {
        naturalKey: { Id: int() },
        attributes: { By: text },
        references: { Coach: Person.ref({ inferFrom: { Name: "By" } }) },
      }),
    ],
  ],
])("%s", (fault, tables) => {
  expect(faults(tables)).toContain(fault);
});

test("the generated docs list the personal columns, and those that give one away", () => {
  const attributes = {
    To: text.personal("Buyer"),
    Shout: text.derived("UPPER([To])"),
    Total: text,
    Other: text.derived("Total + 'To'"),
  };
  const files = generate({ name: "Test", tables: withSale({ attributes }) });
  const docs = [...files].flatMap(([path, file]) => (path.endsWith(".md") ? file : [])).join("\n");
  expect(docs).toContain("Name, which ErasePerson erases");
  expect(docs).toContain("To and Shout, which ErasePerson erases by Buyer");
});
