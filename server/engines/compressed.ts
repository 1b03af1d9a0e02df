import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

const underWay = new Map<string, Promise<void>>();

async function compress(file: string): Promise<void> {
  // Another process may be serving the same folder, so the copy appears whole.
  await writeFile(`${file}.${process.pid}`, await promisify(gzip)(await readFile(file)));
  await rename(`${file}.${process.pid}`, `${file}.gz`);
}

/** Puts `file.gz` beside a file that never changes. Over plain HTTP, browsers take no better compression. */
export function ensureCompressed(file: string): Promise<void> {
  if (existsSync(`${file}.gz`)) return Promise.resolve();
  const work = underWay.get(file) ?? compress(file).finally(() => underWay.delete(file));
  underWay.set(file, work);
  return work;
}
