import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { compile } from "#dsl";
import { cargoOptions, goOptions, goToolchain, rustToolchain, toolOf } from "#engines";
import { spawnSync } from "../../e2e/children.ts";
import { Exported } from "../../e2e/exported.ts";
import {
  DEEP,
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

function cleartext(source, inputs) {
  const declared = source.replace("EncInt a = {3, 9}", "input EncInt a = {3, 9}");
  return compile({ source: declared, backend: "clear", options: { inputs } }, { runtime: "native" }).compiled.expected;
}

/** What the language's usual linters say of the project. */
function complaints({ folder, report }) {
  const said = (toolchain, { env }, [program, ...args]) => {
    const done = spawnSync(toolOf(toolchain, program), args, { cwd: folder, env: { ...process.env, ...env } });
    return `${done.stdout}${done.stderr}`;
  };
  if (report.backend.startsWith("lattigo"))
    return ["gofmt -d .", "go vet ./..."]
      .map((line) => said(goToolchain, goOptions("native"), line.split(" ")))
      .join("");
  if (report.backend.startsWith("tfhe"))
    return ["cargo fmt --check", "cargo clippy --quiet"]
      .map((line) => said(rustToolchain, cargoOptions(), line.split(" ")))
      .join("");
  return (
    readFileSync(join(folder, "build", "build.log"), "utf8")
      .match(/.*warning:.*/g)
      ?.join("\n") ?? ""
  );
}

function expectRightOn(project, source, inputs) {
  writeFileSync(join(project.folder, "inputs.json"), JSON.stringify(inputs));
  project.run("encrypt");
  // The evaluator does without the secret key and the inputs.
  const secret = readFileSync(join(project.folder, "secret.key"));
  for (const name of ["secret.key", "inputs.json"]) rmSync(join(project.folder, name));
  project.run("evaluator");
  writeFileSync(join(project.folder, "secret.key"), secret);
  const [printed, expected] = [project.decrypted(), cleartext(source, inputs)];
  if (!project.report.backend.endsWith("ckks"))
    return expect(printed).toEqual(expected.map((values) => values.map(String)));
  expect(printed.map((values) => values.map(Number))).toEqual(
    expected.map((values) => values.map((value) => expect.closeTo(value, 3))),
  );
}

test.each([
  ["seal-bfv", "statements", SCORES],
  ["seal-bgv", "a table", LONG_SLOTS],
  ["seal-bfv", "statements", WORDS],
  ["seal-bgv", "statements", TYPES],
  ["seal-ckks", "statements", LAYER],
  ["seal-ckks", "a table", LONG_REALS],
  ["lattigo-bfv", "statements", SCORES],
  ["lattigo-bfv", "statements", TYPES],
  ["lattigo-bgv", "statements", SLOTS],
  ["lattigo-bgv", "a table", LONG_SLOTS],
  ["lattigo-ckks", "statements", LAYER],
  ["lattigo-ckks", "statements", QUOTIENT],
  ["lattigo-ckks", "a table", LONG_REALS],
  ["openfhe-bfv", "statements", SCORES],
  ["openfhe-bgv", "a table", LONG_SLOTS],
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

describe.each([
  ["seal-bfv", SCORES],
  ["lattigo-bgv", SCORES],
  ["tfhe-shortint", { ...SCORES, source: SCORES.source.replace("i < x.size; i++) total", "i < 6; i++) total") }],
])("the programs of an export to %s", (backend, { source, inputs }) => {
  let project: Exported;
  beforeAll(() => {
    project = new Exported(["--backend", backend], source);
    project.run("keygen");
  });
  afterAll(() => project.remove());

  function encrypting(text) {
    writeFileSync(join(project.folder, "other.json"), text);
    return project.attempt("encrypt", { "inputs.json": "other.json" });
  }

  test("take a file as people save it, time its region, and keep the secret key private", () => {
    const weights = '"weights": [3, -1, 4, 1, -5, 9, 2, 6, -5, 3, 5, 8.0]';
    expect(statSync(join(project.folder, "secret.key")).mode & 0o777).toBe(0o600);
    const saved = `\uFEFF{\r\n\t"X" : [ ${inputs.x.join(" ,\r\n")} ],\r\n"Class": "9999.0", ${weights}\r\n}\r\n`;
    expect(encrypting(saved).stderr).toBe("");
    expect(project.run("evaluator")).toMatch(/^Region to line 8: [\d.]+ ms\nEvaluated in [\d.]+ ms\n$/);
    expect(project.decrypted()).toEqual(cleartext(source, inputs).map((values) => values.map(String)));
    expect(complaints(project)).toBe("");
  });

  test.each([
    [{ class: 10000 }, "`class`: 10000 is outside its range of 0 to 9999."],
    [{ class: 1e30 }, "is outside its range of 0 to 9999."],
    [{ class: 1.5 }, "`class`: `1.5` is not a whole number."],
    [{ class: "many" }, "`many` is not a number."],
    [{ class: undefined }, "`class`: it takes 1 values, and the file has 0."],
    [{ x: [1, 2] }, "`x`: it takes 12 values, and the file has 2."],
    [{ weights: [1] }, "`weights`: it is plain, so the export fixed it."],
    [{ total: 1 }, "`total`: it is part of the program"],
    [{ clas: 1 }, "the program has no input `clas`."],
    [{ CLASS: 1 }, "twice."],
    ["x,class\n1,2", "other.json is not a JSON object of numbers"],
    ['{"x": [1, 2', "other.json is not a JSON object of numbers"],
  ])("refuse %j", (change, message) => {
    const { status, stderr } = encrypting(
      typeof change === "string" ? change : JSON.stringify({ ...inputs, ...change }),
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });

  test("refuse a file of another kind, or of other keys", () => {
    project.run("encrypt");
    expect(project.attempt("evaluator", { "evaluation.keys": "secret.key" }).stderr).toBe(
      "secret.key is not this program's evaluation-keys.\n",
    );
    project.run("keygen");
    expect(project.attempt("evaluator").stderr).toBe("inputs.enc was made with other keys.\n");
  });
});
