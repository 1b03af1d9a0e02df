import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { optionsSchema } from "#dsl";
import { formOfOptions, optionsOfForm } from "../state/form.ts";
import { differenceOf } from "../state/programs.ts";
import { inPageWords } from "../state/wording.ts";
import { preferencesSchema } from "../storage/preferences-format.ts";

test("preferences of format 1 open whole", () => {
  const stored = JSON.parse(readFileSync(new URL("fixtures/preferences-1.json", import.meta.url), "utf8"));
  expect(preferencesSchema.parse(stored)).toEqual(stored);
});

test("a draft with several files and chosen columns gives the options that it was saved with", () => {
  const { program } = JSON.parse(readFileSync(new URL("fixtures/draft-1-files.json", import.meta.url), "utf8"));
  expect(optionsOfForm(program.form)).toEqual({
    inputs: [
      { name: "a.csv", text: "Wage\n5" },
      { name: "b.json", text: '{"n": 2}' },
    ],
    columns: { pay: "Wage" },
  });
});

test("the form holds every option", () => {
  const params = { ringDegree: 8192, modulusChain: [50, 40, 50], scale: 40, depth: 0, security: "none", precision: 9 };
  const options = {
    modulus: "18446744073709551557",
    opt: 0,
    threads: 2,
    repeat: 3,
    probe: true,
    params,
    defines: { N: 4, k: -0.5 },
    inputs: [
      { name: "a.csv", text: "x, y\n1, 2" },
      { name: "b.json", text: "{}" },
    ],
    columns: { pay: "Pay, a=b; net" },
  };
  expect(optionsSchema.parse(optionsOfForm(formOfOptions(options)))).toEqual(options);
});

test("the form is read as people type it", () => {
  const form = { wordSize: " 8 ", modulus: "  ", modulusChain: "[50 + 40 50,]", defines: "N = 4; M=2" };
  expect(optionsOfForm(form)).toEqual({ wordSize: 8, params: { modulusChain: [50, 40, 50] }, defines: { N: 4, M: 2 } });
});

test.each([
  [{ backend: "lattigo-bgv", runtime: "native" }, undefined],
  [
    { form: { inputs: "x\n1", inputsName: "renamed.csv", opt: "2", repeat: " 1", security: "128", depth: "" } },
    undefined,
  ],
  [{ form: { inputs: "x\n2" } }, "inputs"],
  [{ form: { inputs: "x\n1", columns: '{"y":"x"}' } }, "inputs"],
  [{ form: { inputs: "x\n1", opt: "1" } }, "parameters"],
  [{ source: "other" }, "program"],
])("a change of %j is one of the %s", (change, difference) => {
  const program = { source: "", backend: "seal-bfv", runtime: "wasm", form: { inputs: "x\n1" } };
  expect(differenceOf(program, { ...program, ...change })).toBe(difference);
});

test("a message names backends and parameters as the page does, and leaves the user's own words", () => {
  expect(
    inPageWords('Try seal-ckks, tfhe-shortint. Pin ringDegree, not `ringDegree` or "seal-bfv" in seal-bfv.csv.'),
  ).toBe('Try SEAL CKKS, TFHE-rs shortint. Pin Ring degree, not `ringDegree` or "seal-bfv" in seal-bfv.csv.');
});

test("a message's flag becomes the field that does the same", () => {
  expect(inPageWords("Ask for no more, with `--param precision=18`.")).toBe(
    "Ask for no more, with “Precision in bits” at 18.",
  );
});
