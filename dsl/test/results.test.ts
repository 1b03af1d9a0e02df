import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { EXPORT_FORMATS, linkOfReports, readReports, readStoredLink, reportDigest, resultsOf, shownValues } from "#dsl";
import { compiled } from "./programs.ts";

const report = JSON.parse(readFileSync(new URL("fixtures/report-1.json", import.meta.url), "utf8"));
const claiming = (text) => ({ ...report, backend: text, environment: { ...report.environment, cpu: text } });

test.each([
  ["one on each line", `${JSON.stringify(report)}\n${JSON.stringify(report)}\n`],
  ["CRLF and blank lines", `\r\n${JSON.stringify(report)}\r\n\r\n${JSON.stringify(report)}`],
  ["an array, indented", JSON.stringify([report, report], null, 2)],
  ["an array, a line each", `[\n${JSON.stringify(report)},\n${JSON.stringify(report)}\n]`],
  ["through jq", `${JSON.stringify(report, null, 2)}\n${JSON.stringify({ state: "finished", report }, null, 2)}`],
])("reports are read as %s", (_, text) => {
  expect(readReports(text)).toEqual([report, report]);
});

test("what is no report says why", () => {
  expect(() => readReports(" \n")).toThrow(/holds no report/);
  expect(() => readReports("backend,status\nseal-bfv,ok")).toThrow(/not JSON/);
  expect(() => readReports(JSON.stringify({ ...report, timings: null }))).toThrow(/not a report. timings/);
  expect(() => readReports(JSON.stringify({ ...report, format: 2 }))).toThrow(/newer playground/);
  expect(() => readStoredLink({ format: 2 })).toThrow(/newer playground/);
  expect(() => linkOfReports([report])).toThrow(/does not hold its program/);
});

test("a link holds its program once, and a result of another program with that program", () => {
  const reports = ["a", "a", "b"].map((source) => ({ ...report, request: { source, options: { opt: 1 } } }));
  const link = linkOfReports(reports);
  expect(link.results.map(({ request }) => request?.source)).toEqual([undefined, undefined, "b"]);
  expect(resultsOf(link)).toEqual(reports);
});

test.each(["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "=1\n2"])("%j stays text in a spreadsheet", (text) => {
  const [row] = Papa.parse(EXPORT_FORMATS.csv.write([claiming(text)]), { header: true }).data;
  expect([row.backend, row.cpu]).toEqual([`'${text}`, `'${text}`]);
});

test("a report's text stays text in Markdown and LaTeX", () => {
  const reports = [claiming("[a](b)|<i>\n\\input{x} & 5% $_^~#")];
  expect(EXPORT_FORMATS.markdown.write(reports).split("\n")[2]).toContain(
    String.raw`| \[a\](b)\|\<i\> \\input{x} \& 5% \$\_^\~\#, native | verified |`,
  );
  expect(EXPORT_FORMATS.latex.write(reports).split("\n")[4]).toContain(
    String.raw`{[}a](b)\textbar{}\textless{}i\textgreater{} \textbackslash{}input\{x\} \& 5\% \$\_\textasciicircum{}\textasciitilde{}\#, native & verified`,
  );
});

test("a table labels an insecure result, and names what measured each row", () => {
  const insecure = { ...report, parameters: { ...report.parameters, insecure: true } };
  const lines = EXPORT_FORMATS.markdown.write([insecure, claiming("other"), report]).split("\n");
  expect(lines[2]).toContain("verified, insecure");
  expect(lines.slice(2, 5).map((line) => line.slice(-3))).toEqual(["1 |", "2 |", "1 |"]);
  expect(lines[6]).toContain(`1. ${report.environment.library}; FHE Playground ${report.environment.playground}`);
});

test("a claim is never exported as verified, a sweep's point has its value, and neither changes what is attested", () => {
  const labelled = { ...report, claimed: true, swept: { name: "const N", value: 8 } };
  const [again] = readReports(EXPORT_FORMATS.json.write([labelled]));
  for (const format of ["markdown", "latex"]) {
    expect(EXPORT_FORMATS[format].write([again])).toMatch(/const N = 8.*claimed/);
    expect(EXPORT_FORMATS[format].write([again])).not.toContain("verified");
  }
  const [row] = Papa.parse(EXPORT_FORMATS.csv.write([again]), { header: true }).data;
  expect(row).toMatchObject({ claimed: "true", swept: "const N", sweptValue: "8" });
  expect(reportDigest(again)).toBe(reportDigest(report));
});

test.each([
  ["a - b - a", "9.51e-3, b = 9.68e-7", "-9.68e-7"],
  ["(a - b) * a", "1000000.001, b = 1000000", "1000"],
  ["a / b", "3e17, b = 7", "4.2857142857143e+16"],
  ["a + b", "0.1, b = 0.2", "0.3"],
  ["a * b", "3e5, b = 1e6", "300000000000"],
])("the cleartext run of %s shows no digit that its doubles have lost", (expression, values, text) => {
  const { expected, standards } = compiled(`EncDouble a = ${values}; print(${expression});`);
  expect(shownValues({ values: expected[0], expected: expected[0], ...standards[0] })).toEqual([text]);
});
