import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";

/** A folder with these files, an awkward name and no node_modules near it, which goes when the test ends. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "star smith (é) ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Everything under a folder by relative path: a file's text, or null for a folder. */
export function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [relative(folder, path).replaceAll("\\", "/"), entry.isDirectory() ? null : readFileSync(path, "utf8")];
    }),
  );
}

export const imports = 'import { calendar, dimension, fact, int, nvarchar, warehouse } from "starsmith";\n';

/** A sound model of one dimension, with these attributes. */
export function smallModel(attributes = "Name: nvarchar(20)") {
  return `${imports}const Shop = dimension("Shop", { naturalKey: { Id: int() }, attributes: { ${attributes} } });
export default warehouse({ name: "Small", tables: [Shop] });\n`;
}
