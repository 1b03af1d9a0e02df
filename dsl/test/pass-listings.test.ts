/** Each pass has a tiny program in passes/, and beside it what the pass is given and what it leaves. `vitest -u` rewrites those. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile, ENCRYPTED_BACKENDS, familyOf, listBody, listCircuit, passResults } from "#dsl";
import { CIRCUIT_PASS_NAMES } from "../passes/optimise/optimise.ts";

const ofFamilies = ENCRYPTED_BACKENDS.flatMap((backend) => familyOf(backend).passNames);

test.each([...new Set(["approximate", ...CIRCUIT_PASS_NAMES, "pack", ...ofFamilies])])("%s", async (name) => {
  const source = readFileSync(new URL(`passes/${name}.t2`, import.meta.url), "utf8");
  const [, backend, how] = /^\/\/ On ([\w-]+)(?:, ([\w ]+))?\./.exec(source);
  const options = { "as written": { opt: 0 }, "with two workers": { params: { parallelism: 2 } } }[how];
  const { compiled } = compile(
    { source, backend, options },
    { runtime: "native", inspects: true, isPrivate: how === "privately" },
  );
  const results = passResults(compiled);
  const index = results.findLastIndex(({ pass }) => pass === name);
  const [before, after] = [results[index - 1], results[index]].map(({ circuit, body }) =>
    circuit ? listCircuit(circuit, compiled.lines) : listBody(body),
  );
  expect(after).not.toBe(before);
  await expect(`Before:\n${before}\n\nAfter:\n${after}\n`).toMatchFileSnapshot(`passes/${name}.txt`);
});
