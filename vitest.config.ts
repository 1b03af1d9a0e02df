import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{dsl,wasm,workloads,server,web}/**/test/*.test.ts"],
    globalSetup: "server/test/global-setup.ts",
    // Only a bound on a hang: speed is measured by the benchmarks.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
