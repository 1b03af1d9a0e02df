/** Writes an exported project, and never over a file that someone has changed. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";

const RECORD = ".export.json";

/** What the last export wrote there: each file's hash, by a path that stays inside the folder. */
const recordSchema = z.object({
  format: z.literal(1),
  files: z.record(z.string().regex(/^(\.?\w[\w.]*\/)?\.?\w[\w.]*$/), z.string()),
});

function hashOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

function recordIn(folder: string): Record<string, string> {
  try {
    return recordSchema.parse(JSON.parse(readFileSync(join(folder, RECORD), "utf8"))).files;
  } catch {
    return {};
  }
}

/** `texts` is by path. A file that the last export wrote and this one lacks is removed, unless it was changed. */
export function writeProject(folder: string, texts: Record<string, string>, force: boolean): void {
  const earlier = recordIn(folder);
  const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, hashOf(text)]));
  const found = (path: string): string | undefined =>
    existsSync(join(folder, path)) ? hashOf(readFileSync(join(folder, path))) : undefined;
  const changed = Object.keys(files).filter((path) => ![undefined, earlier[path], files[path]].includes(found(path)));
  if (changed.length > 0 && !force)
    throw new Error(`This would write over ${changed.join(", ")} in ${folder}. Choose another folder, or add --force.`);
  for (const path of Object.keys(earlier))
    if (!files[path] && found(path) === earlier[path]) rmSync(join(folder, path));
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    // A file that stays as it is keeps its date, and is not compiled again.
    if (found(path) !== files[path]) writeFileSync(join(folder, path), text);
  }
  writeFileSync(join(folder, RECORD), `${JSON.stringify({ format: 1, files }, undefined, 2)}\n`);
}
