import type { StudyInput } from "../format.ts";
import { APPLICATIONS } from "./gouert-applications.ts";
import {
  ARITHMETIC,
  ARITHMETIC_NOTE,
  BFV,
  CHAIN,
  CKKS,
  FOR_PALISADE,
  FOR_TFHE,
  NO_HELIB,
  SMALL_HAS_SEAL,
  timed,
} from "./programs.ts";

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

const threads: StudyInput = {
  id: "threads",
  title: "Threads",
  description: "More threads on a chain of products, where only the library can use them, and on independent ones.",
  paper,
  covers: ["G4"],
  notes: [FOR_PALISADE, SMALL_HAS_SEAL, "It goes up to as many threads as the machine has cores."],
  programs: { chain: CHAIN },
  parts: {
    Chain: {
      program: "chain",
      options: { opt: 0, modulus: 65537 },
      small: {
        options: { defines: { DEPTH: 3 } },
        sweep: { backend: ["openfhe-bfv", "seal-bfv"], threads: [1, 2, 4] },
      },
      server: { options: { defines: { DEPTH: 6 } } },
      sweep: { backend: ["openfhe-bfv", "openfhe-ckks"], threads: [1, 2, 4, 8, 16] },
      across: "threads",
      measure: ["evaluateMs"],
    },
    "Independent products": {
      workload: "matrix-multiplication",
      options: { opt: 0, modulus: 1032193 },
      small: { sweep: { threads: [1, 2, 4] } },
      server: { options: { defines: { N: 6 } } },
      sweep: { backend: BFV, threads: [1, 2, 4, 8, 16] },
      across: "threads",
      measure: ["evaluateMs"],
    },
  },
  findings: [
    {
      experiment: "G4",
      claim: "PALISADE's own threads gain nothing, or make it 2 to 3 times slower.",
      checks: [
        {
          part: "Chain",
          measure: "evaluateMs",
          where: { library: "openfhe" },
          of: { threads: "most" },
          to: { threads: 1 },
          atLeast: 0.9,
        },
      ],
      remark: "The paper had 16 processors.",
    },
  ],
};

const batching: StudyInput = {
  id: "batching",
  title: "Batching",
  description: "One comparison of words, repeated for a batch: in the slots of BGV, and bit after bit on TFHE.",
  paper,
  covers: ["G5"],
  notes: [FOR_TFHE, "HElib is absent, so the BGV of SEAL and Lattigo packs in its place."],
  programs: {
    batch: [
      "const int BATCH = 1;",
      "int main() {",
      "  input EncUint<4> a = random(BATCH), b = random(BATCH);",
      "  print_batched(a < b, BATCH);",
      "}",
    ],
  },
  parts: {
    Batch: {
      program: "batch",
      small: { sweep: { BATCH: [1, 4, 16] } },
      sweep: { backend: ["seal-bgv", "lattigo-bgv", "tfhe-boolean"], BATCH: [1, 2, 4, 8, 16, 32, 64] },
      options: { threads: 1 },
      across: "BATCH",
      measure: ["evaluateMs"],
    },
  },
  findings: [
    {
      experiment: "G5",
      claim: "As a binary workload is repeated, a packed scheme soon overtakes TFHE.",
      checks: [
        {
          part: "Batch",
          measure: "evaluateMs",
          where: { BATCH: "most" },
          of: { backend: ["seal-bgv", "lattigo-bgv"] },
          to: { backend: "tfhe-boolean" },
          atMost: 1,
        },
      ],
    },
  ],
};

const optimisation: StudyInput = {
  id: "optimisation",
  title: "Optimisation levels",
  description: "The paper's four programs for comparing compilers, at each of this compiler's levels, on one thread.",
  paper,
  covers: ["G6"],
  notes: [FOR_TFHE, "Level 0 compiles statement by statement, as T2 does. Level 2 packs, as EVA and TenSEAL do."],
  parts: {
    Levelled: {
      backend: "seal-ckks",
      options: { threads: 1 },
      small: { sweep: { workload: ["matrix-multiplication", "squared-euclidean"] } },
      server: {
        sweep: {
          workload: {
            "matrix-multiplication": { workload: "matrix-multiplication", options: { defines: { N: 16 } } },
            "squared-euclidean": { workload: "squared-euclidean", options: { defines: { N: 128 } } },
          },
        },
      },
      sweep: { opt: [0, 1, 2] },
      across: "opt",
      measure: ["evaluateMs"],
    },
    Gates: {
      backend: "tfhe-boolean",
      options: { threads: 1 },
      small: { sweep: { workload: ["crc8"] } },
      server: {
        sweep: {
          workload: {
            "chi-squared": { workload: "chi-squared", workloadSize: "server" },
            crc32: { workload: "crc32", workloadSize: "server" },
          },
        },
      },
      sweep: { opt: [0, 1, 2] },
      across: "opt",
      measure: ["evaluateMs", "bootstraps"],
    },
  },
  findings: [
    {
      experiment: "G6",
      claim: "Compilers that pack mostly lead on matrices and the Euclidean distance.",
      checks: [{ part: "Levelled", measure: "evaluateMs", of: { opt: 2 }, to: { opt: 0 }, atMost: 1 }],
    },
    {
      experiment: "G6",
      claim: "Compilers that optimise the gates can beat T2: Cingulata narrowly, and Google's on CRC-32.",
      checks: [{ part: "Gates", measure: "evaluateMs", of: { opt: 2 }, to: { opt: 0 }, atMost: 1 }],
    },
    { experiment: "G6", claim: "T2 beats E3 and Romeo.", remark: "None of those compilers is here." },
  ],
};

export const GOUERT = [primitives, ciphertextSize, APPLICATIONS, threads, batching, optimisation];
