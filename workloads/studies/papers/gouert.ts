import type { StudyInput } from "../format.ts";
import { APPLICATIONS } from "./gouert-applications.ts";
import { SCALING } from "./gouert-scaling.ts";
import { ARITHMETIC, ARITHMETIC_NOTE, BFV, CKKS, FOR_PALISADE, FOR_TFHE, NO_HELIB, timed } from "./programs.ts";

const paper = APPLICATIONS.paper;
const COMPARISONS = timed("a = 3, b = 5", "EncInt", { equal: "r = a == b", less: "r = a < b" });
const WORDS = timed("a = 5, b = 2", "EncInt", {
  add: "r = a + b",
  multiply: "r = a * b",
  equal: "r = a == b",
  less: "r = a < b",
});
const PLAINLY = { opt: 0, threads: 1 } as const;
const OTHERS = ["seal", "lattigo"];

const primitives: StudyInput = {
  id: "primitives",
  title: "Primitive operations",
  description: "What one operation costs on integers, reals and 8-bit words, in time and in noise.",
  paper,
  covers: ["G1"],
  notes: [
    FOR_PALISADE,
    FOR_TFHE,
    NO_HELIB,
    ARITHMETIC_NOTE,
    "Comparisons are modulo 17. The server size has the paper's rings.",
  ],
  programs: { arithmetic: ARITHMETIC.source, comparisons: COMPARISONS.source, words: WORDS.source },
  parts: {
    Arithmetic: {
      program: "arithmetic",
      operations: ARITHMETIC.names,
      options: { ...PLAINLY, modulus: 65537, defines: { TIMES: 8 } },
      small: { options: { params: { ringDegree: 8192, depth: 2 } } },
      server: { options: { params: { ringDegree: 16384, depth: 5 } } },
      sweep: { backend: [...BFV, ...CKKS] },
      measure: ["latency", "slotRate"],
    },
    Comparisons: {
      program: "comparisons",
      operations: COMPARISONS.names,
      options: { ...PLAINLY, modulus: 17 },
      server: { options: { params: { ringDegree: 16384 } } },
      sweep: { backend: BFV },
      measure: ["latency"],
    },
    Words: {
      program: "words",
      operations: WORDS.names,
      options: PLAINLY,
      small: { options: { wordSize: 3 } },
      server: { options: { wordSize: 8, params: { ringDegree: 32768 } } },
      sweep: { backend: [...BFV, "tfhe-boolean"] },
      measure: ["latency"],
    },
    Noise: {
      program: "arithmetic",
      operations: ARITHMETIC.names,
      options: { ...PLAINLY, modulus: 65537, probe: true, params: { ringDegree: 8192, depth: 2 } },
      sweep: { backend: BFV },
      measure: ["bitsLeft"],
    },
  },
  findings: [
    {
      experiment: "G1",
      claim: "TFHE is fastest at every operation on words.",
      checks: [
        {
          part: "Words",
          measure: "latency",
          where: { operation: WORDS.names },
          of: { backend: "tfhe-boolean" },
          to: { backend: BFV },
          atMost: 1,
        },
      ],
    },
    {
      experiment: "G1",
      claim: "PALISADE is fastest at the other operations.",
      checks: [
        {
          part: "Arithmetic",
          measure: "latency",
          where: { operation: ["add", "multiply"] },
          of: { library: "openfhe" },
          to: { library: OTHERS },
          atMost: 1,
        },
        {
          part: "Comparisons",
          measure: "latency",
          where: { operation: COMPARISONS.names },
          of: { library: "openfhe" },
          to: { library: OTHERS },
          atMost: 1,
        },
      ],
    },
    {
      experiment: "G1",
      claim: "PALISADE and Lattigo share the lead in rotation.",
      checks: [
        {
          part: "Arithmetic",
          measure: "latency",
          where: { operation: "rotate" },
          of: { library: ["openfhe", "lattigo"] },
          to: { library: "seal" },
          atMost: 1,
        },
      ],
    },
  ],
};

const MB = 1e6;

const ciphertextSize: StudyInput = {
  id: "ciphertext-size",
  title: "Ciphertext and key sizes",
  description: "The bytes that one 8-bit value takes with room for depth 10, and those of the keys.",
  paper,
  covers: ["G2"],
  notes: [
    FOR_PALISADE,
    FOR_TFHE,
    NO_HELIB,
    "Each library has the smallest parameters that suit it, and nothing is compressed.",
  ],
  repeats: 1,
  sameParameters: false,
  programs: {
    value: ["int main() {", "  input EncInt x = 11;", "  print(x * x);", "}"],
    word: ["int main() {", "  input EncInt x = 11;", "  print(x ^ (x & (x >>> 1)));", "}"],
  },
  parts: {
    Sizes: {
      options: { params: { depth: 10 } },
      sweep: {
        encoding: {
          binary: { program: "word", options: { wordSize: 8 }, sweep: { backend: [...BFV, "tfhe-boolean"] } },
          integer: { program: "value", options: { modulus: 65537 }, sweep: { backend: BFV } },
          real: { program: "value", sweep: { backend: CKKS } },
        },
      },
      measure: ["valueBytes", "keyBytes"],
    },
  },
  findings: [
    {
      experiment: "G2",
      claim:
        "A value takes 14.6 to 50.3 MB as levelled bits, 1.8 to 6.3 MB as an integer, 4.5 to 9.4 MB as a real, and 0.02 MB on TFHE.",
      checks: [
        {
          part: "Sizes",
          measure: "valueBytes",
          published: [
            ...Object.entries({ binary: [14.6, 14.7, 50.3], integer: [1.8, 1.8, 6.3], real: [4.5, 5.8, 9.4] }).flatMap(
              ([encoding, sizes]) =>
                ["seal", "openfhe", "lattigo"].map((library, i): [Record<string, string>, number] => [
                  { encoding, library },
                  sizes[i] * MB,
                ]),
            ),
            [{ library: "tfhe" }, 0.02 * MB],
          ],
          atLeast: 0.5,
          atMost: 2,
        },
      ],
    },
    {
      experiment: "G2",
      claim: "Lattigo's ciphertexts are the largest of the three, by half or more.",
      checks: [
        {
          part: "Sizes",
          measure: "valueBytes",
          of: { library: "lattigo" },
          to: { library: ["seal", "openfhe"] },
          atLeast: 1.5,
        },
      ],
    },
    {
      experiment: "G2",
      claim: "TFHE's are at least 90 times smaller than any other.",
      checks: [
        {
          part: "Sizes",
          measure: "valueBytes",
          of: { backend: [...BFV, ...CKKS], encoding: "any" },
          to: { backend: "tfhe-boolean" },
          atLeast: 90,
        },
      ],
    },
  ],
};

export const GOUERT = [primitives, ciphertextSize, APPLICATIONS, ...SCALING];
