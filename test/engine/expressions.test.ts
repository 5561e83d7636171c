import { afterAll, describe, expect, test } from "vitest";
import { openDatabase, serverKind } from "../support/database.ts";

const database = await openDatabase();
const kind = await serverKind();
afterAll(() => database.close());

const fails = (number) => ({ number });
const holds = (condition) => `CASE WHEN ${condition} THEN 1 ELSE 0 END`;

/** Each case is an expression, its value or error, and a note when Babelfish departs from SQL Server. */
function cases(title, list) {
  describe(title, () => {
    for (const [expression, expected, departure] of list) {
      test.skipIf(departure && kind === "babelfish")(expression, async () => {
        const result = database.query(`SELECT ${expression} AS Value;`);
        if (expected?.number) await expect(result).rejects.toMatchObject(expected);
        else expect(await result).toEqual([{ Value: expected }]);
      });
    }
  });
}

cases("comparison", [
  [holds("N'Oslo' = N'OSLO  '"), 1],
  [holds("N'é' = N'e'"), 0],
  [holds("N'a' < N'B'"), 1],
  [holds("N'a' = N'A' COLLATE Latin1_General_100_BIN2"), 0],
  [holds("(SELECT v FROM (SELECT N'a' COLLATE Latin1_General_BIN2 AS v) AS d) = N'A' COLLATE Latin1_General_CI_AS"), 1],
  [holds("N'a ' = N'a' COLLATE Latin1_General_BIN2"), 1],
  [holds("N'' = N' '"), 1],
  [holds("10 > '9'"), 1],
  [holds("1 NOT IN (2, NULL)"), 0],
  [holds("CONVERT(date, '20240131') BETWEEN '2024-01-01' AND '20240201'"), 1],
  [holds("EXISTS (SELECT 1, NULL EXCEPT SELECT 1, NULL)"), 0],
  [holds("EXISTS (SELECT N'a' COLLATE Latin1_General_BIN2 EXCEPT SELECT N'A')"), 1],
  [holds("EXISTS (SELECT N'a', NULL INTERSECT SELECT N'A', NULL)"), 1],
  [holds("N'Ab-1' LIKE N'[a-z][a-z]-[0-9]'"), 1],
  [holds("N'12x' LIKE N'%[^0-9]%'"), 1],
  [holds("N'50%' LIKE N'__!%' ESCAPE N'!'"), 1],
  [holds("N'a.c' LIKE N'a[.]C' COLLATE Latin1_General_BIN2"), 0],
  [holds("N'abc' LIKE N'a.c'"), 0],
  [holds("CONVERT(datetimeoffset, '2024-01-01T10:00:00+02:00') = CONVERT(datetimeoffset, '2024-01-01T08:00:00Z')"), 1],
]);

cases("strings", [
  ["N'a ' + N'b '", "a b "],
  ["N'a' + NULL", null],
  ["CONCAT(N'a ', NULL, 1, 2.50)", "a 12.50"],
  ["CONCAT_WS(N'|', N'a', NULL, N'b')", "a|b"],
  ["LEN(N' a  ')", 2],
  ["LEN(N'😀')", 2, "it counts characters and bytes in UTF-8"],
  ["DATALENGTH(N'a ')", 4, "it counts characters and bytes in UTF-8"],
  ["DATALENGTH('a ')", 2],
  ["CONVERT(char(3), 'a') + '|'", "a  |"],
  ["CONVERT(nvarchar(2), N'abc')", "ab"],
  ["CONVERT(varchar(5), N'é漢')", "é?"],
  ["CONVERT(varchar(5), N'a😀')", "a??", "it counts characters and bytes in UTF-8"],
  ["CONVERT(nvarchar(3), N'a😀b')", "a😀", "it fails when an emoji is cut"],
  ["CONVERT(nvarchar(4), N'a😀😀' COLLATE Latin1_General_100_CI_AS_SC)", "a😀", "it fails when an emoji is cut"],
  ["CONCAT(PARSENAME(N'a.b.c', 1), PARSENAME(N'a.b.c', 3), PARSENAME(N'a.b.c', 4))", "ca"],
  ["PARSENAME(N'a.b.c.d', 4)", "a"],
  ["PARSENAME(N'[a.b].c', 2)", "a.b"],
  ["PARSENAME(N'a..c', 2)", null],
  ["PARSENAME(N'a.b.', 2)", null, "it takes a name that ends with a point"],
  ["PARSENAME(N'a.b.c.d.e', 1)", null],
  ["ISNULL(CONVERT(nvarchar(2), NULL), N'abc')", "ab", "it ends the connection"],
  ["COALESCE(CONVERT(nvarchar(2), NULL), N'abc')", "abc"],
  ["NULLIF(TRIM(N'  '), N'')", null],
  ["LEN(REPLICATE(N'a', 3000) + REPLICATE(N'b', 3000))", 4000, "it does not cut the result"],
  ["LEN(CONVERT(nvarchar(max), REPLICATE(N'a', 3000)) + REPLICATE(N'b', 3000))", 6000],
  ["LEFT(N'abc', 2) + RIGHT(N'abc ', 2) + SUBSTRING(N'abc', 0, 2)", "abc a"],
  ["LEFT(N'abc', LEN(N'') - 1)", fails(537), "it has another error number"],
  ["STUFF(N'abcd', 2, 2, N'X')", "aXd"],
  ["REPLACE(N'aAb', N'a', N'x')", "xxb"],
  ["REPLACE(N'a b', N' ', N'')", "ab"],
  ["TRANSLATE(N'a-b', N'-', N' ')", "a b"],
  ["UPPER(N'é') + LOWER(N'É') + REVERSE(N'ab')", "Ééba"],
  ["CHARINDEX(N'B', N'abab', 3)", 4],
  ["PATINDEX(N'%[0-9]%', N'ab1')", 3],
  ["NCHAR(233) + CHAR(65) + QUOTENAME(N'a]b')", "éA[a]]b]"],
  ["UNICODE(N'é')", 233],
  ["HASHBYTES('MD5', 'a')", "0CC175B9C0F1B6A831C399E269772661"],
  ["HASHBYTES('SHA2_256', 'a')", "CA978112CA1BBDCAFAC231B39A23DC4DA786EFF8147C4E72B9807785AFEE48BB"],
  [
    "HASHBYTES('SHA2_256', N'a')",
    "FFE9AAEAA2A2D5048174DF0B80599EF0197EC024C4B051BC9860CFF58EF7F9F3",
    "it counts characters and bytes in UTF-8",
  ],
  ["CONVERT(varbinary(10), N'é😀')", "E9003DD800DE", "it counts characters and bytes in UTF-8"],
  ["CONVERT(varchar(10), 0x0aff, 1) + CONVERT(varchar(10), 0x0aff, 2)", "0x0AFF0AFF", "it ignores the style"],
  ["CONVERT(varbinary(4), '0x0aff', 1)", "0AFF"],
  ["CONVERT(binary(4), 258)", "00000102"],
  ["CONVERT(uniqueidentifier, '0e984725-c51c-4bf4-9960-e1c80e27aba0')", "0E984725-C51C-4BF4-9960-E1C80E27ABA0"],
  ["TRY_CONVERT(uniqueidentifier, 'x')", null],
  [
    "CONVERT(uniqueidentifier, CONVERT(binary(16), 0x71E205CCCFBA7244901C957568484405))",
    "CC05E271-BACF-4472-901C-957568484405",
  ],
  ["CASE WHEN NEWID() <> NEWID() THEN LEN(CONVERT(varchar(40), NEWID())) END", 36],
]);

cases("numbers", [
  ["7 / 2", 3],
  ["-7 % 2", -1],
  ["'1' + 2", 3],
  ["2.0 / 3", 0.666666, "it keeps more decimals"],
  ["6 & 3 | 8", 10],
  ["1 / 0", fails(8134)],
  ["2147483647 + 1", fails(8115)],
  ["CONVERT(bigint, '9007199254740993')", "9007199254740993"],
  ["CONVERT(bigint, 5)", 5],
  ["CONVERT(bit, 7)", true],
  ["CONVERT(bit, 'false')", false],
  ["CONVERT(int, 1.9)", 1],
  ["CONVERT(decimal(5, 2), 1.005)", 1.01],
  ["CONVERT(decimal(3, 2), 10)", fails(8115), "it has another error number"],
  ["CONVERT(int, 'x')", fails(245), "it has another error number"],
  ["TRY_CONVERT(tinyint, 256)", null],
  ["TRY_CONVERT(int, '')", 0, "it reads text as PostgreSQL does"],
  ["TRY_CONVERT(int, '1.0')", null],
  ["TRY_CONVERT(int, '1_000')", null, "it reads text as PostgreSQL does"],
  ["TRY_CONVERT(int, '99999999999')", null],
  ["TRY_CONVERT(decimal(5, 2), '')", null],
  ["TRY_CONVERT(decimal(5, 2), ' 1.239 ')", 1.24],
  ["TRY_CONVERT(decimal(5, 2), '1000')", null],
  ["TRY_CONVERT(float, 'NaN')", null, "it reads text as PostgreSQL does"],
  ["TRY_CAST('1e3' AS float)", 1000],
  ["CONVERT(varchar(2), 123)", "*", "it writes numbers differently"],
  ["CONVERT(varchar(30), CONVERT(money, 1.2345), 2)", "1.2345", "it writes numbers differently"],
  ["CONVERT(varchar(30), CONVERT(money, 1.2345))", "1.23", "it writes numbers differently"],
  ["CONVERT(varchar(30), 1234567e0)", "1.23457e+006", "it writes numbers differently"],
  ["CONVERT(varchar(30), 0.5e0, 3)", "5.0000000000000000e-001", "it writes numbers differently"],
  [
    "CONVERT(varchar(50), CONVERT(decimal(38, 10), 1) / CONVERT(decimal(38, 10), 3))",
    "0.333333",
    "it keeps more decimals",
  ],
  ["ROUND(2.567, 2) + ROUND(2.567, 2, 1)", 5.13],
  ["FLOOR(-1.5) + CEILING(1.2) + ABS(-3) + SIGN(-9)", 2],
  ["POWER(2, 10) + SQRT(16)", 1028],
  ["IIF(1 = 1, 1, 1 / 0)", 1],
]);

cases("dates and times", [
  ["CONVERT(datetime2, '0001-01-01')", "0001-01-01T00:00:00.000"],
  ["CONVERT(datetime2(3), '2024-01-31T09:00:00.1236')", "2024-01-31T09:00:00.124"],
  ["CONVERT(datetime2, '2024-01-31 09:00:00.123456')", "2024-01-31T09:00:00.123456"],
  ["CONVERT(datetime, '2024-01-31T23:59:59.999')", "2024-02-01T00:00:00.000", "it cannot read this text"],
  ["CONVERT(datetime, '2024-01-31T00:00:00.005')", "2024-01-31T00:00:00.007", "it cannot read this text"],
  ["CONVERT(smalldatetime, '2024-01-31T09:00:30')", "2024-01-31T09:01:00.000"],
  ["CONVERT(time(0), '09:30')", "09:30:00.000", "it cannot read this text"],
  ["CONVERT(date, '31/01/2024', 103)", "2024-01-31"],
  ["CONVERT(date, '01/31/2024', 101)", "2024-01-31"],
  ["TRY_CONVERT(date, '2023-02-29')", null],
  ["TRY_CONVERT(date, 'yesterday')", null],
  ["TRY_CONVERT(date, '')", "1900-01-01", "it reads text as PostgreSQL does"],
  ["TRY_CONVERT(datetime, '1700-01-01')", null],
  ["CONVERT(date, 'x')", fails(241), "it has another error number"],
  ["CONVERT(int, CONVERT(char(8), CONVERT(date, '2024-01-31'), 112))", 20240131],
  [
    "CONVERT(varchar(40), CONVERT(datetime2(3), '2024-01-31T09:00:00.5'), 126)",
    "2024-01-31T09:00:00.500",
    "it ignores the style",
  ],
  [
    "CONVERT(varchar(40), CONVERT(datetime2(3), '2024-01-31T09:00:00'), 121)",
    "2024-01-31 09:00:00.000",
    "it ignores the style",
  ],
  ["CONVERT(varchar(40), CONVERT(datetimeoffset(0), '2024-01-31T09:00:00-05:30'))", "2024-01-31 09:00:00 -05:30"],
  ["CONVERT(datetime2, CONVERT(datetimeoffset, '2024-01-31T09:00:00+02:00'))", "2024-01-31T09:00:00.000"],
  ["CONVERT(datetimeoffset, '2024-01-31T09:00:00+02:00')", "2024-01-31T07:00:00.000"],
  [
    "CONVERT(datetime2, SWITCHOFFSET(CONVERT(datetimeoffset, '2024-01-31T09:00:00+02:00'), '+00:00'))",
    "2024-01-31T07:00:00.000",
  ],
  [
    "CONVERT(datetime2, CONVERT(datetimeoffset, '2024-07-01T12:00:00Z') AT TIME ZONE 'W. Europe Standard Time')",
    "2024-07-01T14:00:00.000",
  ],
  [
    "CONVERT(datetime2, '2022-10-30T02:30:00') AT TIME ZONE 'Central European Standard Time'",
    "2022-10-30T00:30:00.000",
    "it takes the later of two equal wall-clock times",
  ],
  ["DATEADD(month, 1, CONVERT(date, '2024-01-31'))", "2024-02-29"],
  ["DATEADD(microsecond, 1, CONVERT(datetime2, '2024-01-31'))", "2024-01-31T00:00:00.000001"],
  ["DATEADD(day, 1, CONVERT(date, '9999-12-31'))", fails(517)],
  ["DATEDIFF(year, '2023-12-31', '2024-01-01')", 1],
  ["DATEDIFF(week, '2024-01-06', '2024-01-07')", 1, "it counts weeks as seven days"],
  ["DATEDIFF(day, CONVERT(date, '0001-01-01'), CONVERT(date, '2024-01-01')) % 7", 0],
  ["DATEDIFF_BIG(millisecond, '2000-01-01', '2024-01-01')", 757382400000],
  ["DATEPART(iso_week, CONVERT(date, '2021-01-03'))", 53],
  ["DATEPART(weekday, CONVERT(date, '2024-01-07')) * 100 + DATEPART(week, CONVERT(date, '2024-01-07'))", 102],
  ["YEAR('2024-03-05') + MONTH('2024-03-05') + DAY('2024-03-05')", 2032, "it cannot read this text"],
  ["EOMONTH(DATEFROMPARTS(2024, 1, 5), 1)", "2024-02-29"],
  ["DATEFROMPARTS(2023, 2, 29)", fails(289), "it has another error number"],
]);
