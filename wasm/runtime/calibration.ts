import { BACKENDS, LIBRARIES, type LibraryId, totalMs } from "#dsl";
import type { Host } from "./host.ts";
import { run } from "./pipeline.ts";

const PRODUCTS = `int main() {
  EncInt x = 3, y = 5, sum = 0;
  for (int i = 0; i < 4; i++) sum += (x + i) * y * y * y;
  print(sum);
}`;

/**
 * Times one short program on a library, and returns how many times longer it took than the reference machine's
 * rates predict. Estimates for that library are multiplied by this. It is not repeated, because a user's run also
 * pays for a cold engine.
 */
export async function calibrate(library: LibraryId, host: Host): Promise<number> {
  const request = LIBRARIES[library].rings
    ? { backend: `${library}-bfv`, options: { modulus: 65537, opt: 0 } }
    : { backend: BACKENDS.find((each) => each.library === library)?.id as string, options: { wordSize: 2, opt: 0 } };
  const report = await run({ source: PRODUCTS, ...request }, { ...host, cores: 1, slowdown: () => undefined });
  if (report.status !== "ok" || !report.estimate) throw new Error(report.diagnostics.at(-1)?.message);
  return totalMs(report.timings) / totalMs(report.estimate);
}
