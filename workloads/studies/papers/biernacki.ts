import type { StudyInput } from "../format.ts";

/** Slowdowns against native code: on BFV and on CKKS. */
const ENCRYPTED = {
  "hamming-distance": [196, 116],
  "dot-product": [180, 204],
  "x-gradient": [10_427, 16_174],
  "linear-regression": [248, 147],
  "poly-regression": [179, 88],
  "roberts-cross": [18_490, 18_371],
};

/** Slowdowns under the paper's AES emulator, which is no homomorphic encryption. */
const EMULATED = {
  "eulers-approx": 60,
  "triangle-count": 411,
  mersenne: 12,
  "bubble-sort": 276,
  "nonlinear-nn": 1.2,
  "edit-distance": 62,
  "fft-int": 447,
  "nr-solver": 20,
  lda: 236,
  kepler: 150,
  parrondo: 947,
  "mnist-cnn": 154,
};

const BRANCHING = { parrondo: 2.52, kepler: 1.2, "bubble-sort": 1.1 };

function published(figures: Record<string, number>, more = {}): [Record<string, string>, number][] {
  return Object.entries(figures).map(([workload, value]) => [{ workload, ...more }, value]);
}

function onScheme(scheme: string, column: number): ReturnType<typeof published> {
  return published(Object.fromEntries(Object.entries(ENCRYPTED).map(([id, row]) => [id, row[column]])), { scheme });
}

const overheads: StudyInput = {
  id: "overheads",
  title: "VIP-Bench's overheads",
  description: "Each workload natively, without branches on secrets, and encrypted.",
  paper: "Biernacki and others, “VIP-Bench”, 2021",
  covers: ["V1", "V2"],
  notes: [
    "Native code is the workload's reference in JavaScript, where the paper's is C++, and no time includes printing.",
    "The six linear workloads have the paper's inputs at the server size, and the smallest parameters that suit them. The other twelve are really encrypted here, at their small size.",
  ],
  parts: {
    Linear: {
      options: { threads: 1, counters: true },
      sweep: { workload: Object.keys(ENCRYPTED), backend: ["seal-bfv", "seal-ckks"] },
      server: { workloadSize: "server" },
      rows: "workload",
      measure: ["slowdown", "evaluateMs", "memory", "peakVirtualBytes", "instructions"],
    },
    Others: {
      options: { counters: true },
      small: { sweep: { workload: ["eulers-approx", "triangle-count", "bubble-sort", "parrondo"] } },
      sweep: { workload: Object.keys(EMULATED) },
      rows: "workload",
      measure: ["slowdown", "obliviousness", "memory", "instructions"],
    },
  },
  findings: [
    {
      experiment: "V1",
      claim:
        "On SEAL, four linear workloads are 88 to 248 times slower than native code, and the two stencils 10,000 to 18,000 times.",
      checks: [
        {
          part: "Linear",
          measure: "slowdown",
          published: [...onScheme("bfv", 0), ...onScheme("ckks", 1)],
          atLeast: 0.1,
          atMost: 10,
        },
      ],
      remark: "Several of the paper's programs time their printing too, which shrinks its ratios.",
    },
    {
      experiment: "V1",
      claim: "Encrypted, they take 112 to 155 MB of virtual memory.",
      checks: [{ part: "Linear", measure: "peakVirtualBytes", atLeast: 56e6, atMost: 310e6 }],
    },
    {
      experiment: "V1",
      claim: "The other twelve are 1.2 to 947 times slower.",
      checks: [{ part: "Others", measure: "slowdown", published: published(EMULATED), atLeast: 0.1, atMost: 10 }],
      remark: "The paper ran these on an AES emulator. This is how far real encryption is from that.",
    },
    {
      experiment: "V2",
      claim: "Going without branches costs Parrondo 2.52×, Kepler 1.2× and bubble sort 1.1×.",
      checks: [
        { part: "Others", measure: "obliviousness", published: published(BRANCHING), atLeast: 0.67, atMost: 1.5 },
      ],
    },
    {
      experiment: "V2",
      claim: "It costs the others at most 6%.",
      checks: [
        {
          part: "Others",
          measure: "obliviousness",
          of: { workload: Object.keys(EMULATED).filter((id) => !(id in BRANCHING)) },
          atMost: 1.06,
        },
      ],
    },
  ],
};

export const BIERNACKI = [overheads];
