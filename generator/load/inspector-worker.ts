import { parentPort, workerData } from "node:worker_threads";
import { enableCompileCache, flushCompileCache } from "./compile-cache.ts";
import type { Inspector } from "./inspector.ts";

enableCompileCache();
const loaded = await import("./inspector.ts");
const inspector = new loaded.Inspector((workerData as { modelFile: string }).modelFile);

parentPort?.on("message", ({ method, args }: { method: keyof Inspector; args: unknown[] }) => {
  const result: unknown = Reflect.apply(inspector[method], inspector, args);
  if (method === "typeCheck") flushCompileCache();
  parentPort?.postMessage(result);
});
