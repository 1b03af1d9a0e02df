import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { reportSchema } from "#dsl";
import { packageRoot } from "#engines";
import { spawnSync } from "../../e2e/children.ts";

/** The real command, in a folder that lasts as long as the test file. */
export function commandLine() {
  const cwd = mkdtempSync(join(tmpdir(), "fhe-cli-"));
  afterAll(() => rmSync(cwd, { recursive: true }));

  function cli(line, env = {}) {
    const args = [join(packageRoot, "server", "bin.js"), ...line.split(" ")];
    const done = spawnSync(process.execPath, args, {
      cwd,
      env: { ...process.env, ...env },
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
