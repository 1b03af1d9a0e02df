/** Fits the cost model, and rewrites dsl/cost/rates.json. The machine that runs this becomes the reference machine. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type CompileRequest,
  compile,
  type EncryptedBackend,
  ESTIMATED,
  familyOf,
  type Plan,
  type Runtime,
  type Work,
  workOf,
} from "#dsl";
import { packageRoot } from "#engines";
import { nodeHost } from "../../server/engines/host.ts";
import { fitRates } from "./least-squares.ts";
import { measure, runtimesOf, type Selection } from "./selection.ts";
import { bootstrappedProgram, sizedPrograms } from "./sized-programs.ts";

const FILE = join(packageRoot, "dsl", "cost", "rates.json");
const PROGRAMS = 30;
/** Far from the seeds that the estimates are tested on. */
const FIRST_SEED = 1_000_000;

function trainingSet(backend: EncryptedBackend, runtime: Runtime): CompileRequest[] {
  const bootstraps = runtime === "native" && backend.family === "levelled" && backend.bootstrapping;
  const deep = bootstraps ? [1, 1024].map((slots) => bootstrappedProgram(backend, slots)) : [];
  return [...sizedPrograms(backend, backend.family === "levelled" ? PROGRAMS : 20, FIRST_SEED), ...deep];
}

async function ratesOf(backend: EncryptedBackend, runtime: Runtime): Promise<Work> {
  const samples = [];
  for (const request of trainingSet(backend, runtime)) {
    const { timings, sizes } = await measure(request, { ...nodeHost(runtime), cores: 1 });
    samples.push({
      work: workOf(compile(request, { runtime }).compiled?.plan as Plan, familyOf(backend)),
      measured: { ...timings, ...sizes },
    });
  }
  const rates = {} as Work;
  for (const name of ESTIMATED) {
    rates[name] = fitRates(
      samples.map(({ work, measured }) => ({ amounts: work[name], measured: measured[name] })),
      10,
    );
  }
  return rates;
}

export async function rates({ backends }: Selection): Promise<boolean> {
  for (const backend of backends) {
    for (const runtime of runtimesOf(backend)) {
      const fitted = await ratesOf(backend, runtime);
      const all = JSON.parse(readFileSync(FILE, "utf8"));
      all[backend.id] = { ...all[backend.id], [runtime]: fitted };
      writeFileSync(FILE, JSON.stringify(all));
      console.log(`Fitted ${backend.id}, ${runtime}.`);
    }
  }
  console.log("Now run `npm run format`.");
  return true;
}
