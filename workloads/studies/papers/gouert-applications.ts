import type { Options } from "#dsl";
import type { CheckInput as Check, FindingInput, PartInput as Part, StudyInput } from "../format.ts";
import { BFV, CKKS, FOR_PALISADE, FOR_TFHE, NO_HELIB } from "./programs.ts";

type Values = Record<string, number[]>;

const TFHE = "tfhe-boolean";
const LEVELLED = [...BFV, ...CKKS];

/** One ciphertext for each value, as in T2. */
const OPTIONS = { opt: 1 } as const;

/** TFHE has its own sizes, and its own word size, if it runs at all. */
function arithmetic(modulus: number, sizes: Values, tfhe?: [Values, Options]): NonNullable<Part["server"]> {
  return {
    sweep: {
      ...sizes,
      encoding: {
        integer: { options: { modulus }, sweep: { backend: BFV } },
        real: { sweep: { backend: CKKS } },
        ...(tfhe && { binary: { options: tfhe[1], sweep: { backend: [TFHE], ...tfhe[0] } } }),
      },
    },
  };
}

function part(
  workload: string,
  across: string | undefined,
  sizes: Pick<Part, "small" | "server" | "sweep" | "only">,
): Part {
  return { workload, options: OPTIONS, ...sizes, ...(across && { across }), measure: ["evaluateMs"] };
}

/** BFV takes minutes on the larger sizes, so it has only the first. */
function onBits(axis: string, sizes: number[], levelled: number[]): NonNullable<Part["server"]> {
  return {
    sweep: {
      family: {
        gates: { sweep: { backend: [TFHE], [axis]: sizes } },
        levelled: { sweep: { backend: BFV, [axis]: levelled } },
      },
    },
  };
}

function comparing(sizes: number[], options: Options): NonNullable<Part["server"]> {
  return {
    sweep: {
      N: sizes,
      encoding: {
        binary: { options: { wordSize: 4 }, sweep: { backend: [...BFV, TFHE] } },
        integer: { options, sweep: { backend: BFV } },
      },
    },
  };
}

function tfheAgainst(title: string, bounds: Pick<Check, "atLeast" | "atMost">, backends = LEVELLED): Check {
  return {
    part: title,
    measure: "evaluateMs",
    of: { backend: TFHE, encoding: "any" },
    to: { backend: backends },
    ...bounds,
  };
}

function finishing(title: string, of: Check["of"], finishes: boolean): Check {
  return { part: title, measure: "finishes", of, ...(finishes ? { atLeast: 1 } : { atMost: 0 }) };
}

const BYTES = { wordSize: 8, defines: { MOST: 255 } };

export const APPLICATIONS = {
  id: "applications",
  title: "Applications",
  description: "T2's benchmark programs as their inputs grow, in each encoding and on each library.",
  paper: "Gouert, Mouris and Tsoutsos, “SoK: New Insights into FHE Libraries”, 2023",
  covers: ["G3"],
  notes: [
    FOR_PALISADE,
    FOR_TFHE,
    NO_HELIB,
    "Each value has its own ciphertext, as in T2, but the circuits are optimised. Sizes that take a library minutes are left out.",
  ],
  parts: {
    "Chi-squared": part("chi-squared", undefined, {
      small: arithmetic(1032193, {}, [{}, { wordSize: 2 }]),
      server: arithmetic(1032193, {}, [{}, BYTES]),
    }),
    "Logistic regression": part("logistic-regression", "ATTRIBUTES", {
      small: arithmetic(1032193, { ATTRIBUTES: [4] }),
      server: arithmetic(1032193, { ATTRIBUTES: [4, 8, 16] }, [
        { ATTRIBUTES: [4] },
        { wordSize: 16, defines: { SAMPLES: 1 } },
      ]),
    }),
    Network: part("nn-inference", "HIDDEN", {
      small: arithmetic(65537, { HIDDEN: [2, 4] }),
      server: { workloadSize: "server", ...arithmetic(65537, { HIDDEN: [50, 100, 150] }) },
    }),
    Matrices: part("matrix-multiplication", "N", {
      small: arithmetic(1032193, { N: [2, 4] }),
      server: arithmetic(1032193, { N: [4, 8, 16] }, [{ N: [4] }, BYTES]),
    }),
    "Batched retrieval": part("batched-pir", "ENTRIES", {
      small: arithmetic(1032193, { ENTRIES: [64, 256] }),
      server: arithmetic(1032193, { ENTRIES: [64, 128, 256] }, [{ ENTRIES: [64, 128] }, { wordSize: 5 }]),
    }),
    Euclidean: part("squared-euclidean", "N", {
      small: arithmetic(1032193, { N: [8, 16] }),
      server: arithmetic(1032193, { N: [64, 128, 256] }, [{ N: [64] }, BYTES]),
    }),
    CRC: {
      options: OPTIONS,
      sweep: { workload: ["crc8", "crc32"], backend: [...BFV, TFHE] },
      small: { sweep: { workload: ["crc8"] } },
      server: { workloadSize: "server" },
      measure: ["evaluateMs"],
    },
    Sorts: {
      options: OPTIONS,
      only: "server",
      sweep: { workload: ["insertion-sort", "batcher-sort"], ...onBits("N", [4, 8, 16], [4]).sweep },
      across: "N",
      measure: ["evaluateMs"],
    },
    "Binary retrieval": part("binary-pir", "ENTRIES", {
      only: "server",
      server: onBits("ENTRIES", [8, 16, 32], [8, 16]),
    }),
    Hamming: part("hamming", "N", { only: "server", server: comparing([4, 8], { modulus: 17 }) }),
    Manhattan: part("relational-manhattan", "N", { only: "server", server: comparing([4, 8], { modulus: 17 }) }),
  },
  findings: (
    [
      {
        claim: "Chi-squared takes TFHE 44 s, and the others under half a second.",
        checks: [
          tfheAgainst("Chi-squared", { atLeast: 88 }),
          { part: "Chi-squared", measure: "evaluateMs", of: { backend: LEVELLED }, atMost: 500 },
        ],
      },
      {
        claim: "Logistic regression takes about a second, and TFHE far longer.",
        checks: [
          { part: "Logistic regression", measure: "evaluateMs", of: { backend: LEVELLED }, atMost: 2000 },
          tfheAgainst("Logistic regression", { atLeast: 10 }),
        ],
        remark: "TFHE scores one sample here, and the others ten.",
      },
      {
        claim: "On the network with integers, SEAL leads PALISADE and Lattigo.",
        checks: [
          {
            part: "Network",
            measure: "evaluateMs",
            where: { encoding: "integer" },
            of: { library: "seal" },
            to: { library: ["openfhe", "lattigo"] },
            atMost: 1,
          },
        ],
      },
      {
        claim: "On the network with reals HElib leads tenfold, and TFHE takes over 8 hours.",
        remark: "HElib is absent, and TFHE is not run for hours.",
      },
      {
        claim: "On matrices, TFHE is at least 1000 times slower.",
        checks: [tfheAgainst("Matrices", { atLeast: 1000 })],
      },
      {
        claim: "On integer matrices, Lattigo and PALISADE lead.",
        checks: [
          {
            part: "Matrices",
            measure: "evaluateMs",
            where: { encoding: "integer" },
            of: { library: ["openfhe", "lattigo"] },
            to: { library: "seal" },
            atMost: 1,
          },
        ],
      },
      {
        claim: "Batched retrieval takes the same time at every size, except on TFHE.",
        checks: [
          {
            part: "Batched retrieval",
            measure: "evaluateMs",
            where: { backend: LEVELLED },
            of: { ENTRIES: "most" },
            to: { ENTRIES: "least" },
            atMost: 1.5,
          },
          {
            part: "Batched retrieval",
            measure: "evaluateMs",
            where: { backend: TFHE },
            of: { ENTRIES: "most" },
            to: { ENTRIES: "least" },
            atLeast: 1.5,
          },
        ],
      },
      {
        claim: "On the Euclidean distance, TFHE is slower by orders of magnitude.",
        checks: [tfheAgainst("Euclidean", { atLeast: 100 })],
      },
      { claim: "Every library finishes CRC-8.", checks: [finishing("CRC", { workload: "crc8" }, true)] },
      {
        claim: "Of these libraries, only TFHE finishes CRC-32.",
        checks: [
          finishing("CRC", { workload: "crc32", backend: BFV }, false),
          finishing("CRC", { workload: "crc32", backend: TFHE }, true),
        ],
        remark: "A CRC is all XOR, which modulo 2 needs no product.",
      },
      {
        claim: "Of these libraries, only TFHE finishes the sorts.",
        checks: [finishing("Sorts", { backend: BFV }, false), finishing("Sorts", { backend: TFHE }, true)],
      },
      {
        claim: "Batcher's sort is nearly ten times faster than insertion sort.",
        checks: [
          {
            part: "Sorts",
            measure: "evaluateMs",
            where: { backend: TFHE, N: "most" },
            of: { workload: "insertion-sort" },
            to: { workload: "batcher-sort" },
            atLeast: 7,
            figure: 10,
          },
        ],
        remark: "It has 1.9 times fewer comparators for 16 numbers, and 2.6 times for 32.",
      },
      {
        claim: "On binary retrieval, the levelled libraries stop at 8 entries.",
        checks: [finishing("Binary retrieval", { backend: BFV, ENTRIES: 16 }, false)],
      },
      { claim: "TFHE wins the Hamming distance.", checks: [tfheAgainst("Hamming", { atMost: 1 }, BFV)] },
      ...["Hamming", "Manhattan"].map((title) => ({
        claim: `On the ${title} distance, the levelled libraries do better with integers than with bits.`,
        checks: [
          {
            part: title,
            measure: "evaluateMs",
            where: { backend: BFV },
            of: { encoding: "integer" },
            to: { encoding: "binary" },
            atMost: 1,
          },
        ],
      })),
      {
        claim: "Lattigo and PALISADE cannot finish the Manhattan distance by comparison.",
        checks: [finishing("Manhattan", { library: ["lattigo", "openfhe"] }, false)],
      },
    ] as FindingInput[]
  ).map((finding) => ({ experiment: "G3", ...finding })),
} satisfies StudyInput;
