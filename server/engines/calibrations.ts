/** Each engine's calibration is kept beside its build, so a new build is measured again. */

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { directoryOf, type EngineId, recipeFor } from "#engines";

function fileOf(id: EngineId): string | undefined {
  const recipe = recipeFor(id);
  return typeof recipe === "string" ? undefined : join(directoryOf(recipe), "slowdown");
}

export function storedSlowdown(id: EngineId): number | undefined {
  const file = fileOf(id);
  const slowdown = file && existsSync(file) ? Number(readFileSync(file, "utf8")) : Number.NaN;
  return Number.isFinite(slowdown) && slowdown > 0 ? slowdown : undefined;
}

export function storeSlowdown(id: EngineId, slowdown: number): void {
  const file = fileOf(id);
  if (file) writeFileSync(file, `${slowdown}\n`);
}
