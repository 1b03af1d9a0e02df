/** Finds a Chromium for the tests and benchmarks, and installs one if there is none. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type LaunchOptions, type Page } from "@playwright/test";
import { spawnSync } from "./children.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function installed(): string | undefined {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.CHROMIUM ?? "", ...onPath, chromium.executablePath()].find(existsSync);
}

function install(): string {
  const system = process.getuid?.() === 0 ? ["apt-get update -qq && apt-get install -y -qq chromium"] : [];
  for (const command of [...system, "npx playwright install chromium --no-shell"]) {
    console.error(`Installing a browser: ${command}`);
    spawnSync(command, [], {
      shell: true,
      stdio: ["ignore", 2, 2],
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
    const found = installed();
    if (found) return found;
  }
  throw new Error(
    "No browser could be installed. Install Chromium (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path.",
  );
}

export function launchOptions(): LaunchOptions {
  return {
    executablePath: installed() ?? install(),
    args: ["--disable-background-networking", "--disable-component-update"],
  };
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}
