/** What the two programs of an export do with their files and flags, in each language. */

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Exported } from "../../e2e/exported.ts";
import { cleartext, complaints } from "./export-checks.ts";
import { SCORES } from "./export-programs.ts";

const { inputs } = SCORES;

/** A column of `x`, and beside its first row the one `class`. */
function table(header, row = (x, i) => `${x},${i === 0 ? 9999 : ""}`, end = "\n") {
  return [header, ...inputs.x.map(row), ""].join(end);
}

describe.each([
  ["seal-bfv", SCORES.source],
  ["lattigo-bgv", SCORES.source],
  ["tfhe-shortint", SCORES.source.replaceAll("i < x.size", "i < 2").replace("print(42);", "print(42); print(x[11]);")],
])("the programs of an export to %s", (backend, source) => {
  let project: Exported;
  beforeAll(() => {
    project = new Exported(["--backend", backend], source);
    project.run("keygen");
  });
  afterAll(() => project.remove());

  function encrypting(text, name = "other.json") {
    writeFileSync(join(project.folder, name), text);
    return project.attempt("encrypt", { "inputs.json": name });
  }

  function expectRight() {
    expect(project.run("evaluator")).toMatch(/^Region to line 8: [\d.]+ ms\nEvaluated in [\d.]+ ms\n$/);
    expect(project.decrypted()).toEqual(cleartext(source, inputs).map((values) => values.map(String)));
  }

  test("take JSON as people save it, time its region, and keep the secret key private", () => {
    const weights = '"weights": [3, -1, 4, 1, -5, 9, 2, 6, -5, 3, 5, 8.0]';
    expect(statSync(join(project.folder, "secret.key")).mode & 0o777).toBe(0o600);
    const saved = `\uFEFF{\r\n\t"X" : [ ${inputs.x.join(" ,\r\n")} ],\r\n"Class": "9999.0", ${weights}\r\n}\r\n`;
    expect(encrypting(saved)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^other.json, `weights`: it is plain, .* these values are not used\. .*\n$/),
    });
    expectRight();
    expect(complaints(project)).toBe("");
  });

  test("give the same reply on one thread and on several", () => {
    const reply = readFileSync(join(project.folder, "outputs.enc"));
    project.run("evaluator", {}, ["--threads", backend.startsWith("tfhe") ? "3" : "1"]);
    expect(project.decrypted()).toEqual(cleartext(source, inputs).map((values) => values.map(String)));
    // TFHE-rs times several FFTs when it starts and takes the quickest, so its rounding differs between processes.
    if (!backend.startsWith("tfhe")) expect(readFileSync(join(project.folder, "outputs.enc")).equals(reply)).toBe(true);
    expect(project.attempt("evaluator", {}, ["--threads", "0"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--threads 1..1024"),
    });
  });

  test("take a table as a spreadsheet saves it, with a matrix in numbered columns", () => {
    const row = (i) => `"Ann ""A""; B\r\nC"; ${inputs.x[2 * i + 1]} ;${i === 0 ? '"9999,0"' : ""};"${inputs.x[2 * i]}"`;
    const rows = ["\uFEFFScores;;;", "", "Who;X[10]; CLASS ;x_9", ...[0, 1, 2, 3, 4, 5].map(row), ";;;", "", ""];
    expect(encrypting(rows.join("\r\n").replace("-49", "\u221249"), "other.csv")).toMatchObject({
      status: 0,
      stderr: "",
    });
    expectRight();
  });

  test.each([
    ["commas", table("x,class")],
    ["tabs and short rows", table("x\tclass", (x, i) => (i === 0 ? `${x}\t9999` : x))],
    ["carriage returns alone", table("x,class", undefined, "\r")],
    ["a mark before the header", table("\uFEFFx,class")],
    ["a truth value", table("x,class", (x, i) => `${x},${i === 0 ? "TRUE" : ""}`)],
  ])("take a table with %s", (_, text) => {
    expect(encrypting(text, "other.csv")).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    ['x,class,note\n1,2,"a\nb"\n\n51,,\n', "other.csv, row 4, column A, `x`: 51 is outside its range of -50 to 50."],
    ["class,x\n1,2\n,n/a\n", "other.csv, row 3, column B, `x`: `n/a` is not a number."],
    ["x;class\n1,5;2\n", "other.csv, row 2, column A, `x`: `1.5` is not a whole number."],
    ["x,class\n,2\n3,\n", "other.csv, row 2, column A, `x`: a value is missing."],
    ["x;class\n1;9.000\n", "other.csv, row 2, column B: 9.000 could be a fraction or thousands."],
    ['x,class\n1,"9,000"\n', "other.csv, row 2, column B: 9,000 could be a fraction or thousands."],
    ["x,class\n1,9,000\n", "other.csv, row 2 has more cells than the header."],
    ["x,class,X\n1,2,3\n", "other.csv has `x` twice: in columns A and C."],
    ["x,class\n1,2\n", "other.csv, `x`: it takes 12 values, and the file has 1."],
    [table("x,klass"), "other.csv, `class`: it takes 1 values, and the file has 0."],
    ["1,2\n", "other.csv has no column `x`."],
    ["", "other.csv has no column `x`."],
  ])("refuse the table %j", (text, message) => {
    expect(encrypting(text, "other.csv")).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  });

  test.each([
    [{ class: 10000 }, "`class`: 10000 is outside its range of 0 to 9999."],
    [{ class: 1e30 }, "is outside its range of 0 to 9999."],
    [{ class: 1.5 }, "`class`: `1.5` is not a whole number."],
    [{ class: "many" }, "`many` is not a number."],
    [{ class: undefined }, "`class`: it takes 1 values, and the file has 0."],
    [{ x: [1, 2] }, "`x`: it takes 12 values, and the file has 2."],
    [{ total: 1 }, "the program has no input `total`."],
    [{ clas: 1 }, "the program has no input `clas`."],
    [{ CLASS: 1 }, "twice."],
    ["[1, 2]", "other.json is not a JSON object of numbers"],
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
