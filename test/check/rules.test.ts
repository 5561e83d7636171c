import { describe, expect, test } from "vitest";
import * as s from "../../generator/index.ts";
import { faults, findingsOf } from "./support.ts";

const { bit, bridge, calendar, char, date, datetime2, decimal, dimension, fact, float, int, nvarchar, varchar } = s;

const Day = calendar("Day", { from: "2020-01-01", to: "2020-12-31" });
const Plain = dimension("Plain", {
  naturalKey: { Id: int() },
  attributes: { Name: nvarchar(20) },
  identifiers: { ByName: { Name: [] } },
});
const Pair = dimension("Pair", { naturalKey: { A: int(), B: int() } });
const Timed = dimension("Timed", { naturalKey: { Id: int() }, attributes: { City: nvarchar(20).scd(2) } });
const Team = bridge("Team", { member: Timed.ref() });
const Holders = bridge("Holders", { member: Plain.ref(), owner: Timed.ref() });
const others = [Day, Plain, Pair, Timed, Team, Holders];

const D = (options) => dimension("D", { naturalKey: { Id: int() }, ...options });
const A = (column, options = {}) => D({ attributes: { X: column }, ...options });
const F = (options) =>
  fact("F", { grain: ["Id"], ...options, attributes: { Id: int(), At: datetime2(), ...options.attributes } });
const R = (reference, options = {}) => F({ references: { R: reference }, ...options });
const B = (options) => bridge("B", { member: Plain.ref(), ...options });
const C = (options) => calendar("C", { from: "2020-01-01", to: "2020-12-31", ...options });
const S = (screen, column = int(), more = {}) =>
  D({ attributes: { X: column, ...more }, screens: { S: { column: "X", response: "tag", ...screen } } });
const ints = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`C${index}`, int()]));
const formats = { Parcel: { mask: "CCN" } };

const refused = {
  shapes: [
    [D({ atributes: {} }), "unknown-option D.atributes"],
    [dimension("D", {}), "missing-option D.naturalKey"],
    [dimension("D"), "invalid-option D"],
    [A(int), "invalid-option D.attributes.X"],
    [A(int().scd(4)), "invalid-option D.attributes.X.scd"],
    [D({ attributes: [int()] }), "invalid-option D.attributes"],
    [D({ attributes: new Map() }), "invalid-option D.attributes"],
    [D({ references: { R: Plain } }), "invalid-option D.references.R"],
    [D({ references: { R: Team.ref() } }), "invalid-option D.references.R"],
    [B({ member: Day.ref() }), "invalid-option B.member"],
    [R(Team.ref({ onUnknown: "hold", at: "current" })), "unknown-option F.references.R.onUnknown"],
    [D({ hooks: { before: "NoSchema" } }), "invalid-option D.hooks.before"],
    [S({ check: "spelling" }), "invalid-option D.screens.S.check"],
    [S({ check: "required", severity: 101 }), "invalid-option D.screens.S.severity"],
    [C({ fiscalYearStartMonth: 13 }), "invalid-option C.fiscalYearStartMonth"],
    [
      A(nvarchar(9), { identifiers: { I: { X: [{ strip: "-", dropLast: 1 }] } } }),
      "invalid-option D.identifiers.I.X.0",
    ],
  ],
  names: [
    [D({ attributes: { "": int() } }), "invalid-name D.attributes."],
    [D({ attributes: { "a\nb": int() } }), "invalid-name D.attributes.a\nb"],
    [dimension("#D", { naturalKey: { Id: int() } }), "invalid-name #D"],
    [D({ attributes: { "id ": int() } }), "name-collision D.attributes.id "],
    [D({ attributes: { dkey: int() } }), "name-collision D.attributes.dkey"],
    [D({ attributes: { HeldSince: int() } }), "name-collision D.attributes.HeldSince"],
    [D({ attributes: { X: int().scd(3), PreviousX: int() } }), "name-collision D.attributes.PreviousX"],
    [D({ attributes: { _rowid: int() } }), "name-collision D.attributes._rowid"],
    [D({ changedAt: "_Reason" }), "name-collision D.changedAt"],
    [dimension("All", { naturalKey: { Id: int() } }), "name-collision All"],
    [R(Pair.ref(), { attributes: { RA: int().derived("1") } }), "name-collision F.attributes.RA"],
    [R(Plain.ref(), { attributes: { R: int() } }), "name-collision F.attributes.R"],
    [fact("PLAIN", { measures: { X: int() } }), "name-collision PLAIN"],
    [dimension("Audit", { naturalKey: { Id: int() } }), "name-collision Audit"],
    [dimension("PK_Plain", { naturalKey: { Id: int() } }), "name-collision Plain"],
    [bridge("TeamGroup", { member: Plain.ref() }), "name-collision TeamGroup"],
    [R(Timed.ref({ at: "At" }), { indexes: { RKey: { columns: ["At"] } } }), "name-collision F.indexes.RKey"],
    [dimension("n".repeat(126), { naturalKey: { Id: int() } }), `name-too-long ${"n".repeat(126)}`],
    [D({ attributes: { ["n".repeat(129)]: int() } }), `name-too-long D.attributes.${"n".repeat(129)}`],
    [D({ attributes: { ["n".repeat(125)]: int().scd(3) } }), `name-too-long D.attributes.${"n".repeat(125)}`],
  ],
  "types and physical limits": [
    ...[
      nvarchar(4001),
      varchar(0),
      char("max"),
      decimal(39),
      decimal(5, 6),
      datetime2(8),
      nvarchar(),
      varchar(1.5),
    ].map((column) => [A(column), "invalid-type D.attributes.X"]),
    [D({ naturalKey: { Id: nvarchar(851) } }), "key-too-wide D.naturalKey"],
    [D({ naturalKey: { Id: nvarchar(450) }, changedAt: "At" }), "key-too-wide D.naturalKey"],
    [D({ naturalKey: { Id: varchar("max") } }), "key-too-wide D.naturalKey"],
    [D({ naturalKey: ints(33) }), "key-too-wide D.naturalKey"],
    [F({ attributes: { Id: nvarchar(900) } }), "key-too-wide F.grain"],
    [D({ attributes: ints(1024) }), "too-many-columns D"],
    [D({ attributes: { X: char(8000), Y: char(100) } }), "row-too-wide D"],
    [D({ indexes: { I: { columns: ["Nope"] } } }), "unknown-column D.indexes.I.columns.0"],
    [D({ indexes: { I: { columns: ["Id"], include: ["Id"] } } }), "duplicate-item D.indexes.I.include.0"],
    [D({ indexes: { I: { columns: [] } } }), "empty-option D.indexes.I.columns"],
    [D({ compression: "archive" }), "wrong-compression D.compression"],
    [F({ lean: true, references: {} }), "option-has-no-effect F.lean"],
    [F({ compression: "page" }), "wrong-compression F.compression"],
  ],
  "special rows and calendars": [
    [D({ keyType: "tinyint" }), "special-row-key D.keyType"],
    [D({ keyType: "smallint", specialRows: { X: { key: -40000 } } }), "special-row-key D.specialRows.X.key"],
    [D({ keyType: "smallint", specialRows: { X: { key: 32767 } } }), "special-row-key D.specialRows.X.key"],
    [D({ specialRows: { X: { key: 1.5 } } }), "special-row-key D.specialRows.X.key"],
    [D({ specialRows: { X: { key: 0 } } }), "special-row-key D.specialRows.X.key"],
    [D({ specialRows: { X: {} } }), "missing-option D.specialRows.X.key"],
    [A(int(), { specialRows: { unknown: { values: { Y: 1 } } } }), "unknown-column D.specialRows.unknown.values.Y"],
    [
      A(int().required(), { specialRows: { unknown: { values: { X: null } } } }),
      "constant-does-not-fit D.specialRows.unknown.values.X",
    ],
    [
      D({ specialRows: { unknown: { sourceValues: ["n/a"] } } }),
      "constant-does-not-fit D.specialRows.unknown.sourceValues.0",
    ],
    [
      D({ specialRows: { unknown: { sourceValues: [[1, 2]] } } }),
      "constant-does-not-fit D.specialRows.unknown.sourceValues.0",
    ],
    [
      D({ specialRows: { unknown: { sourceValues: [9] }, X: { key: -2, sourceValues: [9] } } }),
      "duplicate-item D.specialRows.X.sourceValues.0",
    ],
    [C({ specialRows: { X: { key: 19000101 } } }), "special-row-key C.specialRows.X.key"],
    [
      C({ specialRows: { unknown: { values: { Year: "never" } } } }),
      "constant-does-not-fit C.specialRows.unknown.values.Year",
    ],
    [C({ from: "2021-01-01" }), "calendar-backwards C.to"],
    [C({ to: "2021-02-29" }), "invalid-date C.to"],
    [C({ from: "1/2/2020" }), "invalid-date C.from"],
  ],
  "column options": [
    [D({ naturalKey: {} }), "empty-option D.naturalKey"],
    [D({ naturalKey: { Id: int().scd(2) } }), "option-has-no-effect D.naturalKey.Id.scd"],
    [F({ measures: { X: int().scd(2) } }), "option-has-no-effect F.measures.X.scd"],
    [A(int().scd(2, { rows: "current" })), "option-has-no-effect D.attributes.X.rows"],
    [B({ attributes: { X: int().derived("1") } }), "option-has-no-effect B.attributes.X.derived"],
    [A(date().style("dmy")), "option-has-no-effect D.attributes.X.style"],
    [A(int().style("dmy"), { staging: "text" }), "option-has-no-effect D.attributes.X.style"],
    [A(int().shorten(), { staging: "text" }), "option-has-no-effect D.attributes.X.shorten"],
    [A(varchar(2).shorten(), { staging: "text" }), "wrong-column-type D.attributes.X.shorten"],
    [D({ naturalKey: { Id: nvarchar(9).shorten() }, staging: "text" }), "computed-key D.naturalKey.Id.shorten"],
    [F({ attributes: { Id: int().derived("1") } }), "computed-key F.attributes.Id.derived"],
    [A(date().derived("Y"), { changedAt: "X" }), "computed-key D.attributes.X.derived"],
    [A(int(), { changedAt: "X" }), "wrong-column-type D.changedAt"],
    [R(Pair.ref(), { changedAt: "RA" }), "wrong-column-type F.changedAt"],
    [D({ changedAt: "At", changedAtType: int() }), "wrong-column-type D.changedAtType"],
    [D({ changedAtType: date() }), "option-has-no-effect D.changedAtType"],
    ...[
      "",
      "'a",
      "[a",
      "(1",
      "1)+(1",
      "1; DROP TABLE x",
      "'a\nb'",
      "1 -- one",
      "1 /* one",
      "a ? b",
      "CASE WHEN a = 1 THEN 2",
    ].map((sql) => [A(int().derived(sql)), "invalid-sql D.attributes.X.derived"]),
  ],
  "facts, references and bridges": [
    [fact("F", {}), "empty-option F"],
    [F({ grain: [] }), "empty-option F.grain"],
    [F({ grain: ["Idd"] }), "unknown-column F.grain.0"],
    [F({ grain: ["Id", "Id"] }), "duplicate-item F.grain.1"],
    [F({ replaceBy: ["Id"] }), "grain-with-replace-by F.grain"],
    [F({ grain: undefined, replaceBy: ["Id"], changedAt: "At" }), "option-has-no-effect F.changedAt"],
    [D({ maxAbsent: { members: 5 } }), "option-has-no-effect D.maxAbsent"],
    [R(Team.ref({ at: "current" }), { grain: ["R"] }), "wrong-column-type F.grain.0"],
    [R(Team.ref({ at: "current" }), { grain: undefined }), "grain-required F.references.R"],
    [F({ grain: undefined, changedAt: "At" }), "grain-required F.changedAt"],
    [F({ grain: undefined, deletes: "flagged" }), "grain-required F.deletes"],
    [F({ grain: undefined, measures: { X: int().keepWhenNull() } }), "grain-required F.measures.X.keepWhenNull"],
    [F({ occurredAt: "Id" }), "unknown-time F.occurredAt"],
    [R(Timed.ref({ at: "Id" })), "unknown-time F.references.R.at"],
    [R(Plain.ref(), { partition: { by: "R", every: "year" } }), "unknown-time F.partition.by"],
    [R(Timed.ref()), "time-required F.references.R"],
    [R(Team.ref()), "time-required F.references.R"],
    [R(Holders.ref()), "owned-bridge F.references.R"],
    [R(Day.ref({ onUnknown: "infer" })), "unsupported-policy F.references.R.onUnknown"],
    [B({ member: Plain.ref({ onUnknown: "discard" }) }), "unsupported-policy B.member.onUnknown"],
    [B({ owner: Timed.ref({ onUnknown: "discard" }) }), "unsupported-policy B.owner.onUnknown"],
    [R(Plain.ref({ whenMissing: "none" })), "unknown-special-row F.references.R.whenMissing"],
    [R(Plain.ref({ match: ["ByNam"] })), "unknown-identifier F.references.R.match.0"],
    [R(Plain.ref({ inferFrom: { Name: "Nope" } })), "unknown-column F.references.R.inferFrom.Name"],
    [
      R(Plain.ref({ inferFrom: { Name: "X" } }), { attributes: { X: nvarchar(21) } }),
      "wrong-column-type F.references.R.inferFrom.Name",
    ],
    [D({ references: { R: Plain.ref({ match: ["ByName"] }) } }), "option-has-no-effect D.references.R.match"],
    [R(Plain.ref({ scd: 2 })), "option-has-no-effect F.references.R.scd"],
    [B({ owner: Timed.ref(), groups: "shared" }), "option-has-no-effect B.groups"],
    [B({ changedAt: "At" }), "option-has-no-effect B.changedAt"],
    [B({ measures: { X: bit() } }), "wrong-column-type B.measures.X"],
    [R(dimension("Lost", { naturalKey: { Id: int() } }).ref()), "table-not-listed F.references.R"],
  ],
  "identifiers and screens": [
    [D({ identifiers: { I: { Id: [] } } }), "unknown-column D.identifiers.I.Id"],
    [A(float(), { identifiers: { I: { X: [] } } }), "wrong-column-type D.identifiers.I.X"],
    [A(nvarchar(351), { identifiers: { I: { X: [] } } }), "key-too-wide D.identifiers.I"],
    [A(nvarchar(9), { identifiers: { I: { X: [{ sql: "UPPER(X)" }] } } }), "invalid-sql D.identifiers.I.X.0.sql"],
    [S({ check: "required", column: "Y" }), "unknown-column D.screens.S.column"],
    [
      R(Pair.ref(), { screens: { S: { check: "required", column: "R", response: "tag" } } }),
      "wrong-column-type F.screens.S.column",
    ],
    [S({ check: "required", response: "fix" }), "invalid-screen D.screens.S.response"],
    [
      S({ check: "predicate", sql: "X > 0", column: undefined, response: "fix", fix: 0 }),
      "invalid-screen D.screens.S.response",
    ],
    [S({ check: "required", fix: 0 }), "option-has-no-effect D.screens.S.fix"],
    [S({ check: "required", response: "fix", fix: "none" }), "constant-does-not-fit D.screens.S.fix"],
    [S({ check: "required", column: "Id", response: "fix", fix: 0 }), "computed-key D.screens.S.fix"],
    [S({ check: "range" }), "invalid-screen D.screens.S"],
    [S({ check: "range", min: 2, max: 1 }), "invalid-screen D.screens.S.min"],
    [S({ check: "allowed", values: [1, "x"] }), "constant-does-not-fit D.screens.S.values.1"],
    [S({ check: "outlier" }, date()), "wrong-column-type D.screens.S.column"],
    [S({ check: "format", formats }), "wrong-column-type D.screens.S.column"],
    [
      S({ check: "format", formats: { P: { mask: "AAA999" } } }, nvarchar(9)),
      "invalid-screen D.screens.S.formats.P.mask",
    ],
    [
      S({ check: "format", formats, recordIn: "Y" }, nvarchar(9), { Y: nvarchar(5) }),
      "wrong-column-type D.screens.S.recordIn",
    ],
    [S({ check: "format", formats, recordIn: "X" }, nvarchar(9)), "invalid-screen D.screens.S.recordIn"],
  ],
};

describe.each(Object.entries(refused))("%s", (_, cases) => {
  test.each(cases.map(([table, fault]) => [JSON.stringify(fault.slice(0, 70)), table, fault]))(
    "%s, and nothing else",
    (_, table, fault) => {
      expect(faults([...others, table])).toEqual([fault]);
    },
  );
});

test.each([
  [
    "awkward names",
    dimension("Order Détails]", {
      naturalKey: { select: int() },
      attributes: { "Größe [cm]": int(), "a'b": int(), constructor: int(), Reason: int(), _id: int(), _Source: int() },
    }),
  ],
  ["a tinyint key without negative rows", D({ keyType: "tinyint", specialRows: { notApplicable: { key: 1 } } })],
  ["a calendar row that sorts last", C({ specialRows: { Later: { key: 99999999 } } })],
  ["the widest natural key", D({ naturalKey: { Id: nvarchar(850) } })],
  ["SQL with punctuation inside quotes", A(nvarchar(20).derived("CONCAT([a;]]b], N'it''s -- (;',\n  \"c\")"))],
  [
    "a calendar reference as the time",
    F({ occurredAt: "On", references: { On: Day.ref(), T: Timed.ref(), Team: Team.ref() } }),
  ],
  ["flagged deletes of sets", F({ grain: undefined, replaceBy: ["Id"], deletes: "flagged" })],
  [
    "a screen on a reference",
    R(Plain.ref(), { screens: { S: { check: "range", column: "R", min: 1, response: "hold" } } }),
  ],
  ["options that are undefined", D({ attributes: undefined, changedAt: undefined, scd: undefined })],
])("accepts %s", (_, table) => {
  expect(faults([...others, table])).toEqual([]);
});

test.each([
  [{ timeZone: "Europe/Oslo" }, "invalid-time-zone .timeZone"],
  [{ name: " " }, "invalid-name .name"],
  [{ schemas: { dim: "sys" } }, "invalid-name .schemas.dim"],
  [{ schemas: { stg: "dim" } }, "name-collision Plain"],
  [{ roles: { reader: "warehouseloader" } }, "name-collision .roles.reader"],
  [{ target: "oracle" }, "invalid-option .target"],
  [{ tables: [Plain, undefined] }, "not-a-table .tables.1"],
  [{ tables: [Plain, Plain] }, "duplicate-item .tables.1"],
])("refuses a fault in the warehouse (%#)", (options, fault) => {
  expect(faults([Plain], options)).toEqual([fault]);
});

test("names the tables of a reference cycle", () => {
  const Store = dimension("Store", { naturalKey: { Id: int() }, references: {} });
  const Manager = dimension("Manager", { naturalKey: { Id: int() }, references: { Store: Store.ref() } });
  Store.options.references.Manager = Manager.ref();
  expect(findingsOf(s.warehouse({ name: "Test", tables: [Store, Manager] }))).toMatchObject([
    {
      code: "reference-cycle",
      path: ["Manager", "references", "Store"],
      message: expect.stringContaining("Store -> Manager -> Store"),
    },
  ]);
});

test("finds the plan's faults beside those of a table that cannot be planned", () => {
  const Broken = dimension("Broken", { naturalKey: null });
  const Wide = D({ naturalKey: { Id: nvarchar(2000) }, keyType: "tinyint" });
  expect(faults([Broken, R(Broken.ref()), Wide])).toEqual([
    "invalid-option Broken.naturalKey",
    "special-row-key D.keyType",
    "key-too-wide D.naturalKey",
  ]);
});

test.each([
  [s.tinyint(), [0, 255, "7", "1e2"], [-1, 256, 1.5, "", "x", true]],
  [s.bigint(), ["9223372036854775807", -5], ["9223372036854775808", 2 ** 60]],
  [decimal(5, 2), [999.99, "-0.10", ".5", "1.500"], [1000, 0.001, "1,5"]],
  [s.smallmoney(), ["214748.3647"], ["214748.3648"]],
  [s.real(), [1.5e30], [1e39, "NaN"]],
  [bit(), [true, false], ["false", 2]],
  [nvarchar(3), ["", "åäö"], ["abcd", 1, "😀😀"]],
  [s.varbinary(2), ["0x", "0x1F2a"], ["0x1", "0x010203", "1F"]],
  [date(), ["0001-01-01", "2024-02-29"], ["2023-02-29", "0000-01-01", "2024-01-01T10:00", "01/02/2024"]],
  [s.datetime(), ["1753-01-01", "2024-01-01 10:00"], ["1752-12-31", "2024-01-01T10:00:00.1234", "2024-01-01T24:00"]],
  [s.datetimeoffset(), ["2024-01-01T10:00:00+02:00"], ["2024-01-01T10:00:00+15:00"]],
  [datetime2(), ["2024-01-01T10:00:00.1234567"], ["2024-01-01T10:00:00Z"]],
  [s.time(), ["23:59", "10:00:00.5"], ["25:00", "noon"]],
  [s.uniqueidentifier(), ["6F9619FF-8B86-D011-B42D-00C04FC964FF"], ["6F9619FF"]],
])("constants of $spec.type.name", (column, good, bad) => {
  expect([...good, ...bad].filter((value) => faults([A(column.placeholder(value))]).length === 0)).toEqual(good);
});
