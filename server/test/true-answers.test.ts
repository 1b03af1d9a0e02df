/** People's own numbers under real encryption, held to the mathematics and never to the compiler's cleartext run. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isVerified, shownValues } from "#dsl";
import { packageRoot } from "#engines";
import { run } from "#runtime";
import { roundedLike, SAVED_TABLE, STATISTICS } from "../../e2e/spreadsheet.ts";
import { nodeHost } from "../engines/host.ts";
import { commandLine } from "./command-line.ts";

const { cli, cwd } = commandLine();
const shownIn = (stdout) => [...stdout.matchAll(/^ {2}line \d+: +(\S+)/gm)].map(([, text]) => text);

describe.each(["seal-ckks", "openfhe-ckks", "lattigo-ckks"])("on %s", (backend) => {
  test.each([
    ["a quotient of large numbers", "EncDouble a = 3.1e7, b = 8.7e8; print(a / b);", 3.1e7 / 8.7e8, 12],
    [
      "a quotient in ranges",
      "input EncDouble a in [30, 250] = 71, b in [1, 2.3] = 1.7; print(a / (b * b));",
      71 / 2.89,
      12,
    ],
    ["a negative divisor", "EncDouble a = -3e-7; print(2 / a);", 2 / -3e-7, 12],
    ["a root of a small number", "EncDouble a = 2e-9; print(sqrt(a));", Math.sqrt(2e-9), 12],
    ["a small exponential", "input EncDouble a in [-12, 3] = -2; print(exp(a));", Math.exp(-2), 12],
    ["a wide sigmoid", "input EncDouble a in [-60, 60] = 0.7; print(sigmoid(a));", 1 / (1 + Math.exp(-0.7)), 12],
    [
      "a likelihood",
      "EncDouble p = 0.013, q = 0.0071; print(p * p * p * q * q * q * q);",
      0.013 ** 3 * 0.0071 ** 4,
      20,
    ],
    ["a large product", "EncDouble a = 6.1e8, b = 1234567.8; print(a * b * b);", 6.1e8 * 1234567.8 ** 2, 20],
  ])("%s has its precision, and only right digits are shown", async (title, body, truth, bits) => {
    const report = await run({ source: `int main() { ${body} }`, backend }, nodeHost("native"));
    expect([isVerified(report), report.diagnostics]).toEqual([true, []]);
    const [output] = report.outputs;
    expect(Math.abs(output.values[0] / truth - 1)).toBeLessThan(2 ** -bits);
    // A bounded function's bits count against 1.
    const magnitude = title.includes("sigmoid") ? 1 : Math.abs(truth);
    expect(output.correctBits).toBeCloseTo(-Math.log2(Math.abs(output.values[0] - truth) / magnitude), 0);
    const [shown] = shownValues(output);
    expect(Number(shown)).toBe(Number(roundedLike(shown, truth)));
  });
});

test("a run that cannot be promised its precision is never called verified", () => {
  writeFileSync(join(cwd, "gap.t2"), "int main() {\nEncDouble a = 1000000.001, b = 1000000;\nprint((a - b) * a);\n}");
  const { stdout, stderr } = cli("run gap.t2 --backend lattigo-ckks");
  expect(stderr).toMatch(/gap.t2:3:\d+: warning: .* can promise only \d+ correct bits/);
  expect(stdout).toMatch(/\): imprecise\n/);
  const [shown] = shownIn(stdout);
  expect(Number(shown)).toBe(Number(roundedLike(shown, (1000000.001 - 1000000) * 1000000.001)));
});

test("a table as a spreadsheet saves it gives two columns' statistics, right to the digits shown", () => {
  writeFileSync(join(cwd, "biopsies.csv"), SAVED_TABLE);
  const program = join(packageRoot, "workloads", "examples", "statistics.t2");
  const { stdout } = cli(
    `run ${program} --backend seal-ckks --inputs biopsies.csv --column x=Radius --column y=Texture`,
  );
  expect(stdout).toContain("verified against the cleartext run");
  expect(stdout).toContain('x: 114 values from "Radius (µm)"');
  const shown = shownIn(stdout);
  expect(shown).toEqual(STATISTICS.map((truth, print) => roundedLike(shown[print], truth)));
  expect(shown).toEqual(STATISTICS.map(() => expect.stringMatching(/\.\d\d/)));
});
