import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { accountFacts, decodeText } from "#dsl";
import { compiled, messagesOf, prints, summaryOf } from "./programs.ts";

const PAY = "input EncDouble[] pay = {1}; for (int i = 0; i < pay.size; i++) print(pay[i]);";
const TWO = "input EncDouble[] x = {1}, y = {1}; for (int i = 0; i < x.size; i++) { print(x[i]); print(y[i]); }";

const payIn = (inputs, columns) => compiled(PAY, { inputs, columns }).expected.flat();
const refusalOf = (text, options) => messagesOf(summaryOf(text, options)).join("\n");
const leftOutOf = (inputs) => compiled(PAY, { inputs }).read.leftOut.map(({ reason, rows }) => `${reason} ${rows}`);

describe("rows that are no records", () => {
  test.each([
    ["a header on each page", "who,pay\nAl,4\nBo,7\nwho,pay\nCy,9", ["header 4"]],
    ["a header in another order", "who,pay\nAl,4\nBo,7\n\uFEFFPAY,who\n9,Cy", ["header 4"]],
    ["one column in two parts", "pay\n4\n7\npay\n9", ["header 4"]],
    [
      "a title on each page",
      "Page 1\nwho,pay\nAl,4\nBo,7\n\nPage 2\nwho,pay\nCy,9",
      ["title 1,6", "empty 5", "header 7"],
    ],
    ["a title that is the input's name, over a year", "Pay\n2026\nwho,pay\nAl,4\nBo,7\nCy,9", ["title 1,2"]],
    ["a title with a unit", "Pay (May)\nid,pay\n1,4\n2,7\n3,9", ["title 1"]],
    ["a title in braces", "{old} list\nwho,pay\nAl,4\nBo,7\nCy,9", ["title 1"]],
    ["a title in brackets", "[2026] list\nwho,pay\nAl,4\nBo,7\nCy,9", ["title 1"]],
    ["a record named like the input", "item,pay\nrent,4\npay,7\ntax,9", []],
    ["a total", "who,pay\nAl,4\nBo,7\nCy,9\n\nTOTAL:,20", ["empty 5", "total 6"]],
    ["a total at the top", "who,pay\nGrand total,20\nAl,4\nBo,7\nCy,9", ["total 2"]],
    ["a total in German", "wer;pay\nAl;4,00\nBo;7,00\nCy;9,00\nSumme;20,00", ["total 5"]],
    ["a total with no label", "who,pay\nAl,4\nBo,7\nCy,9\n,20", ["total 5"]],
    ["subtotals", "who,pay\nAl,4\nBo,7\nNorth total,11\nCy,9\nSubtotal,9\nTotal,20", ["total 4,6,7"]],
    ["statistics", "who,pay\nAl,4\nBo,7\nCy,9\nAverage,6.67\nMedian,7\nMax,9", ["total 5,6,7"]],
    ["notes", "pay,who\n4,Al\n# checked\n7,Bo\n9,Cy\n\nSource: our books", ["note 3,7"]],
    ["a last record with no value", "who,pay\nAl,4\nBo,7\nCy,9\nDi,", ["empty 5"]],
    ["records that only sound like totals", "who,pay\nMax,4\nTotal Energies,7\nSum Lee,9", []],
    ["a grade that sounds like a statistic", "who,grade,pay\nAl,good,4\nBo,total,7\nCy,average,9", []],
    ["a category that sounds like a total", "kind,pay\ntotal,4\ntotal,7\ntotal,9", []],
    ["a pivot table's totals", "area,who,pay\nN,Al,4\nN,Bo,7\nN,Total,11\nS,Cy,9\nS,Total,9\nAll,,20", ["total 4,6,7"]],
    ["a total with no id, under a rule", "id,pay\n1,4\n2,7\n3,9\n---,---\n,20", ["empty 5", "total 6"]],
    ["a title that is JSON itself", '{"month": "May"}\nwho,pay\nAl,4\nBo,7\nCy,9', ["title 1"]],
    ["a total among JSON records", '[{"pay":4},{"pay":7},{"pay":9},{"who":"Total","pay":20}]', ["total 4"]],
  ])("%s", (_, inputs, leftOut) => {
    expect(payIn(inputs)).toEqual([4, 7, 9]);
    expect(leftOutOf(inputs)).toEqual(leftOut);
  });

  test("a header far below the first is a copy too", () => {
    const page = `who,pay\n${"Al,2\n".repeat(150)}`;
    expect(payIn(page.repeat(3))).toHaveLength(450);
  });

  test.each([
    ["who,pay\nAl,4\nTotal,9\nBo,7", [4, 9, 7], /row 3 is labelled `Total`.*read as a record/],
    ["who,pay\nAl,4\nBo,7\nTotal pay,12", [4, 7, 12], /row 4 is labelled `Total pay`/],
    ["pay\n4\n7\n9\n20", [4, 7, 9, 20], /row 5 is the sum of the rows above it, and is read as a record/],
  ])("%j is read whole, with a warning", (inputs, values, warning) => {
    expect(payIn(inputs)).toEqual(values);
    expect(messagesOf(compiled(PAY, { inputs }), "warning")).toContainEqual(expect.stringMatching(warning));
  });
});

test.each([
  ['who, town, pay\nAl, "Ely, ""Fens""", "1,200.5"\nBo, "Rye" , -3', [1200.5, -3]],
  ["who|pay\nAl|1200.5\nBo|-3", [1200.5, -3]],
  ['pay\n"$1,200.50"\n-$3.00', [1200.5, -3]],
  ['pay\n" $1,200.50 "\n" $(3.00)"\n" $-   "', [1200.5, -3, 0]],
  ["who;pay\nAl;1.200,50 €\nBo;−3,00 €", [1200.5, -3]],
  ["who;pay\nAl;CHF 1'200.50\nBo;3-", [1200.5, -3]],
  ['pay\n"₹1,00,000.50"\n(₹3)', [100000.5, -3]],
  ['pay\n"£1,200"\n£3', [1200, 3]],
  ["pay\n1.1%\n-50 %\n0", [0.011, -0.5, 0]],
  ["who;pay\nAl;12,5 %\nBo;3%", [0.125, 0.03]],
  ["pay\n１２．５\n－３", [12.5, -3]],
  ["pay_min,pay_usd\n4,5", [5]],
  ['who,"Pay, EUR"\nAl,5', [5]],
  ["| who | pay |\n|---|---|\n| Al | 5 |", [5]],
  ["Pay (EUR)\n5", [5]],
  ["who,Pay [k€]\nAl,5", [5]],
  ["who,pay in USD\nAl,5", [5]],
  ["pay (old),pay\n4,5", [5]],
  ["who,pay\nRen\uFFFDe,5", [5]],
  ['[{"who": "Al", "Pay": 5}, {"Pay": "$1,200.50", "tags": ["a"]}]', [5, 1200.5]],
  ['{"pay": 5}\r\n\r\n{"pay": 6, "who": "Bo"}\r\n', [5, 6]],
  ['{"page": 1, "data": [{"pay": 5}, {"pay": 6}]}', [5, 6]],
  ['{"pay": {"0": 5, "1": 6}}', [5, 6]],
  ['{"columns": ["who", "pay"], "index": [0, 1], "data": [["Al", 5], ["Bo", 6]]}', [5, 6]],
  ['[["who", "pay"], ["Al", 5], ["Bo", 6]]', [5, 6]],
  ['{"pay": [5], "about": {"pay": "gross"}}', [5]],
])("%j is read as %j", (inputs, values) => expect(payIn(inputs)).toEqual(values));

test.each([
  ["who,pay\nAl,4\nBo,7\nTotal,12", /row 4 is labelled `Total`, and is not the total.*Remove it/],
  ["who,pay\nAl,4\nwho,Pay (old),more\nBo,7,1", /row 1 heads one table, and row 3 another/],
  ["Pay,monthly\n2026,May\nwho,pay\nAl,4", /row 1 heads one table, and row 3 another/],
  ["pay\n5%\n5", /is 5% and row 3, column A \(pay\) is 5. Give the whole column in one unit/],
  ["pay\n$5\n€5", /one unit/],
  ["pay,who\n4,Al\n12 kg", /row 3, column A \(pay\) is `12 kg`, which is not a number/],
  ["who,pay\nAl,4\nBo Peep\nCy,9", /row 3, column B \(pay\) is empty/],
  ["pay\n\uFFFD5", /row 2.*not UTF-8. Save the file as "CSV UTF-8"/],
  ["pay\n1e-400", /would become 0/],
  ["Pay (EUR),Pay (USD)\n1,2", /two columns for `pay`.*--column pay=HEADING/],
  ["{old} list\nwho,payment\nAl,4", /No row.*choose among `who`, `payment` with `--column pay=payment`/],
  ["who,it's pay\nAl,4", /--column 'pay=it'\\''s pay'/],
  ['{"pay": [1], "pay": [2]}', /give `pay` twice/],
  ['{"pay": "12"}', /pay is the text `12`.*without quotation marks/],
  ['{"pay": 12345678901234567}', /pay is one value/],
  ['[{"pay": 1}, {"who": "Bo"}, {"pay": 2}]', /record 2, field pay is empty/],
  ['[{"pay": 1}, 2]', /record 2 is not an object/],
  ['{"pay": 1}\n{"pay": }', /not valid JSON: in line 2/],
  ['// mine\n[{"pay": 1}]', /not valid JSON/],
  ["[id],wage\n1,2", /No row.*choose among `\[id\]`, `wage`/],
  ['{"names": [\n"pay",\n1,\n2', /not valid JSON/],
  ["{pay: [1, 2]}", /not valid JSON/],
])("%j is refused with its cause", (inputs, message) => expect(refusalOf(PAY, { inputs })).toMatch(message));

test("a column whose points may group thousands gets a note of how it was read", () => {
  const notesOn = (inputs) => messagesOf(compiled(TWO, { inputs }), "note");
  expect(notesOn("x,y\n52.000,1\n1.200,2")).toEqual([
    expect.stringMatching(/52.000, and is read as 52: .*decimal point/),
  ]);
  expect(notesOn("x;y\n52.000;1,5\n1.200;2")).toEqual([expect.stringMatching(/is read as 52000: .*groups thousands/)]);
  expect(notesOn("x,y\n52.000,1\n0.200,2")).toEqual([]);
});

test("a field that is not needed gets a note, with the nearest name", () => {
  const notes = messagesOf(
    compiled("input EncInt age = 1, weight = 2; print(age);", { inputs: { age: 3, wieght: 4 } }),
    "note",
  );
  expect(notes[0]).toMatch(/the field wieght.*nearest input to `wieght` is `weight`/);
});

describe("a JSON string for an array", () => {
  const reading = (type, text) => [`input ${type}; print(v.size); print(v[0]);`, { inputs: { v: text } }];

  test.each([
    ["EncInt[] v", "Room 7", "6 | 82"],
    ["EncUint<8>[] v", "123456789", "9 | 49"],
    ["EncInt[] v in [0, 255]", "0110", "4 | 48"],
  ])("%s takes %j as text", (type, text, expected) => expect(prints(...reading(type, text))).toBe(expected));

  test.each([
    ["EncInt[] v", "34"],
    ["EncUint<8>[] v", "34"],
    ["int[] v", "34, 61"],
    ["EncInt[] v", "[34]"],
    ["EncInt[][] v", ["34", "61"]],
  ])("%s cannot tell what %j is", (type, text) => {
    expect(refusalOf(`input ${type}; print(v.size);`, reading(type, text)[1])).toMatch(/numbers or characters/);
  });
});

describe("chosen columns", () => {
  const TABLE = "id,Mean radius,radius2,x,Area (mm²)\n1,2,3,4,5";

  test.each([
    [{ y: "Mean radius" }, "4 | 2"],
    [{ X: "mean_radius", y: "RADIUS2" }, "2 | 3"],
    [{ x: "Area", y: "x" }, "5 | 4"],
    [{ y: "x" }, "4 | 4"],
  ])("%j", (columns, expected) => expect(prints(TWO, { inputs: TABLE, columns })).toBe(expected));

  test("a choice tells apart headings that differ only in case or unit, and applies to JSON", () => {
    expect(payIn("Pay,PAY\n1,2", { pay: "PAY" })).toEqual([2]);
    expect(payIn("Pay (EUR),Pay (USD)\n1,2", { pay: "Pay (USD)" })).toEqual([2]);
    expect(payIn([{ name: "a", text: '[{"wage": 3}]' }], { pay: "wage" })).toEqual([3]);
  });

  test.each([
    [TABLE, { y: "Mean radios" }, /no column `Mean radios`.*nearest is `Mean radius`/],
    [TABLE, { z: "id" }, /chosen for `z`, and the program declares x, y/],
    [TABLE, { x: " " }, /No heading is chosen/],
    [undefined, { x: "id" }, /no column `id`.*Give a file/],
  ])("%j with %j is refused", (inputs, columns, message) =>
    expect(refusalOf(TWO, { inputs, columns })).toMatch(message),
  );

  test("the headings are offered even when none matches", () => {
    expect(summaryOf(PAY, { inputs: "List\n\nwho;wage\nAl;1,5" }).read.headings).toEqual(["who", "wage"]);
  });
});

describe("several files", () => {
  const first = { name: "a.json", text: '{"x": [1, -2.5]}' };

  test("they are merged, and the account says where each value came from", () => {
    const inputs = [first, { name: "b.csv", text: "who,Y (kg)\nAl,3\nBo,4\nTotal,7" }];
    const result = compiled(`${TWO} input int n = 7; input int[] r in [2, 2] = random(3);`, { inputs });
    expect(result.expected.flat()).toEqual([1, 3, -2.5, 4]);
    expect(accountFacts(result)).toEqual([
      ["x", '2 values from "x" in a.json, least -2.5, greatest 1'],
      ["y", '2 values from "Y (kg)" in b.csv, least 3, greatest 4'],
      ["n", "1 value from the program, equal to 7"],
      ["r", "3 values drawn at random, equal to 2"],
      ["Left out, row 4 of b.csv", "a total or other summary"],
    ]);
  });

  test.each([
    ["X\n3", /give `x` twice, in a.json and in b.csv/],
    ["y\nn/a", /row 2, column A \(y\) of b.csv is `n\/a`/],
    ["z\n3", /b.csv: No row of the inputs names an input/],
  ])("a second file %j is refused", (text, message) => {
    expect(refusalOf(TWO, { inputs: [first, { name: "b.csv", text }] })).toMatch(message);
  });

  test("the limits count them together", () => {
    const half = { name: "a", text: " ".repeat(2 ** 23 + 1) };
    expect(refusalOf(TWO, { inputs: [half, half] })).toMatch(/limit of 16 MiB/);
    expect(refusalOf(TWO, { inputs: new Array(65).fill(first) })).toMatch(/limit of 64 files/);
  });
});

describe("public integers past 32 bits", () => {
  const inputs = '{"big": 9007199254740993, "list": [2000000000, 2000000000, -3000000000]}';
  const program = (body) =>
    `input int big = 1; input int[] list = {1}; int half(int n) { return n / 2; } int main() { ${body} }`;

  test.each([
    ["EncInt x = 3; print(x * big); EncInt y = big; print(y);", "27021597764222979 | 9007199254740993"],
    ["int twice = big * 2; twice++; print(twice); print(half(-big));", "18014398509481987 | -4503599627370496"],
    [
      "int sum; for (int i = 0; i < 2; i++) sum += list[i]; print(sum); print(abs(list[2]));",
      "4000000000 | 3000000000",
    ],
    ["print(list[0] == 2000000000); print(list[big % 2]); print(max(list[2], 1) << 2);", "1 | 2000000000 | 4"],
    ["int n = big + 5000000000; print(n); print((int) (list[2] * 1.5));", "9007204254740993 | -4500000000"],
    ["double d = list[2]; print(d / 8); print(list[1] >> 4);", "-375000000 | 125000000"],
    ["int n = 2000000000; print(n + n);", "-294967296"],
  ])("%s", (body, expected) => expect(prints(program(body), { inputs })).toBe(expected));

  test("what passes 64 bits is refused, and never wraps", () => {
    expect(refusalOf(program("print(big * big);"), { inputs })).toMatch(/^1: .*past the 64 bits/);
    expect(refusalOf(program(""), { inputs: "big\n1.23457E+17" })).toMatch(/Write out all its digits/);
  });

  test("the account gives them exactly", () => {
    expect(compiled(program(""), { inputs }).read.inputs[0].greatest).toBe("9007199254740993");
  });
});

test("deep nesting is refused, as text and as an object, in a field that is read or not", () => {
  const nested = `${"[".repeat(50_000)}1${"]".repeat(50_000)}`;
  const objects = `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`;
  for (const inputs of [nested, objects, `{"pay": [1], "more": ${nested}}`, { pay: JSON.parse(nested) }])
    expect(refusalOf(PAY, { inputs })).toMatch(/nested too deeply|levels/);
});

test("a long string in a field that is not read is passed over", () => {
  expect(payIn(JSON.stringify({ pay: [5], log: "\n".repeat(4e6) }))).toEqual([5]);
});

test("a byte-order mark decides the encoding", () => {
  const wide = Buffer.from("\uFEFFwho\tpay\r\nZoë\t5 €\r\n", "utf16le");
  for (const bytes of [wide, Buffer.from(wide).swap16(), Buffer.from("who,pay\nZoë,5", "latin1")])
    expect(payIn(decodeText(bytes))).toEqual([5]);
});

test("any amounts survive the way that a country's spreadsheet formats them", () => {
  const styles = ["en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "pt-BR"].flatMap((locale) =>
    [
      {},
      { style: "currency", currency: "EUR" },
      { style: "currency", currency: "USD", currencySign: "accounting" },
    ].map((style) => new Intl.NumberFormat(locale, { minimumFractionDigits: 2, ...style })),
  );
  const cents = fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 1, maxLength: 6 });
  const property = fc.property(
    cents,
    fc.constantFrom(...styles),
    fc.constantFrom(",", ";", "\t"),
    (all, style, mark) => {
      const rows = all.map((each, i) => `person ${i}${mark}"${style.format(each / 100)}"`);
      const total = `Total${mark}"${style.format(all.reduce((sum, each) => sum + each) / 100)}"`;
      expect(payIn([`who${mark}pay`, ...rows, total].join("\r\n"))).toEqual(all.map((each) => each / 100));
    },
  );
  fc.assert(property, { seed: 13, numRuns: 300 });
});
