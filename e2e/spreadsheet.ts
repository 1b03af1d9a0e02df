/** The example's table as a spreadsheet saves it, and its statistics by the textbook's formulas. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "#engines";

const [, ...records] = readFileSync(join(packageRoot, "workloads", "examples", "diagnosis.csv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(",").map(Number));

const sum = (terms: number[]): number => terms.reduce((total, term) => total + term);
const [radii, textures] = [0, 1].map((column) => records.map((record) => record[column]));

function covariance(a: number[], b: number[]): number {
  return (sum(a.map((value, row) => value * b[row])) - (sum(a) * sum(b)) / a.length) / (a.length - 1);
}

const deviations = [radii, textures].map((column) => Math.sqrt(covariance(column, column)));

/** The two columns' means, their standard deviations, and their correlation. */
export const STATISTICS = [
  ...[radii, textures].map((column) => sum(column) / column.length),
  ...deviations,
  covariance(radii, textures) / (deviations[0] * deviations[1]),
];

const cells = (label: string | number, numbers: number[]): string =>
  [label, ...numbers.map((number) => String(Number(number.toFixed(5))).replace(".", ","))].join(";");

/** It has a byte-order mark, semicolons, decimal commas, a title, a unit in a heading, and a row of totals. */
export const SAVED_TABLE = [
  "\uFEFFBiopsies;;;;;",
  "Case;Radius (µm);Texture;Smoothness;Concavity;Symmetry",
  ...records.map((record, row) => cells(row + 1, record)),
  cells(
    "Total",
    records[0].map((_, column) => sum(records.map((record) => record[column]))),
  ),
  "",
].join("\r\n");

/** The truth, rounded to as many digits as the text shows. */
export function roundedLike(text: string, truth: number): string {
  return truth.toPrecision(text.replace(/e.*|\D/g, "").replace(/^0+/, "").length);
}
