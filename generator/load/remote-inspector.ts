import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Inspector } from "./inspector.ts";

/** The worker's module goes through jiti, which takes it as TypeScript in a checkout and as JavaScript in the package. */
const bootstrap = `
  import("node:worker_threads").then(async ({ workerData: { jiti, entry } }) => {
    const { createRequire } = await import("node:module");
    await createRequire(entry)(jiti).createJiti(entry, { interopDefault: false }).import(entry);
  });`;

/** An `Inspector` on a thread of its own, so that the compiler loads and checks while the model runs and renders. */
export class RemoteInspector {
  private readonly worker: Worker;
  private readonly waiting: ((result: unknown) => void)[] = [];
  private readonly failure: Promise<never>;

  constructor(modelFile: string) {
    const entry = fileURLToPath(new URL(`inspector-worker${extname(import.meta.url)}`, import.meta.url));
    const jiti = createRequire(import.meta.url).resolve("jiti");
    this.worker = new Worker(bootstrap, { eval: true, execArgv: [], workerData: { jiti, entry, modelFile } });
    this.worker.on("message", (result: unknown) => this.waiting.shift()?.(result));
    this.failure = new Promise((_, reject) => this.worker.once("error", reject));
    this.failure.catch(() => undefined); // Whoever asks next is told.
  }

  /** Calls a method. Calls are answered in order. */
  ask<M extends keyof Inspector>(method: M, ...args: Parameters<Inspector[M]>): Promise<ReturnType<Inspector[M]>> {
    this.worker.postMessage({ method, args });
    const answer = new Promise((resolve) => this.waiting.push(resolve));
    return Promise.race([this.failure, answer]) as Promise<ReturnType<Inspector[M]>>;
  }

  /** Calls a method without waiting for it. */
  tell<M extends keyof Inspector>(method: M, ...args: Parameters<Inspector[M]>): void {
    this.worker.postMessage({ method, args });
    this.waiting.push(() => undefined);
  }

  close(): void {
    void this.worker.terminate();
  }
}
