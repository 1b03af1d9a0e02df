import type { StudyInput } from "../format.ts";
import { APPLICATIONS } from "./gouert-applications.ts";
import { BFV, CHAIN, FOR_PALISADE, FOR_TFHE, SMALL_HAS_SEAL } from "./programs.ts";

const paper = APPLICATIONS.paper;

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

export const SCALING = [threads, batching, optimisation];
