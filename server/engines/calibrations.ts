/** Each engine's calibration is kept under its fingerprint and the rates' name, so a change to either is measured again. */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ratesName } from "#dsl";
import { cacheFolderOf, type EngineId, recipeFor } from "#engines";

const RATES_NAME = ratesName();

function fileOf(id: EngineId): string | undefined {
  const recipe = recipeFor(id);
  return typeof recipe === "string" ? undefined : join(cacheFolderOf(recipe), `slowdown-${RATES_NAME}`);
}

export function storedSlowdown(id: EngineId): number | undefined {
  const file = fileOf(id);
  const slowdown = file && existsSync(file) ? Number(readFileSync(file, "utf8")) : Number.NaN;
  return Number.isFinite(slowdown) && slowdown > 0 ? slowdown : undefined;
}

export function storeSlowdown(id: EngineId, slowdown: number): void {
  const file = fileOf(id);
  if (!file) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${slowdown}\n`);
}
