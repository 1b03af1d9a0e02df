/** Every workload's small size: on every backend that suits it, and in Chromium on its best one. */

import { backendsOf, concludeWorkload, requestFor, WORKLOADS } from "#catalogue";
import { formatMs, type Report } from "#dsl";
import { Keyring, run } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import { inChromium } from "./chromium.ts";
import { journal } from "./journal.ts";
import { isRight, printHeader, printRow, type Selection } from "./selection.ts";

const MOST_BROWSER_MS = 20_000;

function cellOf(report: Report | undefined): string {
  if (!report) return "";
  return isRight(report) ? formatMs(report.timings.evaluateMs) : report.status === "ok" ? "disagrees" : report.status;
}

export async function smallSizes({ backends, resumes }: Selection): Promise<boolean> {
  const [once, reports] = [journal("small", resumes), new Map<string, Report>()];
  // Backend by backend, so that the bit-level ones make their keys once.
  for (const { id: backend } of backends) {
    const keyring = new Keyring();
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
    printHeader("Workload", ...ids.map((id) => `\`${id}\``));
    for (const { id } of WORKLOADS) {
      const cells = ids.map((backend) => cellOf(reports.get(`${id} ${backend}`)));
      if (cells.some(Boolean)) printRow(`\`${id}\``, ...cells);
    }
    console.log();
  }
  console.log(`${[...reports.values()].filter(isRight).length} of ${reports.size} runs were right.`);
  return [...reports.values()].every(isRight);
}

export function smallInBrowser({ resumes }: Selection): Promise<boolean> {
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
