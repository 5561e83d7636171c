import type { Page } from "playwright-core";
import { describe, expect, test, vi } from "vitest";
import { renderDocs } from "../../generator/render/docs/index.ts";
import { exampleModel } from "../examples/example.ts";
import { generate, planOf } from "../support/warehouse.ts";
import { desktop, missingFromPrint, needPdftotext, phone, useBrowser } from "./browser.ts";
import { awkward, awkwardText, large, longNames, parseCsv, shop, shopComments, withLongNames } from "./docs-models.ts";

const retailModel = await exampleModel("retail.ts");
const open = useBrowser();
const small = generate(shop(), undefined, shopComments);
const retail = generate(retailModel.options);
const hundred = generate(large(100));
const long = generate(withLongNames());

const loadProduct = "schema/procedures/etl.LoadProduct.sql";
const definition = (path: string) => retail.get(path)!.split("\n\nEXEC sys.sp_addextendedproperty")[0]!.trimEnd();

const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
const property = (page: Page, label: string) => page.locator(`main dt:text-is("${label}") + dd`);
const follow = (page: Page, name: string) =>
  page.locator("main").getByRole("link", { name, exact: true }).first().click();
const soon = (check: () => Promise<void>) => vi.waitFor(check, { timeout: 20_000 });
const expectTitle = (page: Page, title: string) => soon(async () => expect(await page.title()).toBe(title));
const scrolled = (page: Page) => page.evaluate(() => window.scrollY);

describe("the views", () => {
  test("draw each star under its grain", async () => {
    const page = await open(small);
    expect((await texts(page, "svg .title")).sort()).toEqual(["Customer", "Date", "Date", "Sale", "Seller", "Team"]);
    expect(await page.locator(".edge").count()).toBe(6);
    expect(await property(page, "Grain").textContent()).toBe("one row for each Number");
  });

  test("link to the SQL's files when there is too much of it for one page", async () => {
    const docs = renderDocs(planOf(retailModel.options), new Map(retail).set(loadProduct, " ".repeat(40_000_000)));
    expect(docs.get("docs/index.html")).not.toContain("<template");
    const page = await open(docs, ["table", "dim.Product"]);
    await follow(page, "etl.LoadProduct");
    expect(await page.getByRole("link", { name: "Open the file" }).getAttribute("href")).toBe(`../${loadProduct}`);
  });

  test("each have a title that names them", async () => {
    const page = await open(retail);
    await expectTitle(page, "Stars · Retail");
    for (const [link, title] of [
      ["Bus matrix", "Bus matrix"],
      ["Load order", "Load order"],
      ["Data map", "Logical data map"],
      ["Sale", "fact.Sale fact"],
    ]) {
      await page.locator("nav").getByRole("link", { name: link }).click();
      await expectTitle(page, `${title} · Retail`);
    }
    await page.evaluate(() => (location.hash = "#/table/dim.Gone"));
    await expectTitle(page, "Not found · Retail");
  });

  test("list the facts that use a dimension through a bridge", async () => {
    const page = await open(small, ["table", "dim.Seller"]);
    expect(await property(page, "Used by").textContent()).toBe("Team, Sale (through Team)");
  });

  test("show a screen's doc comment, which search finds", async () => {
    const page = await open(small, ["search", "tills send"]);
    await follow(page, "Positive");
    expect(await page.textContent(".marked td:last-child")).toBe("Tills send 0 for one item.");
  });

  test("show what a feed stages", async () => {
    const page = await open(small, ["table", "fact.Sale"]);
    const members = page.locator('section:has(h2:has-text("stg.SaleTeam")) tbody tr');
    const rows = await members.evaluateAll((all) => all.map(({ cells }) => [cells[0].innerText, cells[2].innerText]));
    expect(rows).toEqual([
      ["Number", ""],
      ["Member", "TeamKey, bridge.Team.SellerKey"],
      ["Share", "bridge.Team.Weight"],
      ["_StagedAt", ""],
    ]);
  });

  test("show long names whole", async () => {
    const page = await open(long, ["table", "fact.Visit"]);
    const boxes = await page.locator(".box.dimension").evaluateAll((all) =>
      all.map((box) => ({
        title: [...box.querySelectorAll(".title")].map((line) => line.textContent).join(""),
        spills: box.getBBox().width > box.querySelector("rect").getBBox().width,
      })),
    );
    expect(boxes.map(({ title }) => title).sort()).toEqual(longNames.toSorted());
    expect(boxes.filter(({ spills }) => spills)).toEqual([]);
    await page.getByRole("link", { name: "Bus matrix" }).click();
    await expectTitle(page, "Bus matrix · Long");
    const isCut = (node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight;
    const names = await page.locator("nav a, .upright").filter({ hasText: "Region" }).all();
    expect(await Promise.all(names.map((name) => name.evaluate(isCut)))).toEqual(Array(6).fill(false));
  });

  test("show markup in names and comments as text, and link such names", async () => {
    const [options, describeAll] = awkward();
    const page = await open(generate(options, undefined, describeAll), ["table", "fact.<b>Fact</b>"]);
    await expectTitle(page, "fact.<b>Fact</b> fact · </title><b>&amp;");
    expect(await texts(page, "main > div > p")).toEqual(awkwardText.split("\n\n"));
    const markup = page.locator("main :is(img, script, b)");
    expect(await markup.count()).toBe(0);
    await follow(page, "etl.Load<b>Fact</b>");
    await follow(page, "[stg].[<b>Fact</b>]");
    await follow(page, "<b>Fact</b>");
    await page.fill("#search", '[dim].[a|b"]]-->c]');
    expect((await texts(page, "tbody tr:first-child td")).slice(0, 2)).toEqual(['a|b"]-->c', "dimension"]);
    await page.fill("#search", "<img src=x>");
    expect(await markup.count()).toBe(0);
  });
});

describe("SQL", () => {
  test("is highlighted and copied without a change", async () => {
    const page = await open(retail, ["sql", loadProduct]);
    expect(await texts(page, ".keyword")).toContain("CREATE");
    expect(await page.textContent(".sql")).toBe(definition(loadProduct));
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await page.getByRole("button", { name: "Copy SQL" }).click();
    await page.getByText("Copied.").waitFor();
    expect(await clipboard()).toBe(definition(loadProduct));
  });

  test("is selected for copying where the page gets no clipboard", async () => {
    const page = await open(retail, ["sql", loadProduct]);
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await page.getByRole("button", { name: "Copy SQL" }).click();
    expect(await page.evaluate(() => String(getSelection()))).toBe(definition(loadProduct));
  });

  test("links the names of procedures and tables", async () => {
    const page = await open(retail, ["load-order"]);
    for (const [link, title] of [
      ["etl.LoadProduct", "etl.LoadProduct procedure SQL"],
      ["etl.LoadAll", "etl.LoadAll procedure SQL"],
      ["[etl].[LoadSale]", "etl.LoadSale procedure SQL"],
      ["[fact].[Sale]", "fact.Sale fact"],
      ["stg.Sale", "stg.Sale table SQL"],
    ]) {
      await follow(page, link);
      await expectTitle(page, `${title} · Retail`);
    }
  });

  test("of every procedure of a table is a link from the top of its view", async () => {
    const page = await open(small, ["table", "fact.Sale"]);
    const procedures = planOf(shop()).modules.filter(({ kind, owner }) => kind === "procedure" && owner === "Sale");
    expect(procedures.length).toBeGreaterThan(1);
    expect(await texts(page, "main > div > dl a")).toEqual(
      expect.arrayContaining(procedures.map(({ schema, name }) => `${schema}.${name}`)),
    );
  });
});

test("a load's inner procedures are listed in the order of their calls", async () => {
  const page = await open(small, ["table", "dim.Seller"]);
  const inner = (await property(page, "Which calls").textContent())!.split(", ");
  const expected = ["Run", "Read", "Write"].map((job) => `etl.LoadSeller_${job}`);
  expect(inner.filter((name) => expected.includes(name))).toEqual(expected);
  await follow(page, "etl.LoadSeller_Run");
  expect(await property(page, "Called by").textContent()).toBe("etl.LoadSeller");
  expect(await property(page, "Calls").textContent()).toContain("etl.LoadSeller_Read");
});

describe("search", () => {
  test("puts first what a name from SQL or from the source stands for", async () => {
    const page = await open(retail);
    for (const [query, first] of [
      ["[dim].[Customer]", ["Customer", "dimension", ""]],
      ["[etl].[LoadSale];", ["etl.LoadSale", "procedure SQL", "Sale"]],
      ["stg.Product.ListPrice", ["ListPrice", "column", "Product"]],
      ["[stg].[Sale].[CustomerCardNumber]", ["CustomerKey", "column", "Sale"]],
      ["stg.Sale._StagedAt", ["_StagedAt", "staged column", "Sale"]],
      ["dbo.Contact.ContactNumber", ["CustomerId", "column", "Customer"]],
      ["crm contactnumber", ["CustomerId", "column", "Customer"]],
      ["plausibleprice", ["PlausiblePrice", "screen", "Product"]],
    ] as const) {
      await page.fill("#search", query);
      expect((await texts(page, "tbody tr:first-child td")).slice(0, 3), query).toEqual(first);
    }
  });

  test("lands on a column with its source in sight", async () => {
    const page = await open(retail, ["search", "stg.Product.ListPrice"]);
    await follow(page, "ListPrice");
    const source = page.locator(".marked").getByText("Buying › catalogue.csv › ListPrice");
    const { y, height } = (await source.boundingBox())!;
    expect([y > 0, y + height < desktop.height]).toEqual([true, true]);
    expect(await page.textContent(".marked")).toContain("stg.Product.ListPrice");
  });

  test("returns on Esc to the same place in the same view", async () => {
    const page = await open(retail, ["table", "fact.Sale"]);
    await page.evaluate(() => window.scrollTo(0, 700));
    for (const keys of [["Escape"], ["Enter", "Escape"], ["ControlOrMeta+a", "Backspace"]]) {
      await page.keyboard.type("/city");
      await expectTitle(page, "Search: city · Retail");
      for (const key of keys) await page.keyboard.press(key);
      await expectTitle(page, "fact.Sale fact · Retail");
      await soon(async () => expect(await scrolled(page)).toBe(700));
      expect(await page.inputValue("#search")).toBe("");
    }
  });

  test("that was opened by its address stays in the page on Esc", async () => {
    const page = await open(retail, ["search", "city"]);
    await page.keyboard.press("Escape");
    await expectTitle(page, "Stars · Retail");
  });
});

test("Back returns to the same place after Show more", async () => {
  const page = await open(hundred);
  await page.getByRole("button", { name: "Show more (30 left)" }).click();
  await page.getByRole("button", { name: "Show more (20 left)" }).click();
  await page.locator("h2").getByText("Fact25").scrollIntoViewIfNeeded();
  const place = await scrolled(page);
  await follow(page, "Fact25");
  await expectTitle(page, "fact.Fact25 fact · Large");
  expect(await scrolled(page)).toBe(0);
  await page.goBack();
  await soon(async () => expect([await page.locator("figure").count(), await scrolled(page)]).toEqual([30, place]));
});

describe("on a phone", () => {
  test("the menu is one line until it is opened, and closes on a choice", async () => {
    const page = await open(retail, [], phone);
    const height = async () => (await page.locator("aside").boundingBox())!.height;
    expect(await height()).toBeLessThan(60);
    await page.getByRole("button", { name: "Menu" }).click();
    await page.locator("nav").getByText("Stock").click();
    await expectTitle(page, "fact.Stock fact · Retail");
    expect(await height()).toBeLessThan(60);
  });

  test("diagrams keep their size of text, and nothing but SQL and the matrix needs sideways scrolling", async () => {
    for (const [files, fact] of [
      [retail, "fact.Sale"],
      [long, "fact.Visit"],
    ] as const) {
      const page = await open(files, ["table", fact], phone);
      const sizes = await page
        .locator("figure text")
        .evaluateAll((all) => all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a));
      expect(Math.min(...sizes)).toBeCloseTo(12, 1);
      const wide = await page
        .locator("html, figure, .scroll")
        .evaluateAll((all) => all.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.tagName));
      expect(wide).toEqual([]);
    }
  });
});

describe("printed text is whole", () => {
  needPdftotext();

  test("in SQL", async () => {
    const [longest] = [...retail.keys()]
      .filter((path) => path.startsWith("schema/procedures/"))
      .sort((a, b) => retail.get(b)!.length - retail.get(a)!.length);
    const page = await open(retail, ["sql", longest!]);
    const lines = definition(longest!).split("\n");
    expect(lines.some((line) => line.length > 110)).toBe(true);
    expect(await missingFromPrint(page, lines)).toEqual([]);
  });

  test("in the data map", async () => {
    const rows = parseCsv(retail.get("docs/data-map.csv")!).slice(1);
    const isCalendar = (table) => Number(/^dim\.(Date|RetailDate|Time)$/.test(table));
    const calendarLast = rows.toSorted(([a], [b]) => isCalendar(a) - isCalendar(b));
    const cells = calendarLast.flatMap((row) => row.slice(1, -1));
    expect(await missingFromPrint(await open(retail, ["data-map"]), cells)).toEqual([]);
  });

  test("after Show more, in diagrams and in a wide bus matrix", async () => {
    const facts = Array.from({ length: 40 }, (_, place) => `Fact${place + 1}`);
    const stars = facts.flatMap((fact) => [fact, "DateKey", "Measure6", "Attribute3"]);
    expect(await missingFromPrint(await open(hundred), stars)).toEqual([]);
    const matrix = await open(hundred, ["bus-matrix"]);
    for (const names of ["th a", "td a"])
      expect(await missingFromPrint(matrix, await texts(matrix, names))).toEqual([]);
  });

  test("in a table with long names", async () => {
    const page = await open(long, ["table", "fact.Visit"]);
    expect(await missingFromPrint(page, await texts(page, "td"))).toEqual([]);
  });
});
