/** What a release wrote must open for ever. A fixture is never regenerated: a new version gets a new one. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeLink, encodeLink, listPlan, reportSchema } from "#dsl";
import { compiled } from "./programs.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();
const report = JSON.parse(fixture("report-1.json"));
const state = { ...JSON.parse(fixture("link-1.json")), results: [report] };

test("a report of format 1 opens whole", () => {
  expect(reportSchema.parse(report)).toEqual(report);
});

test("a link of format 1 opens whole, also with a sentence's full stop after it", () => {
  expect(decodeLink(`#${fixture("link-1.txt")}`)).toEqual(state);
  expect(decodeLink(`#${fixture("link-1.txt")}.`)).toEqual(state);
});

test("a report with several files, chosen columns and an account opens whole, and reads the same again", () => {
  const stored = JSON.parse(fixture("report-1-files.json"));
  expect(reportSchema.parse(stored)).toEqual(stored);
  const { source, options } = stored.request;
  expect(compiled(source, options).read).toEqual(stored.read);
  const link = { ...state, source, options, results: [stored] };
  expect(decodeLink(encodeLink(link))).toEqual(link);
});

test("a link keeps any text, in characters that an address can hold", () => {
  const odd = { ...state, source: "// größe 数 🔒 </script> \u0000 \ud800\r\n" };
  expect(encodeLink(odd)).toMatch(/^v1\.[\w-]+$/);
  expect(decodeLink(encodeLink(odd))).toEqual(odd);
});

test("a link that cannot be opened says why", () => {
  expect(() => decodeLink(fixture("link-1.txt").slice(0, -40))).toThrow(/cut short/);
  expect(() => decodeLink("#v99.abc")).toThrow(/newer playground/);
  expect(decodeLink("#section")).toBeUndefined();
});

test("the limit on a link's size", () => {
  expect(() => encodeLink({ ...state, source: " ".repeat(2 ** 23) })).toThrow(/limit of 8 MiB/);
});

test("a plan of format 1 is listed as it was", () => {
  const options = { modulus: 65537, opt: 0, params: { ringDegree: 8192, modulusChain: [50, 50, 50] } };
  const { plan } = compiled("EncInt a = {1, 2}, b = 3; rotate_left(a, 1); print(a * b + 1);", options, "seal-bfv");
  expect(listPlan(plan)).toBe(fixture("plan-1.txt"));
});
