import type { PartInput, StudyInput } from "../format.ts";
import { upTo } from "./programs.ts";

export const paper = "Tsuji and Oguchi, “Comparison of FHE Schemes and Libraries”, 2024";
export const FOR_TFHEPP = "TFHE-rs stands in for TFHEpp.";
export const TFHE = "tfhe-shortint";

const LENGTHS = [2, 20, 40, 60, 80, 100];
const PRECISION = "TFHE has 6-bit fixed-point numbers, and CKKS far more precision, so the comparison favours TFHE.";

function onReals(body: string[]): Record<string, string[]> {
  const program = (type: string): string[] => [
    "const int N = 2;",
    "int main() {",
    ...body.map((line) => `  ${line.replaceAll("Real", type)}`),
    "}",
  ];
  return { real: program("EncDouble"), fixed: program("EncFixed<3, 3>") };
}

function threeWays(backend: string, N: number[]): PartInput["server"] {
  const options = { opt: 0, params: { bootstrap: "off", precision: 8 } } as const;
  const way = {
    "in a row": { program: "real", backend, options, sweep: { N: N.slice(0, 3) } },
    "as a tree": { program: "real", backend, options: { opt: 1 } as const },
    "on bits": { program: "fixed", backend: TFHE },
  };
  return { sweep: { N, way } };
}

const product: StudyInput = {
  id: "product",
  title: "A product of many reals",
  description: "CKKS against TFHE where depth grows with the input.",
  paper,
  covers: ["O3"],
  notes: [
    FOR_TFHEPP,
    PRECISION,
    "The paper multiplies in a row, with up to five bootstraps. Here the row has none, so it stops at 40 factors, and the optimiser's tree is added. The small size has SEAL for OpenFHE.",
  ],
  programs: onReals([
    "input Real[] x in [0.875, 1] = random(N);",
    "Real product = x[0];",
    "for (int i = 1; i < N; i++) product *= x[i];",
    "print(product);",
  ]),
  parts: {
    Product: {
      small: threeWays("seal-ckks", [2, 4, 8]),
      server: threeWays("openfhe-ckks", LENGTHS),
      across: "N",
      measure: ["evaluateMs", "memory"],
    },
  },
  findings: [
    {
      experiment: "O3",
      claim: "CKKS wins below 20 factors.",
      checks: [
        {
          part: "Product",
          measure: "evaluateMs",
          where: { N: upTo(19) },
          of: { way: "in a row", backend: "any" },
          to: { way: "on bits" },
          atMost: 1,
        },
      ],
    },
    ...["in a row", "as a tree"].map((way) => ({
      experiment: "O3",
      claim: `TFHE wins from 40 factors on${way === "as a tree" ? ", even if CKKS multiplies as a tree" : ""}.`,
      checks: [
        {
          part: "Product",
          measure: "evaluateMs",
          where: { N: LENGTHS.slice(2) },
          of: { way: "on bits", backend: "any" },
          to: { way },
          atMost: 1,
        },
      ],
    })),
  ],
};

const innerProduct: StudyInput = {
  id: "inner-product",
  title: "An inner product",
  description: "CKKS against TFHE where depth stays at one, and the values fit in slots.",
  paper,
  covers: ["O4"],
  notes: [FOR_TFHEPP, PRECISION, "The small size has SEAL for OpenFHE."],
  programs: onReals([
    "input Real[] x in [-0.5, 0.5] = random(N), y in [-0.5, 0.5] = random(N);",
    "Real sum;",
    "for (int i = 0; i < N; i++) sum += x[i] * y[i];",
    "print(sum);",
  ]),
  parts: {
    "Inner product": {
      small: {
        sweep: {
          N: [2, 4, 8],
          numbers: { real: { program: "real", backend: "seal-ckks" }, fixed: { program: "fixed", backend: TFHE } },
        },
      },
      server: {
        sweep: {
          N: LENGTHS,
          numbers: { real: { program: "real", backend: "openfhe-ckks" }, fixed: { program: "fixed", backend: TFHE } },
        },
      },
      across: "N",
      measure: ["evaluateMs", "memory"],
    },
  },
  findings: [
    {
      experiment: "O4",
      claim: "CKKS always wins, in time and in memory.",
      checks: ["evaluateMs", "memory"].map((measure) => ({
        part: "Inner product",
        measure,
        of: { numbers: "real", backend: "any" },
        to: { numbers: "fixed" },
        atMost: 1,
      })),
    },
  ],
};

export const ON_REALS = [product, innerProduct];
