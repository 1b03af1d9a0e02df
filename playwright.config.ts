import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/browser.ts";

export default defineConfig({
  testDir: "e2e/test",
  reporter: "list",
  workers: 1,
  // Only bounds on a hang: speed is measured by the benchmarks.
  timeout: 600_000,
  expect: { timeout: 180_000 },
  use: { launchOptions: launchOptions(), permissions: ["clipboard-read", "clipboard-write"] },
});
