/** From `npm start` to a verified run in the browser: in a new clone with empty caches, and then again. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "@playwright/test";
import { formatMs } from "#dsl";
import { packageRoot } from "#engines";
import { launchOptions } from "../browser.ts";
import { printHeader, printRow } from "./selection.ts";

async function timeStart(folder: string, browser: Browser): Promise<{ page: number; run: number }> {
  const env = {
    ...process.env,
    PORT: "0",
    XDG_DATA_HOME: folder,
    FHE_PLAYGROUND_CACHE: join(folder, "cache"),
    npm_config_cache: join(folder, "npm"),
  };
  const began = performance.now();
  const server = spawn("npm", ["start"], {
    cwd: join(folder, "clone"),
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const tab = await browser.newPage();
  try {
    for await (const line of createInterface({ input: server.stdout })) {
      const [address] = /http:\S+/.exec(line) ?? [];
      if (!address) continue;
      await tab.goto(address);
      await tab.getByText("total += hours").waitFor();
      const page = performance.now() - began;
      await tab.getByRole("button", { name: "Run" }).click();
      await tab.getByText("Verified").waitFor({ timeout: 30 * 60_000 });
      return { page, run: performance.now() - began };
    }
    throw new Error("The server ended before it gave its address.");
  } finally {
    await tab.close();
    if (server.pid && server.exitCode === null) await Promise.all([once(server, "exit"), process.kill(-server.pid)]);
  }
}

export async function start(): Promise<boolean> {
  const [folder, browser] = [mkdtempSync(join(tmpdir(), "fhe-playground-")), await chromium.launch(launchOptions())];
  try {
    execFileSync("git", ["clone", "--quiet", packageRoot, join(folder, "clone")]);
    const [cold, warm] = [await timeStart(folder, browser), await timeStart(folder, browser)];
    printHeader("Start", "Editor on screen", "First verified run");
    for (const [title, { page, run }] of Object.entries({ Cold: cold, Warm: warm }))
      printRow(title, formatMs(page), formatMs(run));
    return cold.run <= 6 * 60_000 && warm.run <= 5000;
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
}
