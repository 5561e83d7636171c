import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";

const isTypeScript = (path: string): boolean => /(?<!\.d)\.[cm]?ts$/.test(path);

/** The model at a path: a TypeScript file, or a folder's `index.ts`. */
export function modelFileAt(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const file = statSync(path).isDirectory() ? join(path, "index.ts") : path;
  return isTypeScript(file) && existsSync(file) ? file : undefined;
}

/** The models directly inside a folder, by name. */
export function modelFilesIn(folder: string): string[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  return readdirSync(folder)
    .sort()
    .flatMap((entry) => modelFileAt(join(folder, entry)) ?? []);
}

/** A model's file name, or its folder's for an `index.ts`. */
export function modelName(file: string): string {
  const { name } = parse(file);
  return name === "index" ? basename(dirname(resolve(file))) : name;
}

/** Where a model's output goes unless the user says otherwise. */
export function defaultOutputFolder(file: string): string {
  return join("output", modelName(file));
}
