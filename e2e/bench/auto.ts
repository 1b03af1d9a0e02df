/** How near the backend that `auto` takes comes to the quickest that is measured, on every small workload. */

import { backendsOf, requestFor, versionsOf, WORKLOADS } from "#catalogue";
import { compileCheapest, formatMs, formatRatio, totalMs } from "#dsl";
import { compileReport, run } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Benchmark } from "./benchmark.ts";
import { percent, printHeader, printRow, typicalMs } from "./selection.ts";

/** A backend whose estimate is this many times the quickest run so far is not run. */
const HOPELESS = 8;
const SHORT_MS = 300;

async function automaticChoice(): Promise<boolean> {
  const [host, ratios] = [nodeHost("native"), [] as number[]];
  printHeader("Workload", "Chosen", "Its time", "Quickest", "Its time", "Ratio");
  for (const workload of WORKLOADS) {
    const target = { runtime: host.runtime, cores: host.cores, ready: host.ready?.() };
    const chosen = compileCheapest(versionsOf(workload, "small"), target).request.backend;
    const times = new Map<string, number>();
    for (const backend of new Set([chosen, ...backendsOf(workload)])) {
      const request = requestFor(workload, "small", backend);
      const { estimate } = compileReport(request, host).report;
      if (!estimate || totalMs(estimate) > HOPELESS * Math.min(...times.values())) continue;
      times.set(backend, await typicalMs(() => run(request, host), SHORT_MS));
    }
    const [[quickest, least], own] = [[...times].sort((a, b) => a[1] - b[1])[0], times.get(chosen) ?? Number.NaN];
    ratios.push(own / least);
    printRow(
      `\`${workload.id}\``,
      `\`${chosen}\``,
      formatMs(own),
      `\`${quickest}\``,
      formatMs(least),
      formatRatio(own / least),
    );
  }
  const near = ratios.filter((ratio) => ratio <= 2).length;
  console.log(
    `\n${percent(near, ratios.length)} are within 2× of the quickest, and the worst is ${formatRatio(Math.max(...ratios))}.`,
  );
  return near >= 0.95 * ratios.length;
}

export const AUTO_BENCHMARK: Benchmark = {
  name: "auto",
  title: "The choice of backend",
  method: `For each small workload, this runs the backend that \`auto\` chooses, and every other whose estimate is
    within 8× of the quickest time so far. A time is native, from the keys to the decryption. The target is that 95%
    of the choices are within 2× of the quickest.`,
  run: automaticChoice,
};
