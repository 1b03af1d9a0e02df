/** `npm test`: sets everything up, then runs every check, whether or not an earlier one failed. */

import { spawnSync } from "node:child_process";
import { Command } from "commander";
import { formatMs } from "#dsl";
import { ensure, packageRoot } from "#engines";
import { type Check, lintChecks } from "./lint.ts";

/** This is only a bound on a hang, which leaves time to build every engine on a slow machine. */
const CHECK_MS = 2 * 3_600_000;

async function passes({
  title,
  command: [program, ...args],
  needs,
  env,
  cwd = packageRoot,
  mustBeSilent,
}: Check): Promise<boolean> {
  console.log(`\n== ${title}`);
  if (needs) await ensure(needs, () => {});
  const start = performance.now();
  const { status, stdout, error } = spawnSync(program, args, {
    cwd,
    timeout: CHECK_MS,
    env: { ...process.env, ...env },
    stdio: ["ignore", mustBeSilent ? "pipe" : "inherit", "inherit"],
  });
  if (error || stdout?.length) console.log(`${error ?? stdout}`);
  const passed = status === 0 && !stdout?.length;
  console.log(`== ${title}: ${passed ? "ok" : "FAILED"}, in ${formatMs(performance.now() - start)}`);
  return passed;
}

/** These need no engine, no toolchain and no browser. Vitest takes every test file whose path has one of them. */
const QUICK_TESTS = [
  ...["dsl/test/", "wasm/export/test/", "wasm/test/", "workloads/test/", "web/test/"],
  ...["architecture", "fuzz"].map((name) => `server/test/${name}.test.ts`),
];

const { quick } = new Command("npm test --")
  .option("--quick", "only what needs no engine and no browser")
  .parse(process.argv.slice(3), { from: "user" })
  .opts();
const checks: Check[] = quick
  ? [
      ...lintChecks().filter(({ needs }) => !needs),
      { title: "Quick tests", command: ["npx", "vitest", "run", ...QUICK_TESTS] },
    ]
  : [
      { title: "Engines", command: [process.execPath, "server/bin.js", "setup"] },
      ...lintChecks(),
      { title: "Unit, property and engine tests", command: ["npx", "vitest", "run"] },
      { title: "Browser tests", command: ["npx", "playwright", "test"] },
    ];
const failed: string[] = [];
for (const check of checks) if (!(await passes(check))) failed.push(check.title);
console.log(failed.length === 0 ? "\nEvery check succeeded." : `\nThese checks did not succeed: ${failed.join("; ")}.`);
process.exitCode = failed.length === 0 ? 0 : 1;
