import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { starsmith: fileURLToPath(new URL("generator/index.ts", import.meta.url)) } },
  // Test files share their worker's embedded engine or server connection, which is slow to start. Each test has its own database.
  test: { include: ["test/**/*.test.ts"], isolate: false, testTimeout: 300_000, hookTimeout: 300_000 },
});
