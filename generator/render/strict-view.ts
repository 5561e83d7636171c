import type Handlebars from "handlebars";

/** Properties of plan objects that may be left out. */
const optional = new Set([
  ...["length", "precision", "scale", "identity", "description", "equals", "reference", "part"],
  ...["filegroup", "compression", "partitioning", "derivation", "owner", "caseSensitive", "runCounts"],
]);

function readView(view: Record<string, unknown>, property: string): unknown {
  const value = view[property];
  if (value !== undefined || typeof view !== "object" || property in view) return value;
  if (optional.has(property) || Array.isArray(view)) return undefined;
  throw new Error(`A template reads "${property}", but its view has only: ${Object.keys(view).join(", ")}`);
}

/** The part of Handlebars' compiler API that its typings lack. `nameLookup` gives the code that reads a property. */
interface CodeWriter {
  compiler: new () => CodeWriter;
  nameLookup(parent: unknown, name: string, type: string): unknown[];
}

/**
 * Makes reading a property that a view lacks throw, which Handlebars' strict mode misses in `#if`, `#each` and arguments.
 * Templates must then be run with `partial: true`, which leaves the helpers unwrapped.
 */
export function useStrictViews(handlebars: typeof Handlebars): void {
  const environment = handlebars as unknown as { JavaScriptCompiler: new () => CodeWriter };
  class StrictWriter extends environment.JavaScriptCompiler {
    // Blocks are compiled by another writer of this class.
    override compiler = StrictWriter;

    override nameLookup(parent: unknown, name: string, type: string): unknown[] {
      const isView = type === "context" || (type === "data" && parent !== "data");
      const property = JSON.stringify(name);
      return isView ? ["helpers.readView(", parent, `, ${property})`] : [parent, `[${property}]`];
    }
  }
  environment.JavaScriptCompiler = StrictWriter;
  handlebars.registerHelper({ readView });
}
