/** What a private run sends, and how its evaluation compares with the same plan's in a benchmark run. */

import { formatBytes, formatMs } from "#dsl";
import { LocalCounterpart, PrivateSession } from "#private";
import { compileReport, median, runCompiled } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Benchmark } from "./benchmark.ts";
import { sourceFor } from "./exported.ts";
import { printHeader, printRow, runPrivately, type Selection, succeeded } from "./selection.ts";

const ROUNDS = 9;

const RECORD = `input double[] w in [-1, 1] = random(30); input EncDouble[] x in [-4, 4] = random(30);
int main() { EncDouble score; for (int i = 0; i < w.size; i++) score += w[i] * x[i]; print(score + 0.25); }`;
const WORDS = "input EncUint<64> a = random(), b = random(); int main() { print((EncUint<64>) (a + b)); }";

/** Each has the most bytes that its keys, request and reply may take. */
const TRAFFIC = [
  ["One record of 30 reals", RECORD, "seal-ckks", [5e6, 2e5, 1.3e5]],
  ["One record of 30 reals", RECORD, "openfhe-ckks", [5e6, 2e5, 1.3e5]],
  ["One record of 30 reals", RECORD, "lattigo-ckks", [5e6, 2e5, 1.3e5]],
  ["The sum of two 64-bit integers", WORDS, "tfhe-shortint", [35e6, 1e4, Number.POSITIVE_INFINITY]],
] as const;

async function traffic(): Promise<boolean> {
  printHeader("Program", "Backend", "Keys", "Request", "Reply");
  let isMet = true;
  for (const [title, source, backend, most] of TRAFFIC) {
    const report = await runPrivately({ source, backend, options: { params: { network: 10 } } }, nodeHost("native"));
    const sizes = Object.values(succeeded(report).traffic ?? {});
    printRow(title, `\`${backend}\``, ...sizes.map((bytes) => formatBytes(bytes)));
    isMet &&= sizes.every((bytes, i) => bytes <= most[i]);
  }
  return isMet;
}

async function privateRuns({ backends }: Selection): Promise<boolean> {
  const [isSmall, host, ratios] = [await traffic(), nodeHost("native"), [] as number[]];
  console.log();
  printHeader("Backend", "Benchmark run", "Private run", "Ratio");
  for (const { id, scheme } of backends.filter((each) => each.scheme !== "fhew")) {
    const [request, session] = [
      { source: sourceFor(scheme), backend: id },
      new PrivateSession(new LocalCounterpart(host)),
    ];
    const [together, apart]: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const { report, compiled } = compileReport(request, host, { isPrivate: true });
      if (!compiled) throw new Error(report.diagnostics.at(-1)?.message);
      together.push(succeeded(await runCompiled(compiled, report, host, {})).timings.evaluateMs);
      // Like the benchmark run's, and like a server's, each query has a new engine.
      const query = succeeded(await session.run(request, host));
      session.close();
      if (query.environment.planHash !== report.environment.planHash) throw new Error("The plans differ.");
      apart.push(query.timings.evaluateMs);
    }
    ratios.push(median(apart.map((ms, round) => ms / together[round])));
    printRow(
      `\`${id}\``,
      ...[together, apart].map((all) => formatMs(median(all))),
      ratios[ratios.length - 1].toFixed(2),
    );
  }
  return isSmall && Math.max(...ratios) <= 1.1;
}

export const PRIVATE_BENCHMARK: Benchmark = {
  name: "private",
  title: "Private runs",
  method: `The first table has the sizes of one query's messages, planned for a link of 10 Mbit/s. A record's targets
    are 5 MB of keys, a request of 200 KB and a reply of 130 KB. The sum's are 35 MB of keys and a request of 10 KB.

    In the second, one plan is evaluated natively in a benchmark run and in a private one, which take turns for 9
    rounds. The times are medians, and the ratio is the median of the rounds' ratios. The target is 1.1 at most. FHEW
    is left out.`,
  flags: ["backend"],
  run: privateRuns,
};
