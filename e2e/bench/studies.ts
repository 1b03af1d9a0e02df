/** Runs every study, and keeps its results in dist/bench for the write-up. */

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { formatMs } from "#dsl";
import { packageRoot } from "#engines";
import type { Study, StudySize } from "#studies";
import { launchOptions, press } from "../browser.ts";
import { startServer } from "../servers.ts";
import { printHeader, printRow, type Selection } from "./selection.ts";

const HOUR_MS = 3_600_000;

export function resultsFile(id: string, size: StudySize): string {
  return join(packageRoot, "dist", "bench", "studies", `${id}-${size}.json`);
}

/** `run` writes the file, and returns whether all went well. */
async function eachStudy(
  size: StudySize,
  { studies, resumes }: Selection,
  run: (study: Study, file: string) => Promise<boolean>,
): Promise<boolean> {
  let succeeded = true;
  printHeader("Study", "Took", "Went well");
  for (const study of studies) {
    const [start, file] = [performance.now(), resultsFile(study.id, size)];
    if (resumes && existsSync(file)) continue;
    mkdirSync(dirname(file), { recursive: true });
    const isFine = await run(study, file);
    printRow(study.id, formatMs(performance.now() - start), isFine ? "yes" : "no");
    succeeded &&= isFine;
  }
  return succeeded;
}

export function serverStudies(selection: Selection): Promise<boolean> {
  return eachStudy("server", selection, async ({ id }, file) => {
    const command = [join(packageRoot, "server", "bin.js"), "study", id, "--size", "server", "--json"];
    const { status, stdout } = spawnSync(process.execPath, command, {
      stdio: ["ignore", "pipe", "ignore"],
      maxBuffer: 2 ** 26,
    });
    writeFileSync(file, stdout);
    return status === 0;
  });
}

/** Gives `use` a page with the list of studies open. */
export async function onStudiesPage<Value>(use: (page: Page) => Promise<Value>): Promise<Value> {
  const [server, browser] = [await startServer(), await chromium.launch(launchOptions())];
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    await page.goto(server.address);
    await press(page, "Studies");
    return await use(page);
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

export function browserStudies(selection: Selection): Promise<boolean> {
  return onStudiesPage((page) =>
    eachStudy("small", selection, async ({ title, description }, file) => {
      await press(page, `${title} ${description}`);
      await press(page, "Run the study");
      await page.getByRole("button", { name: /Run it again|Carry on/ }).waitFor({ timeout: HOUR_MS });
      const isFine = await page.getByRole("button", { name: "Run it again" }).isVisible();
      await page.getByRole("dialog").getByRole("button", { name: "Export" }).click();
      const [saved] = await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("menuitem", { name: "JSON" }).click(),
      ]);
      await saved.saveAs(file);
      await press(page, "All studies");
      return isFine;
    }),
  );
}
