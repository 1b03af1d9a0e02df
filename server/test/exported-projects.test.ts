import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Exported } from "../../e2e/exported.ts";
import { cleartext, complaints } from "./export-checks.ts";
import {
  DEEP,
  LARGE,
  LARGE_ALIKE,
  LAYER,
  LONG_REALS,
  LONG_SLOTS,
  LONG_TYPES,
  QUOTIENT,
  REALS,
  SCORES,
  SLOTS,
  TYPES,
  WORDS,
} from "./export-programs.ts";

function expectRightOn(project, source, inputs) {
  writeFileSync(join(project.folder, "inputs.json"), JSON.stringify(inputs));
  project.run("encrypt");
  // The evaluator does without the secret key and the inputs.
  const secret = readFileSync(join(project.folder, "secret.key"));
  for (const name of ["secret.key", "inputs.json"]) rmSync(join(project.folder, name));
  project.run("evaluator", {}, ["--threads", "4"]);
  writeFileSync(join(project.folder, "secret.key"), secret);
  const [printed, expected] = [project.decrypted(), cleartext(source, inputs)];
  if (!project.report.backend.endsWith("ckks"))
    return expect(printed).toEqual(expected.map((values) => values.map(String)));
  expect(printed.map((values) => values.map(Number))).toEqual(
    expected.map((values) => values.map((value) => expect.closeTo(value, 3))),
  );
}

test.each([
  ["seal-bgv", "a table", LONG_SLOTS],
  ["seal-bgv", "statements", WORDS],
  ["seal-bgv", "a table", LARGE],
  ["seal-ckks", "statements", LAYER],
  ["seal-ckks", "a table", LONG_REALS],
  ["lattigo-bfv", "statements", SCORES],
  ["lattigo-bfv", "statements", TYPES],
  ["lattigo-bgv", "statements", SLOTS],
  ["lattigo-bgv", "a table", LONG_SLOTS],
  ["lattigo-bgv", "a table", LARGE],
  ["lattigo-ckks", "statements", LAYER],
  ["lattigo-ckks", "statements", QUOTIENT],
  ["lattigo-ckks", "a table", LONG_REALS],
  ["openfhe-bfv", "statements", SCORES],
  ["openfhe-bgv", "a table", LONG_SLOTS],
  ["openfhe-bfv", "statements", LARGE_ALIKE],
  ["openfhe-ckks", "statements", REALS],
  ["openfhe-cggi", "statements", TYPES],
  ["tfhe-boolean", "a table", LONG_TYPES],
  ["tfhe-shortint", "statements", TYPES],
])("an export to %s as %s builds cleanly, and is right on other inputs (%#)", (backend, form, { source, inputs }) => {
  const project = new Exported(["--backend", backend], source);
  onTestFinished(() => project.remove());
  expect(existsSync(join(project.folder, "evaluator", "steps.txt"))).toBe(form === "a table");
  project.run("keygen");
  expectRightOn(project, source, inputs);
  expect(complaints(project)).toBe("");
});

test.each(["openfhe-bfv", "lattigo-bfv"])("an export to %s drops primes, and has several special ones", (backend) => {
  const project = new Exported(["--backend", backend, "--param", "keySwitchDigits=2"], DEEP.source);
  onTestFinished(() => project.remove());
  expect(Math.min(project.report.counts.rescales, project.report.parameters.specialPrimes)).toBeGreaterThan(1);
  project.run("keygen");
  expectRightOn(project, DEEP.source, DEEP.inputs);
  expect(complaints(project)).toBe("");
});
