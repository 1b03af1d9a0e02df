import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/browser.ts";

const browser = launchOptions();
/** This lets a test collect the page's garbage at a moment of its choosing. */
const args = [...(browser.args ?? []), "--js-flags=--expose-gc"];

export default defineConfig({
  testDir: "e2e/test",
  reporter: "list",
  workers: 1,
  // Only bounds on a hang: speed is measured by the benchmarks.
  timeout: 600_000,
  expect: { timeout: 180_000 },
  use: { launchOptions: { ...browser, args }, permissions: ["clipboard-read", "clipboard-write"] },
});
