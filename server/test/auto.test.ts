/** `auto`, wherever a backend can be named. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../library/index.ts";
import { commandLine } from "./command-line.ts";
import { serve } from "./serving.ts";

const { cli, cwd } = commandLine();
const source = "input EncDouble x in [1, 4] = 2.5; int main() { print(x * x); }";
const CHOSEN = {
  status: "ok",
  backend: expect.stringMatching(/-ckks$/),
  outputs: [{ values: [expect.closeTo(6.25, 4)] }],
  diagnostics: [{ severity: "note", message: expect.stringMatching(/^Automatic choice: \w+ CKKS has the least/) }],
};

test("on the command line", () => {
  writeFileSync(join(cwd, "p.t2"), source);
  for (const flags of ["", " --private"])
    expect(cli(`run p.t2 --backend auto --json${flags}`).reports()).toMatchObject([CHOSEN]);
  expect(cli("run p.t2 --backend auto --runtime wasm --json").reports()[0].backend).toMatch(
    process.env.OPENFHE_WASM_PREFIX ? /ckks/ : /^(seal|lattigo)-ckks$/,
  );
  expect(cli("run hamming --backend auto --json").reports()).toMatchObject([
    { status: "ok", workload: { id: "hamming", agrees: true } },
  ]);
});

test("in the library and on a server", async () => {
  expect(await run({ source, backend: "auto" })).toMatchObject(CHOSEN);
  const { api } = await serve();
  const request = { source, backend: "auto", reuse: true };
  expect([await api.run(request), await api.run(request)]).toMatchObject([CHOSEN, CHOSEN]);
  expect(await api.run({ source: "int main() { print(y); }", backend: "auto" })).toMatchObject({
    status: "invalid",
    backend: "auto",
  });
});
