/** Today's plans of the small workloads against an earlier commit's. Both are judged by today's cleartext run. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { backendsOf, requestFor, WORKLOADS, type Workload } from "#catalogue";
import { type Compiled, type compile, formatMs, planHash, type Report } from "#dsl";
import { packageRoot } from "#engines";
import { compileReport, Keyring, median, runCompiled } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Benchmark } from "./benchmark.ts";
import { geometricMean, printHeader, printRow, type Selection, succeeded } from "./selection.ts";

const FIRST_RELEASE = "e0a9ed3";
/** A plan that is set against itself comes out this much slower now and then. */
const NOISE = 1.1;
const [FEWEST_ROUNDS, MOST_ROUNDS, ENOUGH_MS] = [3, 21, 2000];

interface Compiler {
  compile: typeof compile;
  requestFor: typeof requestFor;
  WORKLOADS: Workload[];
}

const host = { ...nodeHost("native"), cores: 1 };

async function compilerAt(revision: string): Promise<Compiler> {
  const folder = mkdtempSync(join(tmpdir(), "fhe-playground-"));
  const [archive, outfile] = [join(folder, "sources.tar"), join(folder, "compiler.mjs")];
  try {
    execFileSync("git", ["-C", packageRoot, "archive", "--output", archive, "--end-of-options", revision]);
    execFileSync("tar", ["-xf", archive, "-C", folder]);
    const contents = 'export { compile } from "#dsl"; export { requestFor, WORKLOADS } from "#catalogue";';
    await build({
      stdin: { contents, resolveDir: folder },
      outfile,
      bundle: true,
      format: "esm",
      loader: { ".t2": "text", ".csv": "text" },
      nodePaths: [join(packageRoot, "node_modules")],
    });
    return await import(pathToFileURL(outfile).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The times of evaluation, by plan and by round. Each plan keeps its keys. */
async function inTurns(plans: Compiled[], report: Report): Promise<number[][]> {
  const contenders = plans.map((plan) => ({ plan, keyring: new Keyring(Infinity), times: [] as number[] }));
  const start = performance.now();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (round >= FEWEST_ROUNDS && performance.now() - start > ENOUGH_MS) break;
    for (const { plan, keyring, times } of round % 2 ? contenders.toReversed() : contenders)
      times.push(succeeded(await runCompiled(plan, structuredClone(report), host, { keyring })).timings.evaluateMs);
  }
  for (const { keyring } of contenders) keyring.close();
  return contenders.map(({ times }) => times);
}

async function againstRevision({ backends, revision = FIRST_RELEASE }: Selection): Promise<boolean> {
  const earlier = await compilerAt(revision);
  const ratios: number[] = [];
  let same = 0;
  printHeader("Workload", "Backend", `At ${revision}`, "Today", "Ratio");
  for (const { id: backend } of backends) {
    for (const workload of WORKLOADS.filter((each) => backendsOf(each).includes(backend))) {
      const { report, compiled: today } = compileReport(requestFor(workload, "small", backend), host);
      const theirs = earlier.WORKLOADS.find(({ id }) => id === workload.id);
      const then =
        theirs && earlier.compile(earlier.requestFor(theirs, "small", backend), { runtime: "native" }).compiled;
      if (!today || !then?.plan || today.standards.some((standard) => standard?.isApproximated)) continue;
      if (planHash(then.plan) === report.environment.planHash) {
        same++;
        continue;
      }
      // A plan names its inputs by their places in the circuit as written, which may differ between the compilers.
      const { plan, circuit, written } = then;
      const [before, now] = await inTurns([{ ...today, plan, circuit, written }, today], report);
      const ratio = median(now.map((ms, round) => ms / before[round]));
      ratios.push(ratio);
      printRow(`\`${workload.id}\``, `\`${backend}\``, ...[before, now].map(median).map(formatMs), ratio.toFixed(2));
    }
  }
  const mean = ratios.length > 0 ? geometricMean(ratios) : 1;
  console.log(
    `${same} plans are the same. The other ${ratios.length} take ${mean.toFixed(2)}× the time, as a geometric mean.`,
  );
  return ratios.every((ratio) => ratio <= NOISE);
}

export const REVISION_BENCHMARK: Benchmark = {
  name: "revision",
  title: "Plans against the first release's",
  method: `The small workloads are planned by today's compiler and by the first release's, and both plans run on
    today's engines, so this compares the compilers alone. A workload with an approximated function is left out,
    since its cost follows from its precision. The target is that none takes over 1.1× as long.`,
  flags: ["backend", "revision"],
  run: againstRevision,
};
