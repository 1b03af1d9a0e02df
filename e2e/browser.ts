/** Finds a Chromium for the tests and benchmarks, and installs one if there is none. */

import { existsSync } from "node:fs";
import { chromium, type LaunchOptions, type Page } from "@playwright/test";
import { installPackage, onPath, runInstaller } from "./programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function installed(): string | undefined {
  return [process.env.CHROMIUM ?? "", onPath(...NAMES) ?? "", chromium.executablePath()].find(existsSync);
}

function install(): string {
  installPackage("chromium");
  if (!installed()) runInstaller("npx playwright install chromium --no-shell");
  const found = installed();
  if (found) return found;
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
