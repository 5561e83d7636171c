import { parentPort, workerData } from "node:worker_threads";
import { Inspector } from "./inspector.ts";

const inspector = new Inspector((workerData as { modelFile: string }).modelFile);

parentPort?.on("message", ({ method, args }: { method: keyof Inspector; args: unknown[] }) => {
  parentPort?.postMessage(Reflect.apply(inspector[method], inspector, args));
});
