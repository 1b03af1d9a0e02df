/** Every workload's small size: on every backend that suits it, and in Chromium on its best one. */

import { backendsOf, concludeWorkload, requestFor, WORKLOADS } from "#catalogue";
import { formatMs, type Report } from "#dsl";
import { Keyring, median, run } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Benchmark } from "./benchmark.ts";
import { inChromium } from "./chromium.ts";
import { journal } from "./journal.ts";
import { isRight, percent, printHeader, printRow, type Selection } from "./selection.ts";

const MOST_BROWSER_MS = 20_000;

function cellOf(report: Report | undefined): string {
  if (!report) return "";
  return isRight(report) ? formatMs(report.timings.evaluateMs) : report.status === "ok" ? "disagrees" : report.status;
}

/** The part of evaluation that is spent outside the library's calls, where a run is long enough to tell. */
function printOverheads(reports: [string, Report][]): void {
  const shares = reports
    .filter(([, { timings }]) => timings.evaluateMs > 100)
    .map(([key, { timings }]) => ({ key, share: 100 * (1 - (timings.libraryMs ?? 0) / timings.evaluateMs) }))
    .sort((a, b) => b.share - a.share);
  const within = percent(shares.filter(({ share }) => share < 3).length, shares.length);
  const worst = shares.slice(0, 3).map(({ key, share }) => `${key}, ${share.toFixed(1)}%`);
  console.log(
    `Of the runs over 100 ms, ${within} spend under 3% outside the library. The median is ${median(shares.map(({ share }) => share)).toFixed(1)}%, and the worst are ${worst.join("; ")}.`,
  );
}

async function smallSizes({ backends, resumes }: Selection): Promise<boolean> {
  const [once, reports] = [journal("small", resumes), new Map<string, Report>()];
  // Backend by backend, so that the bit-level ones make their keys once.
  for (const { id: backend } of backends) {
    const keyring = new Keyring(Number.POSITIVE_INFINITY);
    for (const workload of WORKLOADS.filter((each) => backendsOf(each).includes(backend))) {
      const [key, request] = [`${workload.id} ${backend}`, requestFor(workload, "small", backend)];
      reports.set(
        key,
        await once(key, () =>
          run(request, nodeHost("native"), { keyring, conclude: (...ran) => concludeWorkload(request.source, ...ran) }),
        ),
      );
    }
    keyring.close();
  }
  for (const isLevelled of [true, false]) {
    const ids = backends.filter(({ family }) => (family === "levelled") === isLevelled).map(({ id }) => id);
    if (ids.length === 0) continue;
    printHeader("Workload", ...ids.map((id) => `\`${id}\``));
    for (const { id } of WORKLOADS) {
      const cells = ids.map((backend) => cellOf(reports.get(`${id} ${backend}`)));
      if (cells.some(Boolean)) printRow(`\`${id}\``, ...cells);
    }
    console.log();
  }
  console.log(`${[...reports.values()].filter(isRight).length} of ${reports.size} runs were right.`);
  printOverheads([...reports]);
  return [...reports.values()].every(isRight);
}

function smallInBrowser({ resumes }: Selection): Promise<boolean> {
  const once = journal("browser", resumes);
  return inChromium(async (tab) => {
    let isMet = true;
    printHeader("Workload", "Size", "Backend", "Workers", "Evaluation");
    for (const workload of WORKLOADS) {
      const report = await once(workload.id, () => tab.playground(requestFor(workload, "small"), true));
      printRow(
        `\`${workload.id}\``,
        workload.variants[0].small.summary,
        `\`${report.backend}\``,
        report.environment.threads,
        cellOf(report),
      );
      isMet &&= isRight(report) && report.timings.evaluateMs <= MOST_BROWSER_MS;
    }
    return isMet;
  });
}

export const SMALL_BENCHMARK: Benchmark = {
  name: "small",
  title: "Small workloads on every backend",
  method: `A cell is the time of one native evaluation on every core, and is empty where a backend does not suit. The
    target is that every run is verified, and agrees with its reference code.

    Of evaluation, under 3% should be spent outside the library. The scheduler's cost is by the operation and by the
    batch, so a plan of very cheap operations is the hardest case, with a target of 5%: \`run mersenne --size server
    --json\` gives its \`evaluateMs\` and \`libraryMs\`. Batches of such operations are prepared while the inputs are
    encrypted, so what is left is the pipe and the engine's reading of each operation. A pool of WebAssembly modules spends about 10% on passing
    large ciphertexts.`,
  flags: ["backend"],
  run: smallSizes,
};

export const BROWSER_BENCHMARK: Benchmark = {
  name: "browser",
  title: "Small workloads in Chromium",
  method: `Each runs once on its best backend, and the keys are not counted. The target is a right result within 20
    s.`,
  run: smallInBrowser,
};
