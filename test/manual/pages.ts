import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const read = (path: string) => readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n");
export const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const fence = /^```(.*)\n([^]*?)^```\n(?:\n((?:\|.*\n)+))?/gm;

/** A page's code blocks. `table` is the table right below one: its header, then its rows. */
export function blocksOf(page: string) {
  const text = read(page);
  return [...text.matchAll(fence)].map(({ 1: kind, 2: code, 3: table, index }) => ({
    kind,
    code,
    place: `${page}:${text.slice(0, index).split("\n").length}`,
    table: table
      ?.trimEnd()
      .split("\n")
      .toSpliced(1, 1)
      .map((row) =>
        row
          .split("|")
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
  }));
}

export const proseOf = (page: string) => read(page).replace(/^```[^]*?^```/gm, "");
