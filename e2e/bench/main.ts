/** `npm run bench`. docs/performance.md has each benchmark's method and its latest figures. */

import { Argument, Command } from "commander";
import { ENCRYPTED_BACKENDS } from "#dsl";
import { STUDIES } from "#studies";
import { setupCommand } from "../../server/cli/engines.ts";
import { nodeHost } from "../../server/engines/host.ts";
import { bootstrapsAgainstT2, packingAgainstPlain } from "./against-t2.ts";
import { automaticChoice } from "./auto.ts";
import { bootstrapNoise } from "./bootstrap-noise.ts";
import { choices } from "./choices.ts";
import { compiling } from "./compiling.ts";
import { declarations } from "./declarations.ts";
import { estimates } from "./estimates.ts";
import { exportedSpeed } from "./exported.ts";
import { fuzzTexts, fuzzWire } from "./fuzzing.ts";
import { gateFailures } from "./gate-failures.ts";
import { onGpu } from "./gpu.ts";
import { againstLibraries } from "./libraries.ts";
import { checking, load } from "./load.ts";
import { pageSpeed } from "./page.ts";
import { parameterSets } from "./parameter-sets.ts";
import { parameters } from "./parameters.ts";
import { againstConcrete } from "./peers/concrete.ts";
import { operationsAgainstFheUint } from "./peers/operations.ts";
import { workloadsAgainstFheUint } from "./peers/workloads.ts";
import { privateRuns } from "./private-runs.ts";
import { rates } from "./rates.ts";
import { reals } from "./reals.ts";
import { againstRevision } from "./revision.ts";
import { rooms } from "./rooms.ts";
import { scoring } from "./scoring.ts";
import type { Selection } from "./selection.ts";
import { serverSizes } from "./server-sizes.ts";
import { smallInBrowser, smallSizes } from "./small-sizes.ts";
import { speed } from "./speed.ts";
import { stalledReaders } from "./stalled-readers.ts";
import { start } from "./start.ts";
import { browserStudies, serverStudies } from "./studies.ts";
import { tableExamples } from "./tables.ts";
import { threads } from "./threads.ts";
import { wordOperations } from "./words.ts";
import { writeUp } from "./write-up.ts";

type Flags = Pick<Selection, "programs" | "revision" | "seconds" | "seed" | "only"> & {
  backend?: string[];
  study?: string[];
  resume?: boolean;
};

/** Each returns whether it met its targets. */
const BENCHMARKS: Record<string, (selection: Selection) => Promise<boolean>> = {
  bootstraps: bootstrapsAgainstT2,
  words: wordOperations,
  packing: packingAgainstPlain,
  revision: againstRevision,
  threads,
  compiling,
  speed,
  libraries: againstLibraries,
  operations: operationsAgainstFheUint,
  fheuint: workloadsAgainstFheUint,
  concrete: againstConcrete,
  sets: parameterSets,
  gpu: onGpu,
  noise: bootstrapNoise,
  failures: gateFailures,
  parameters,
  reals,
  estimates,
  auto: automaticChoice,
  choices,
  start,
  rates,
  small: smallSizes,
  browser: smallInBrowser,
  server: serverSizes,
  scoring,
  load,
  rooms,
  stalled: stalledReaders,
  checking,
  declarations,
  fuzz: fuzzTexts,
  "fuzz-wire": fuzzWire,
  page: pageSpeed,
  tables: tableExamples,
  export: exportedSpeed,
  private: privateRuns,
  studies: serverStudies,
  "browser-studies": browserStudies,
  "write-up": writeUp,
};

await new Command("npm run bench --")
  .addArgument(
    new Argument("[benchmark...]")
      .choices(Object.keys(BENCHMARKS))
      .default(["bootstraps", "packing", "threads", "compiling", "speed"]),
  )
  .option(
    "--backend <ids...>",
    "only these, for parameters, estimates, choices, rates, libraries, failures, revision, small, export, private and fuzz-wire",
  )
  .option("--study <ids...>", "only these, for studies, browser-studies and write-up")
  .option("--only <tasks...>", "only these, such as add:8 or sort, for operations, fheuint, concrete and gpu")
  .option("--resume", "carry on with the workloads or the studies where it stopped")
  .option("--programs <n>", "how many on each backend, for parameters and estimates, or in all, for reals", Number)
  .option("--revision <commit>", "what today's plans are compared with, if not the first release")
  .option("--seconds <n>", "how long each parser is fuzzed", Number)
  .option("--seed <n>", "the first seed, for fuzzing", Number)
  .action(async (names: string[], { backend, study, resume = false, ...others }: Flags) => {
    await setupCommand();
    const { cpu, os } = nodeHost("native").machine;
    console.log(`\n${cpu}; ${os}; Node ${process.versions.node}`);
    const backends = ENCRYPTED_BACKENDS.filter(({ id }) => backend?.includes(id) ?? true);
    const studies = STUDIES.filter(({ id }) => study?.includes(id) ?? true);
    for (const name of names) {
      console.log(`\n${name}`);
      if (!(await BENCHMARKS[name]({ ...others, backends, studies, resumes: resume }))) process.exitCode = 1;
    }
  })
  .parseAsync(process.argv.slice(3), { from: "user" });
