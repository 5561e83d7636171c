import module from "node:module";

/** Node has these from version 22. */
const cache = module as { enableCompileCache?(): unknown; flushCompileCache?(): void };

/** Has Node keep the bytecode of the modules that this thread loads from now on, for the next run. */
export function enableCompileCache(): void {
  cache.enableCompileCache?.();
}

/** Saves the bytecode now, as a thread that will be terminated must. */
export function flushCompileCache(): void {
  cache.flushCompileCache?.();
}
