import { createHash } from "node:crypto";
import Handlebars from "handlebars";

/** A template, or the body of one of its blocks. */
export interface Branch {
  /** The same in every process, for as long as the template's text is. */
  readonly id: string;
  readonly place: string;
  readonly program: hbs.AST.Program;
}

/** Every branch in the syntax tree of `templates/<name>.hbs`. */
export function branchesOf(name: string, source: string, tree = Handlebars.parse(source)): Branch[] {
  // The renderer puts a stem and a hint into the text before it compiles it.
  const text = source.replaceAll("\r\n", "\n").replaceAll("#{{@stem}}", "#").replaceAll("{{tablock}}", "");
  const version = createHash("sha256").update(text).digest("hex").slice(0, 12);
  const branches: Branch[] = [];
  const add = (program: hbs.AST.Program, line: number, what: string): void => {
    // An `else if` is a branch only through its own bodies.
    if (!program.chained)
      branches.push({ id: `${name} ${version} ${branches.length}`, place: `${name}.hbs:${line}: ${what}`, program });
    for (const block of program.body as hbs.AST.BlockStatement[]) {
      const { line, column } = block.loc.start;
      const opening = source.split("\n")[line - 1]!.slice(column).split("}}")[0];
      if (block.program?.body.length) add(block.program, line, `${opening}}}`);
      if (block.inverse?.body.length) add(block.inverse, line, `the else of ${opening}}}`);
    }
  };
  add(tree, 1, "the whole file");
  return branches;
}

/** Makes a Handlebars environment report the first rendering of each branch. What it prints stays the same. */
export function watchBranches(handlebars: typeof Handlebars, onRendered: (id: string) => void): void {
  const seen = new Set<string>();
  handlebars.registerHelper("rendered", (id: string) => {
    if (!seen.has(id)) onRendered(id);
    seen.add(id);
    return "";
  });
  const { compile } = handlebars;
  handlebars.compile = (source: string, options) => {
    const tree = Handlebars.parse(source);
    for (const { id, program } of branchesOf(options.srcName, source, tree))
      program.body.unshift(...Handlebars.parse(`{{rendered "${id}"}}`).body);
    return compile(tree, options);
  };
}
