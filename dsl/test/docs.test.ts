import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BACKENDS, listBody, listCircuit } from "#dsl";
import { compiled, prints } from "./programs.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const examples = ["README.md", "docs/language.md", "docs/reals.md", "docs/architecture.md"].flatMap((page) =>
  [...read(page).matchAll(/^```c\n(.*?)^```/gms)].map(([, source], index) => [page, index + 1, source]),
);

test.each(examples)("%s, example %i, prints what its comments say", (_page, _index, source) => {
  expect(prints(source)).toBe([...source.matchAll(/\/\/ → (.*)/g)].map(([, values]) => values).join(" | "));
});

test("the program that docs/architecture.md follows has the listings that it shows", () => {
  const [source, ...shown] = [...read("docs/architecture.md").matchAll(/^```(?:c|circuit|plan)\n(.*?)\n```/gms)].map(
    ([, text]) => text,
  );
  const { written, lines, plan, parameters } = compiled(source, {}, "seal-bfv");
  expect([...shown, parameters.plainModulus]).toEqual([listCircuit(written, lines), listBody(plan), 199]);
});

test("the support table has every backend", () => {
  for (const { id } of BACKENDS) expect(read("docs/backends.md")).toContain(`\`${id}\``);
});
