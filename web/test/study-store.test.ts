import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readResults } from "../state/study-store.ts";

test("a study that a browser stored in the first format opens whole", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
  const exported = JSON.parse(read("../../workloads/test/fixtures/study-results-1.json"));
  expect(exported).toMatchObject(readResults(read("fixtures/study-1.txt")));
  expect(readResults(read("fixtures/study-1.txt")).samples).toEqual(exported.samples);
});
