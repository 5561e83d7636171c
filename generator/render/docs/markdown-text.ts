const entities: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** What would start markup, a link, an emoji or a formula anywhere in a line, and what would start a list or a rule at its head. */
const markup = /[&<>\\`*[\]|~#$]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])|:(?=\S)|(?<=www)\.|(?<=\S)@|^[-+=]|(?<=^\d+)[.)]/gi;

/** Text on one line that Markdown shows as it is, in a heading, a paragraph or a table's cell. */
export function text(value: string | undefined): string {
  if (!value) return "";
  if (/^[A-Za-z][A-Za-z\d]*$/.test(value)) return value;
  return value
    .replace(/[\p{Cc}\s]{2,}|[\p{Cc}\u2028\u2029]/gu, " ")
    .trim()
    .replace(markup, (found) => entities[found] ?? `\\${found}`);
}

/** Text whose blank lines start paragraphs. */
export function paragraphs(value: string | undefined): string {
  return (value ?? "")
    .split(/\n\s*\n/)
    .map(text)
    .join("\n\n")
    .trim();
}

/** A table of cells that are Markdown already, or nothing when there are no rows. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** The anchors that GitHub gives to headings, in the order in which they appear. */
export function anchorsOf(headings: readonly string[]): Map<string, string> {
  const counts = new Map<string, number>();
  return new Map(
    headings.map((heading) => {
      const slug = heading
        .trim()
        .toLowerCase()
        .replace(/\s+/g, "-")
        .replace(/[^\p{L}\p{M}\p{N}_-]/gu, "");
      const count = counts.get(slug) ?? 0;
      counts.set(slug, count + 1);
      return [heading, count > 0 ? `${slug}-${count}` : slug];
    }),
  );
}

/** A link from `docs/` to a file of the output. */
export function fileLink(label: string, path: string): string {
  return `[${text(label)}](../${encodeURI(path)})`;
}
