import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { optionsSchema } from "#dsl";
import { decodeDraft, decodeShelf, encodeDraft, encodeShelf } from "../state/draft.ts";
import { formOfOptions, optionsOfForm } from "../state/form.ts";
import { preferencesSchema } from "../state/preferences-format.ts";
import { sessionSchema } from "../state/session-format.ts";

test.each([
  ["draft", (text) => encodeDraft(decodeDraft(text))],
  ["shelf", (text) => encodeShelf(decodeShelf(text))],
  ["preferences", (text) => JSON.stringify(preferencesSchema.parse(JSON.parse(text)))],
  ["session", (text) => JSON.stringify(sessionSchema.parse(JSON.parse(text)))],
])("a %s of format 1 opens whole", (name, reopened) => {
  const stored = readFileSync(new URL(`fixtures/${name}-1.json`, import.meta.url), "utf8");
  expect(JSON.parse(reopened(stored))).toEqual(JSON.parse(stored));
});

test("a draft with several files and chosen columns gives the options that it was saved with", () => {
  const { program } = decodeDraft(readFileSync(new URL("fixtures/draft-1-files.json", import.meta.url), "utf8"));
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
