/** How near the plan that the cost model takes comes to the quickest of those that it compared, when all are run. */

import { type Compiled, estimateRun, familyOf, formatMs, formatRatio, planHash, totalMs } from "#dsl";
import { compileReport, runCompiled } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Benchmark } from "./benchmark.ts";
import { percent, printHeader, printRow, type Selection, typicalMs } from "./selection.ts";

/** A candidate whose estimate is this many times the chosen plan's is not run. */
const HOPELESS = 6;
const SHORT_MS = 1000;
const MOST_RATIO = 1.5;

const rows = (name: string, most: number, count: number): string =>
  `input EncInt[] ${name} in [0, ${most}] = random(${count});`;

function sort(declaration: string): string {
  return `${declaration}
    for (int i = 1; i < a.size; i++) for (int j = i; j > 0; j--) {
      EncInt low = min(a[j - 1], a[j]);
      a[j] = max(a[j - 1], a[j]);
      a[j - 1] = low;
    }
    print(a);`;
}

const PROGRAMS: Record<string, string> = {
  "A sort of 3 small numbers": sort("EncInt[] a = {5, 2, 7};"),
  "A sort of 3 large numbers": sort("EncInt[] a = {310, 72, 480};"),
  "A sort of 4": sort("EncInt[] a = {31, 7, 52, 18};"),
  "A filtered count": `${rows("age", 120, 1000)} EncInt n;
    for (int i = 0; i < age.size; i++) if (age[i] >= 65) n++;
    print(n);`,
  "A tally": `${rows("vote", 3, 70)} EncInt[] tally = new EncInt[4];
    for (int i = 0; i < vote.size; i++) tally[vote[i]]++;
    print(tally);`,
  "A maximum": `${rows("x", 99, 8)} EncInt best;
    for (int i = 0; i < x.size; i++) best = max(best, x[i]);
    print(best);`,
  "An intersection": `${rows("a", 255, 12)} ${rows("b", 255, 12)} EncInt n;
    for (int i = 0; i < a.size; i++) for (int j = 0; j < b.size; j++) if (a[i] == b[j]) n++;
    print(n);`,
};

type Candidate = Required<Pick<Compiled, "circuit" | "plan">>;

async function choices({ backends }: Selection): Promise<boolean> {
  // The cost model chooses for one thread.
  const [host, options, ratios] = [nodeHost("native"), { threads: 1 }, [] as number[]];
  printHeader("Program", "Backend", "Candidates", "Run", "Chosen", "Quickest", "Ratio");
  for (const [title, body] of Object.entries(PROGRAMS)) {
    for (const backend of backends.filter(({ scheme }) => scheme === "bfv" || scheme === "bgv")) {
      const candidates = new Map<string, Candidate>();
      const request = { source: `int main() { ${body} }`, backend: backend.id, options };
      const { report, compiled } = compileReport(request, host, {
        considered: (candidate) => candidate.prediction?.fault ?? candidates.set(planHash(candidate.plan), candidate),
      });
      if (!compiled?.plan) continue;
      const estimateOf = ({ plan }: Candidate): number =>
        totalMs(estimateRun(plan, familyOf(backend), { runtime: "native" }));
      const [chosen, times] = [planHash(compiled.plan), new Map<string, number>()];
      for (const [hash, candidate] of candidates) {
        if (estimateOf(candidate) > HOPELESS * estimateOf(compiled as Candidate)) continue;
        const plan = { ...compiled, ...candidate };
        times.set(hash, await typicalMs(() => runCompiled(plan, structuredClone(report), host, {}), SHORT_MS));
      }
      const [own, least] = [times.get(chosen) ?? Number.NaN, Math.min(...times.values())];
      ratios.push(own / least);
      printRow(
        title,
        `\`${backend.id}\``,
        candidates.size,
        times.size,
        formatMs(own),
        formatMs(least),
        formatRatio(own / least),
      );
    }
  }
  const near = ratios.filter((ratio) => ratio <= MOST_RATIO).length;
  console.log(`\n${percent(near, ratios.length)} are within ${MOST_RATIO}× of the quickest.`);
  return near === ratios.length;
}

export const CHOICES_BENCHMARK: Benchmark = {
  name: "choices",
  title: "The choice of plan",
  method: `On BFV and BGV, this runs each candidate plan whose estimate is within 6× of the chosen one's, on one
    thread. The target is that the chosen plan is within 1.5× of the quickest.`,
  flags: ["backend"],
  run: choices,
};
