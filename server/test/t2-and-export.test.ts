import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { commandLine } from "./command-line.ts";

const { cli, cwd } = commandLine();

const t2 = (type, body) => `int main(void) {\n  ${type} a, b;\n  a = 3; b = 5;\n${body}\n  return 0;\n}\n`;
const files = {
  "suite/2-minus.t2": t2("EncInt", "  tstart();\n  a = a - b;\n  tstop();\n  print(a);"),
  "suite/10-loop.T2": t2(
    "EncInt",
    "  for (int i = 0; i < 2; i++) {\n    tstart();\n    a = a * b;\n    tstop();\n  }\n  print(a);",
  ),
  "suite/more/real.t2": t2("EncDouble", "  print(a * b);"),
  "suite/._2-minus.t2": "\0",
  "suite/notes.txt": "",
  "own.t2": `#pragma modulus 257\n${t2("EncInt", "  print(a - b);")}`,
};
for (const folder of ["suite/more", "empty"]) mkdirSync(join(cwd, folder), { recursive: true });
for (const [path, text] of Object.entries(files)) writeFileSync(join(cwd, path), text);

describe("T2's flags", () => {
  test.each([
    ["suite/2-minus.t2 --seal", "seal-bfv", 786431],
    ["suite/2-minus.t2 -PALISADE", "openfhe-bfv", 65535],
    ["--Lattigo suite/2-minus.t2", "lattigo-bfv", 65929215],
    ["suite/2-minus.t2 -tfhe", "tfhe-boolean", 254],
    ["suite/2-minus.t2 --TFHE -W 4", "tfhe-boolean", 14],
    ["suite/2-minus.t2 --w=3", "seal-bfv", 6],
    ["suite/2-minus.t2 --seal --modulus 17", "seal-bfv", 15],
    ["own.t2 --seal", "seal-bfv", 255],
    ["suite/more/real.t2 --lattigo", "lattigo-ckks", expect.closeTo(15, 3)],
  ])("%s", (line, backend, value) => {
    expect(cli(`run ${line} --json`).reports()).toMatchObject([
      { status: "ok", backend, outputs: [{ values: [value] }] },
    ]);
  });

  test("--printbin prints bits, and --debug the passes", () => {
    const { stdout, stderr } = cli("run suite/2-minus.t2 -tfhe -w 5 -PrintBin -debug");
    expect(stdout).toMatch(/line 7: +11110\n/);
    expect(stderr).toMatch(/^unroll +nodes 4$/m);
  });

  test.each([
    ["run --HElib", "--backend openfhe-bgv"],
    ["run --seal -config seal.config", "--param ringDegree=N"],
    ["export --out none --tfhe --bootstrap", "--tfhe bootstraps every gate"],
  ])("%s says what to use instead", (line, advice) => {
    const { status, stderr } = cli(`${line} own.t2`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(advice)]);
  });
});

describe("several programs", () => {
  test("a folder's regions are tabulated by program and backend, and a refusal keeps its row", () => {
    const { status, stdout } = cli("run suite --seal --tfhe");
    const table = stdout.slice(stdout.indexOf("\nProgram")).trim().split("\n").slice(0, 4);
    const time = expect.stringMatching(/^[\d.]+ [mµ]?s$/);
    expect(table.map((line) => line.split(/ {2,}/))).toEqual([
      ["Program", "Region", "SEAL BFV", "TFHE-rs Boolean", "SEAL CKKS"],
      ["suite/2-minus.t2", "lines 4–6", time, time, "–"],
      ["suite/10-loop.T2", "lines 5–7, 2 times", time, time, "–"],
      ["suite/more/real.t2", "evaluation", "–", "unsupported", time],
    ]);
    expect(status).toBe(2);
  });

  test("each format names the programs", () => {
    const line = "run own.t2 suite/10-loop.T2 missing.t2 --seal";
    expect(cli(`${line} --json`).reports()).toMatchObject([
      { program: "own.t2", status: "ok" },
      { program: "suite/10-loop.T2", regions: [{ line: 5 }, { line: 5 }] },
      { program: "missing.t2", status: "invalid" },
    ]);
    const rows = Papa.parse(cli(`${line} --csv`).stdout.trim(), { header: true }).data;
    expect([rows[1].program, JSON.parse(rows[1].regionsMs).length]).toEqual(["suite/10-loop.T2", 2]);
    expect(cli(`${line} --markdown`).stdout).toContain("| missing.t2 | – | invalid |");
  });

  test("a folder with no program says so", () => {
    expect(cli("run empty")).toMatchObject({ status: 2, stderr: expect.stringContaining("with no .t2 file in it") });
  });
});

describe("export", () => {
  const read = (path) => readFileSync(join(cwd, path), "utf8");

  test("takes T2's flags, and gives each of several libraries a folder", () => {
    expect(cli("export suite/2-minus.t2 -SEAL -tfhe -printbin --out both").status).toBe(0);
    expect(read("both/seal-bfv/shared/parameters.h")).toContain("kPlainModuli = {786433};");
    expect(read("both/tfhe-boolean/client/layout.txt")).toContain("binary 0 0:0 1:0 2:0 3:0 4:0 5:0 6:0 7:0\n");
  });

  test("replaces what it wrote before, and nothing that was changed since", () => {
    expect(cli("export own.t2 --backend seal-bgv --out again").status).toBe(0);
    expect(cli("export own.t2 --backend lattigo-bgv --out again").status).toBe(0);
    expect(existsSync(join(cwd, "again/CMakeLists.txt"))).toBe(false);
    writeFileSync(join(cwd, "again/evaluator/circuit.go"), "mine");
    const refused = cli("export own.t2 --backend lattigo-bfv --out again");
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("write over evaluator/circuit.go")]);
    expect([read("again/evaluator/circuit.go"), read("again/README.md")]).toEqual([
      "mine",
      expect.stringContaining("BGV"),
    ]);
    expect(cli("export own.t2 --backend lattigo-bfv --out again --force").status).toBe(0);
    expect(read("again/evaluator/circuit.go")).toContain("func evaluate");
  });

  test("knows its files by a record of format 1", () => {
    mkdirSync(join(cwd, "old"));
    writeFileSync(join(cwd, "old/README.md"), "");
    writeFileSync(join(cwd, "old/.export.json"), readFileSync(new URL("fixtures/export-1.json", import.meta.url)));
    expect(cli("export own.t2 --out old").status).toBe(0);
  });

  test("writes nothing for a program that cannot run there", () => {
    expect(cli("export own.t2 --backend clear --backend tfhe-boolean --out none").status).toBe(2);
    expect(existsSync(join(cwd, "none"))).toBe(false);
  });
});
