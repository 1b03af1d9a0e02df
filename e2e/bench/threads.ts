/** What a second thread gives, what a second run saves, and whether memory grows with the plan. */

import { type CompileRequest, formatBytes, formatMs, formatRatio, type Report } from "#dsl";
import { median } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Benchmark } from "./benchmark.ts";
import { inChromium, type Tab } from "./chromium.ts";
import { measure, printHeader, printRow } from "./selection.ts";

const ROUNDS = 3;

/** Independent gates or products. */
function wide(backend: string, count: number, threads: number): CompileRequest {
  const isBinary = !/bfv|bgv/.test(backend);
  const source = `int main() { for (int i = 0; i < ${count}; i++) { EncInt a = 1, b = 1; print(a * b); } }`;
  const options = isBinary ? { wordSize: 1 } : { modulus: 65537, params: { depth: 5 } };
  return { source, backend, options: { ...options, opt: 1, threads } };
}

function natively(request: CompileRequest): Promise<Report> {
  return measure(request, nodeHost("native"));
}

/** Two engines share nothing but the machine, so their gain is all that the machine has to give. */
async function sideBySide(request: CompileRequest): Promise<number> {
  const reports = await Promise.all([natively(request), natively(request)]);
  return Math.max(...reports.map(({ timings }) => timings.evaluateMs));
}

async function speedUps(tab: Tab): Promise<boolean> {
  const inTab = (request: CompileRequest): Promise<Report> => tab.playground(request, true);
  const cases = [
    ["tfhe-shortint", 80, natively],
    ["openfhe-cggi", 20, natively],
    ["seal-bfv", 60, natively],
    ["openfhe-bfv", 40, natively],
    ["lattigo-bgv", 100, natively],
    ["tfhe-shortint", 32, inTab],
    ["seal-bfv", 30, inTab],
  ] as const;
  let isMet = true;
  printHeader("Backend", "Where", "One thread", "Two", "Faster", "Two engines");
  for (const [backend, count, run] of cases) {
    const times: number[][] = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const threads of [1, 2])
        times[threads - 1].push((await run(wide(backend, count, threads))).timings.evaluateMs);
      if (run === natively) times[2].push(await sideBySide(wide(backend, count, 1)));
    }
    const [one, two, beside] = times.map(median);
    printRow(
      `\`${backend}\``,
      run === inTab ? "Chromium" : "native",
      formatMs(one),
      formatMs(two),
      formatRatio(one / two),
      run === natively ? formatRatio((2 * one) / beside) : "",
    );
    isMet &&= one / two >= 1.7;
  }
  console.log("The target is 1.7×.");
  return isMet;
}

async function secondRun(tab: Tab): Promise<boolean> {
  const request = wide("tfhe-boolean", 4, 1);
  const [first, second] = [await tab.playground(request, true), await tab.playground(request, true)];
  console.log(
    `\nIn Chromium, TFHE-rs starts to encrypt after ${formatMs(first.startMs)}, and in a second run after ${formatMs(second.startMs)} (target: 300 ms).\n`,
  );
  return second.startMs < 300;
}

async function memory(): Promise<boolean> {
  let isMet = true;
  printHeader("Backend", "Products", "Peak memory", "With ten times as many");
  for (const [backend, count] of [
    ["seal-bgv", 200],
    ["openfhe-bgv", 200],
    ["lattigo-bgv", 200],
  ] as const) {
    const peaks: number[] = [];
    for (const length of [count, 10 * count]) {
      const source = `int main() { EncInt a = 2, b = 3, sum; for (int i = 0; i < ${length}; i++) sum += (a + i) * b; print(sum); }`;
      peaks.push(
        (await natively({ source, backend, options: { modulus: 65537, opt: 1, params: { ringDegree: 8192 } } })).sizes
          .peakMemoryBytes,
      );
    }
    printRow(`\`${backend}\``, count, ...peaks.map(formatBytes));
    isMet &&= peaks[1] < 2 * peaks[0];
  }
  return isMet;
}

function threads(): Promise<boolean> {
  return inChromium(async (tab) => [await speedUps(tab), await secondRun(tab), await memory()].every(Boolean));
}

export const THREADS_BENCHMARK: Benchmark = {
  name: "threads",
  title: "Threads, keys and memory",
  method: `The first table times independent gates or products, as the median of 3 rounds, and its target is that two
    threads are 1.7× faster. Its last column is the gain from two separate engines of one thread each, side by side,
    which shows how much the machine itself allows.

    A second run in a tab, which has its keys already, must start within 300 ms. The second table has sums of products
    at ring degree 8192. An engine's memory follows its live ciphertexts, so ten times as many products must take less
    than twice the memory.`,
  run: threads,
};
