import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { reportSchema } from "#dsl";
import { packageRoot } from "#engines";

/** The real command, in a folder that lasts as long as the test file. */
export function commandLine() {
  const cwd = mkdtempSync(join(tmpdir(), "fhe-cli-"));
  afterAll(() => rmSync(cwd, { recursive: true }));

  function cli(line, env = {}) {
    const args = [join(packageRoot, "server", "bin.js"), ...line.split(" ")];
    // The runner's own bound on a hang cannot interrupt a synchronous call.
    const done = spawnSync(process.execPath, args, {
      cwd,
      encoding: "utf8",
      env: { ...process.env, ...env },
      timeout: 600_000,
    });
    return {
      ...done,
      reports: () =>
        done.stdout
          .trim()
          .split("\n")
          .map((text) => reportSchema.parse(JSON.parse(text))),
    };
  }

  return { cli, cwd };
}
