import { readFileSync } from "node:fs";
import { join } from "node:path";

export type Fields = readonly (string | null)[];

const names = [
  "Product",
  "ProductListPriceHistory",
  "ProductCostHistory",
  "Vendor",
  "PurchaseOrderHeader",
  "PurchaseOrderDetail",
  "SalesReason",
  "SalesOrderHeaderSalesReason",
  "DimDate",
] as const;

export type Files = Readonly<Record<(typeof names)[number], readonly Fields[]>>;

/** Reads Microsoft's files, which have no header and no quoting, and leave a field empty for NULL. */
export function readFiles(folder: string): Files {
  const read = (name: string): Fields[] => {
    const lines = readFileSync(join(folder, `${name}.csv`), "utf8")
      .replace(/^\ufeff/, "")
      .split(/\r?\n/)
      .filter(Boolean);
    return lines.map((line) => line.split(name === "DimDate" ? "|" : "\t").map((field) => field || null));
  };
  return Object.fromEntries(names.map((name) => [name, read(name)])) as unknown as Files;
}
