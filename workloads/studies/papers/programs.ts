/** The programs, backends and phrases that the papers' studies share. */

export const BFV = ["seal-bfv", "openfhe-bfv", "lattigo-bfv"];
export const BGV = ["seal-bgv", "openfhe-bgv", "lattigo-bgv"];
export const CKKS = ["seal-ckks", "openfhe-ckks", "lattigo-ckks"];

export const FOR_PALISADE = "OpenFHE stands in for PALISADE, which it succeeds.";
export const FOR_TFHE = "TFHE-rs stands in for TFHE.";
export const NO_HELIB = "HElib is absent.";
export const SMALL_HAS_SEAL = "A browser has no OpenFHE, so the small size runs SEAL or Lattigo too.";

export function upTo(last: number, first = 1, step = 1): number[] {
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);
}

/** A region for each operation, on a and b. At `opt` 0, each turn of its loop is evaluated. */
export function timed(
  inputs: string,
  type: string,
  operations: Record<string, string>,
): { source: string[]; names: string[] } {
  const regions = Object.values(operations).flatMap((statement) => [
    "  tstart();",
    `  for (int i = 0; i < TIMES; i++) { ${statement}; }`,
    "  tstop();",
    "  print(r);",
  ]);
  return {
    source: ["const int TIMES = 1;", "int main() {", `  input ${type} ${inputs};`, `  ${type} r;`, ...regions, "}"],
    names: Object.keys(operations),
  };
}

export const ARITHMETIC = timed("a = {1, 2, 3, 4}, b = {4, 3, 2, 1}", "EncInt", {
  add: "r = a + b",
  "add a plaintext": "r = a + 3",
  multiply: "r = a * b",
  "multiply by a plaintext": "r = a * 3",
  rotate: "r = a; rotate_left(r, 1)",
});

export const ARITHMETIC_NOTE =
  "A product includes its relinearisation. A plaintext operand is one whole number, which needs no encoding. Encrypting includes encoding.";

/** DEPTH products in a row. */
export const CHAIN = [
  "const int DEPTH = 2;",
  "int main() {",
  "  input EncInt x = 1, y = -1;",
  "  for (int i = 0; i < DEPTH; i++) x *= y;",
  "  print(x);",
  "}",
];
