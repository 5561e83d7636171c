// Rules that SQL Server enforces, or that keep a load safe on it, and that neither a parser nor a PostgreSQL engine
// would notice. Each runs over every example's output, and over a sample that breaks it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { tokenize } from "./engine/syntax/lexer.ts";

const OUTPUT = fileURLToPath(new URL("../output", import.meta.url));

/**
 * A script in a form that patterns can trust: no comments, one space between tokens, keywords in upper case,
 * every string as 's' or N's', and every quoted name as one lower-case word.
 */
function script(text) {
  const tokens = tokenize(text);
  const words = tokens.map(({ kind, key, text }) => {
    if (kind === "quoted") return text.toLowerCase().replace(/[^a-z0-9#]/g, "_");
    return { string: "'s'", nstring: "N's'" }[kind] ?? (key || text);
  });
  const code = words.join(" ").replaceAll(" . ", ".");
  return {
    text,
    tokens,
    code,
    statements: code.split(" ; "),
    isProcedure: /\bCREATE (OR ALTER )?PROC(EDURE)? /.test(code),
  };
}

const found = (text, pattern) => [...text.matchAll(pattern)].map(([match]) => match);
const forbid =
  (pattern) =>
  ({ code }) =>
    found(code, pattern);
const inProcedures = (check) => (parsed) => (parsed.isProcedure ? check(parsed) : []);
const eachStatement =
  (isBad) =>
  ({ statements }) =>
    statements.filter(isBad);
const procedure = (body) => `CREATE PROCEDURE etl.LoadItem AS BEGIN SET XACT_ABORT, NOCOUNT ON; ${body} END;`;

/** The columns and constraints of every temporary table, one string each. */
function temporaryElements({ statements }) {
  return statements.flatMap((statement) => {
    const body = /CREATE TABLE #\S+ \( (.*) \)/.exec(statement)?.[1] ?? "";
    return body
      .replace(/\( [^()]* \)/g, "()")
      .split(" , ")
      .filter(Boolean);
  });
}

const RULES = [
  {
    rule: "nothing needs a version after SQL Server 2017",
    check: forbid(
      /\b(GREATEST|LEAST|DATETRUNC|DATE_BUCKET|GENERATE_SERIES|JSON_OBJECT|JSON_ARRAY|APPROX_\w+) \(|IS (NOT )?DISTINCT FROM|IGNORE NULLS|\bWINDOW \S+ AS \(|\b[LR]TRIM \( [^(),]+ ,|_UTF8\b/g,
    ),
    bad: ["SELECT GREATEST(1, 2);", "SELECT 1 WHERE a IS DISTINCT FROM b;", "SELECT LTRIM(a, N'0');"],
  },
  {
    rule: "a MERGE holds its locks on a permanent target",
    check: eachStatement(
      (statement) =>
        /\bMERGE (?!(INTO )?[#@]|JOIN)/.test(statement) &&
        !/\bMERGE (INTO )?\S+ WITH \( [^)]*(HOLDLOCK|SERIALIZABLE)/.test(statement),
    ),
    bad: ["MERGE dim.Item AS t USING #Row AS s ON s.Id = t.Id WHEN MATCHED THEN DELETE;"],
  },
  {
    rule: "a MERGE never changes IsCurrent, which a unique index filters on",
    check: eachStatement((statement) =>
      /\bMERGE .* UPDATE SET ((?! WHEN ).)*?(?<=SET |, )(\w+\.)?iscurrent =/i.test(statement),
    ),
    bad: ["MERGE dim.Item AS t USING #Row AS s ON s.Id = t.Id WHEN MATCHED THEN UPDATE SET [IsCurrent] = 0;"],
  },
  {
    rule: "no INSERT reads from a MERGE, which fails once a foreign key refers to the table",
    check: forbid(/FROM \( (MERGE|INSERT|UPDATE|DELETE)\b/g),
    bad: ["INSERT INTO dim.Item SELECT Id FROM (MERGE dim.Item USING #Row ON 1 = 0 OUTPUT inserted.Id) AS m;"],
  },
  {
    rule: "OUTPUT goes only into a temporary table or a table variable",
    check: eachStatement(
      (statement) =>
        /\bOUTPUT \S*(deleted\.|inserted\.|\$action)/i.test(statement) && !/\bOUTPUT .* INTO [#@]/.test(statement),
    ),
    bad: ["DELETE FROM stg.Item OUTPUT deleted.Id INTO held.Item (Id);", "DELETE FROM stg.Item OUTPUT deleted.Id;"],
  },
  {
    rule: "a temporary string column states its collation, or it would take tempdb's",
    check: (parsed) =>
      temporaryElements(parsed).filter(
        (element) => /^\S+ (N?(VAR)?CHAR|SYSNAME)\b/.test(element) && !element.includes(" COLLATE "),
      ),
    bad: ["CREATE TABLE #Row (Amount decimal(9, 2) NULL, Name nvarchar(9) NULL);"],
  },
  {
    rule: "a temporary column states whether it takes NULL",
    check: (parsed) =>
      temporaryElements(parsed).filter(
        (element) => !/^(UNIQUE|INDEX|CHECK)\b|\b(NULL|IDENTITY|PRIMARY KEY)\b/.test(element),
      ),
    bad: ["CREATE TABLE #Row (Id int);"],
  },
  {
    rule: "a temporary table has no named constraint, which two sessions could not both create",
    check: eachStatement((statement) => /(CREATE|ALTER) TABLE #.* CONSTRAINT /.test(statement)),
    bad: ["CREATE TABLE #Row (Id int NOT NULL CONSTRAINT PK_Row PRIMARY KEY);"],
  },
  {
    rule: "a procedure creates each temporary table once, and never drops one that could be its caller's",
    check: ({ code }) => [
      ...found(code, /CREATE TABLE #\S+/g).filter((name, place, all) => all.indexOf(name) < place),
      ...found(code, /DROP TABLE IF EXISTS #/g),
    ],
    bad: ["CREATE TABLE #Row (Id int NULL); CREATE TABLE #Row (Id int NULL);", "DROP TABLE IF EXISTS #Row;"],
  },
  {
    rule: "a load needs no right beyond EXECUTE",
    // A repair that puts keys back runs as its owner. On Babelfish, stewards are granted what it needs.
    allows: /babelfish.*etl\.Repair\S+: IDENTITY_INSERT$/,
    // The quality manager is no load: it runs people's own checks as dynamic SQL so that they get the caller's rights and no more.
    // Nor is etl.Maintain, which runs as its owner, as does the rebuild of staging.
    check: inProcedures(
      forbid(
        /\bTRUNCATE\b|\bIDENTITY_INSERT\b(?<!WITH EXECUTE AS OWNER .*)|\bDBCC\b|\bSP_EXECUTESQL\b(?<!PROCEDURE \S+\.(runqualitychecks|maintain) .*)|\bEXEC(UTE)? \(|\b(ALTER|DROP) TABLE (?!#|\S+ REBUILD\b(?<=WITH EXECUTE AS OWNER .*))/g,
      ),
    ),
    bad: [
      "TRUNCATE TABLE stg.Item;",
      "ALTER TABLE stg.Item REBUILD;",
      "SET IDENTITY_INSERT dim.Item ON;",
      "EXEC (N'SELECT 1');",
      "EXEC sys.sp_executesql @Sql;",
    ].map(procedure),
  },
  {
    rule: "a procedure that joins a work table to a dimension, fact or bridge keeps no plan for the next batch",
    // A run's caller decides, since an idle load calls it too. A calendar is small.
    allows: /^\S*(babelfish|_Run\.sql|\.Fill)/,
    check: inProcedures(({ code, statements }) =>
      /\bPROCEDURE [^;]*\bRECOMPILE AS BEGIN\b/.test(code)
        ? []
        : statements.filter(
            (statement) => /\b(FROM|JOIN|USING) #/.test(statement) && / (dim|dimension|fact|bridge)\./.test(statement),
          ),
    ),
    bad: [procedure("SELECT 1 FROM #Row AS r JOIN [dim].[Item] AS d ON d.Id = r.Id;")],
  },
  {
    rule: "a range of keys or runs from a local variable is planned with its value",
    check: eachStatement(
      (statement) =>
        /[<>]=? @(LastKey|OldestRunId)\b/i.test(statement) &&
        /\bFROM \w+\./.test(statement) &&
        !statement.includes("OPTION ( RECOMPILE )"),
    ),
    bad: ["DELETE FROM [fact].[Sale] WHERE SaleKey > @LastKey;"],
  },
  {
    rule: "an INSERT into a load's copy of its batch has TABLOCK, without which it is never parallel",
    allows: /^\S*babelfish/,
    check: forbid(
      /\bINSERT INTO #\w+(RESOLVEDROW|CHANGEDMEMBER|CHANGE|VERSION|MATCH) \(|\bINSERT INTO #\w+STAGEDROW \( _rowid/g,
    ),
    bad: [
      "INSERT INTO #SaleResolvedRow (Id) SELECT Id FROM #SaleStagedRow;",
      "INSERT INTO #SaleStagedRow ([_RowId]) SELECT 1;",
    ],
  },
  {
    rule: "a load has no cursor and reads nothing uncommitted",
    check: inProcedures(forbid(/\b(CURSOR|NOLOCK|READUNCOMMITTED|READ UNCOMMITTED)\b/g)),
    bad: ["DECLARE r CURSOR FOR SELECT 1;", "SELECT 1 FROM dim.Item WITH (NOLOCK);"].map(procedure),
  },
  {
    rule: "a procedure turns on XACT_ABORT and NOCOUNT",
    check: inProcedures(({ code }) =>
      ["XACT_ABORT", "NOCOUNT"].filter((option) => !new RegExp(`SET (\\w+ , )*${option}( , \\w+)* ON`).test(code)),
    ),
    bad: ["CREATE PROCEDURE etl.LoadItem AS SET NOCOUNT ON;"],
  },
  {
    rule: "the result of sp_getapplock is read",
    check: forbid(/\bEXEC(UTE)? (SYS\.)?SP_GETAPPLOCK/gi),
    bad: ["EXEC sys.sp_getapplock @Resource = N'Item', @LockMode = 'Exclusive';"],
  },
  {
    rule: "the statement before THROW is terminated",
    check: eachStatement(
      (statement) =>
        (/ THROW\b/.test(statement) && !/\b(IF|ELSE|BEGIN|CATCH)\b.* THROW\b/.test(statement)) ||
        /\bTRAN(SACTION)? THROW\b/.test(statement),
    ),
    bad: ["IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION THROW;", "SET @Count = 1 THROW;"],
  },
  {
    rule: "nothing depends on the session's language, first weekday or time zone",
    check: forbid(
      /\b(DATENAME|FORMAT|ISDATE|GETDATE|SYSDATETIME) \(|\bCURRENT_TIMESTAMP\b|\bDATEPART \( (WEEKDAY|DW|WEEK|WK|WW) /g,
    ),
    bad: ["SELECT DATENAME(month, @Day);", "SELECT DATEPART(weekday, @Day);", "SELECT GETDATE();"],
  },
  {
    rule: "every string and binary type has a length",
    check: ({ tokens }) =>
      tokens.filter(({ key }, place) => /^(N?(VAR)?CHAR|(VAR)?BINARY)$/.test(key) && tokens[place + 1].key !== "("),
    bad: ["SELECT CONVERT(nvarchar, 1);"],
  },
  {
    rule: "text beyond ASCII is in Unicode literals",
    check: ({ tokens }) => tokens.filter(({ kind, text }) => kind === "string" && /[\u0080-\uffff]/.test(text)),
    bad: ["SELECT 'Zürich';"],
  },
  {
    rule: "STRING_AGG is ordered",
    check: eachStatement(
      (statement) => found(statement, /\bSTRING_AGG \(/g).length > found(statement, /\bWITHIN GROUP \(/g).length,
    ),
    bad: ["SELECT STRING_AGG(Name, N',') FROM #Row;"],
  },
  {
    rule: "nothing is rewritten by sqlcmd or by line continuation",
    check: ({ text }) => found(text, /\$\(|\\\r?\n|^\s*GO\s*;/gim),
    bad: ["SELECT N'$(Name)';", "SELECT N'a\\\nb';"],
  },
  {
    rule: "a temporary table's name has at most 116 characters",
    check: ({ tokens }) =>
      tokens.filter(
        ({ kind, text }) => (kind === "word" || kind === "quoted") && text.startsWith("#") && text.length > 116,
      ),
    bad: [`SELECT 1 FROM #${"a".repeat(116)};`],
  },
];

const files = readdirSync(OUTPUT).flatMap((model) =>
  readdirSync(join(OUTPUT, model, "schema"), { recursive: true })
    .filter((file) => file.endsWith(".sql"))
    .map((file) => ({
      file: join(model, "schema", file),
      ...script(readFileSync(join(OUTPUT, model, "schema", file), "utf8")),
    })),
);

test("the examples have procedures to check", () => {
  expect(files.filter(({ isProcedure }) => isProcedure).length).toBeGreaterThan(0);
});

test("a name of more than 128 characters would have stopped the files from being read", () => {
  expect(() => script(`SELECT [${"a".repeat(129)}];`)).toThrow(/too long/);
});

describe.each(RULES)("$rule", ({ check, bad, allows }) => {
  test("holds in every example", () => {
    expect(
      files
        .flatMap((parsed) => check(parsed).map((fault) => `${parsed.file}: ${fault.text ?? fault}`))
        .filter((fault) => !allows?.test(fault)),
    ).toEqual([]);
  });

  test.each(bad)("catches %s", (sample) => {
    expect(check(script(sample))).not.toEqual([]);
  });
});
