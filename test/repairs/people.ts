// A warehouse that has personal values in every kind of place.
import { calendar, datetime2, dimension, fact, int, nvarchar, type Table } from "../../generator/index.ts";
import { quoteName } from "../../generator/render/quote.ts";
import { type Driver, month } from "../facts/support.ts";

const Day = calendar("Day", { from: "1980-01-01", to: "1980-01-31" });

const Customer = dimension("Customer", {
  naturalKey: { Code: nvarchar(10) },
  attributes: {
    Name: nvarchar(40).required().personal().scd(6),
    Email: nvarchar(40).personal().scd(2),
    Phone: nvarchar(40).personal().scd(3),
    Maiden: nvarchar(40).personal().scd(0),
    Shout: nvarchar(40).derived("UPPER(Name)"),
    CityName: nvarchar(20).scd(2),
    Region: nvarchar(20).derived("UPPER(CityName)"),
    Card: nvarchar(20),
  },
  references: { Born: Day.ref({ personal: true }) },
  identifiers: { Card: { Card: [] }, Email: { Email: [{ strip: " " }] } },
  screens: {
    HasPhone: { check: "required", column: "Phone", response: "hold" },
    Polite: { check: "predicate", column: "Name", sql: "Name NOT LIKE '%!'", response: "tag" },
    KnownCity: { check: "allowed", column: "CityName", values: ["Oslo", "Rome"], response: "hold" },
  },
  changedAt: "ChangedAt",
  deletes: "flagged",
  merges: true,
});

const Staff = dimension("Staff", {
  naturalKey: { Site: int(), "Staff No": nvarchar(5) },
  attributes: { Name: nvarchar(20).personal().scd(2), Salary: int().required().personal(), Grade: int() },
  identifiers: { Pay: { Salary: [] } },
  staging: "text",
});

const Sale = fact("Sale", {
  grain: ["Id"],
  occurredAt: "At",
  attributes: {
    Id: int(),
    At: datetime2(),
    ShipTo: nvarchar(40).personal("Buyer"),
    Label: nvarchar(50).derived("'To ' + ShipTo"),
    Signed: nvarchar(40),
  },
  references: {
    Buyer: Customer.ref({ inferFrom: { Name: "Signed" } }),
    Payer: Customer.ref({ onUnknown: "unknown", match: ["Email"] }),
  },
  measures: { Amount: int().required() },
});

const Call = fact("Call", {
  occurredAt: "At",
  attributes: { Note: nvarchar(20).required().personal("Agent"), At: datetime2() },
  references: { Agent: Staff.ref({ onUnknown: "unknown" }), Caller: Customer.ref({ onUnknown: "discard" }) },
  measures: { Minutes: int() },
  staging: "text",
});

const Ticket = fact("Ticket", {
  grain: ["Id"],
  attributes: { Id: int(), Story: nvarchar(40).personal("Owner").keepWhenNull() },
  references: { Owner: Customer.ref({ at: "current", keepWhenNull: true }) },
});

export const people: Table[] = [Day, Customer, Staff, Sale, Call, Ticket];

/** A change of a customer, all of whose personal values contain `word`. */
export const customer = (Code: string, word: string, when: number, more: object = {}) => ({
  Code,
  ChangedAt: month(when),
  Name: `${word} ${when}`,
  Email: `${word}${when}@mail`,
  Phone: `tel ${word}${when}`,
  Maiden: `née ${word}`,
  Born: "1980-01-09",
  CityName: "Oslo",
  Card: `card-${Code}`,
  ...more,
});

/** The text columns, of any table that the database has, in which one of some words occurs. */
export async function search({ database }: Driver, ...words: string[]): Promise<string[]> {
  if (words.length === 0) return [];
  const columns = await database.query(`
    SELECT s.name AS [schema], t.name, c.name AS [column]
    FROM sys.columns AS c
    JOIN sys.tables AS t ON t.object_id = c.object_id
    JOIN sys.schemas AS s ON s.schema_id = t.schema_id
    JOIN sys.types AS y ON y.user_type_id = c.user_type_id
    WHERE y.name IN ('char', 'varchar', 'nchar', 'nvarchar');`);
  const tables = [...new Set(columns.map((each) => quoteName(each as never)))];
  const contents = await database.run(tables.map((table) => `SELECT * FROM ${table};`).join("\n"));
  const found = tables.flatMap((table, place) =>
    contents[place]!.flatMap((row) =>
      Object.keys(row).flatMap((column) =>
        words.some((word) => String(row[column]).toLowerCase().includes(word.toLowerCase()))
          ? `${table.replace(/[[\]]/g, "")}.${column}`
          : [],
      ),
    ),
  );
  return [...new Set(found.map((name) => name.toLowerCase()))].sort();
}
