/** The browser against native code and against node-seal, taking turns in one run, on one thread. */

import { formatMs, type Report } from "#dsl";
import { median } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import { gateChain, inChromium } from "./chromium.ts";
import type { Products } from "./in-page.ts";
import { measure, printHeader, printRow } from "./selection.ts";

const ROUNDS = 7;
const PRODUCTS: Products = { ringDegree: 8192, modulusChain: [43, 43, 42, 42, 43], modulus: 65537, count: 40 };

export function speed(): Promise<boolean> {
  const { count, modulus, ...params } = PRODUCTS;
  const source = `int main() { EncInt a = 3, b = 5, p; for (int i = 0; i < ${count}; i++) p = a * b; print(p); }`;
  const products = { source, backend: "seal-bfv", options: { modulus, opt: 0, params } };
  const gates = gateChain("tfhe-boolean", 100);
  const each = ({ timings, counts }: Report): number =>
    timings.evaluateMs / (counts.multiplications + counts.bootstraps);

  return inChromium(async (tab) => {
    const contenders = Object.entries({
      "TFHE-rs gate, native": () => measure(gates, nodeHost("native")).then(each),
      "TFHE-rs gate, Chromium": () => tab.playground(gates).then(each),
      "SEAL multiply and relinearise, native": () => measure(products, nodeHost("native")).then(each),
      "SEAL multiply and relinearise, Chromium": () => tab.playground(products).then(each),
      "The same with node-seal 7, Chromium": () => tab.nodeSeal(PRODUCTS),
    }).map(([title, time]) => ({ title, time, times: [] as number[] }));
    for (let round = 0; round < ROUNDS; round++) for (const { time, times } of contenders) times.push(await time());

    printHeader("Operation", "Median", "Range");
    for (const { title, times } of contenders) {
      printRow(title, formatMs(median(times)), `${formatMs(Math.min(...times))} to ${formatMs(Math.max(...times))}`);
    }
    const [nativeGate, browserGate, , ours, theirs] = contenders.map(({ times }) => median(times));
    console.log(
      `A gate in the browser takes ${(browserGate / nativeGate).toFixed(2)}× its native time (target: at most 3.5×).`,
    );
    console.log(`SEAL takes ${(ours / theirs).toFixed(2)}× the time of node-seal (target: at most 1×).`);
    return browserGate <= 3.5 * nativeGate && ours <= theirs;
  });
}
