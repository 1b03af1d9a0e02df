import type { CheckInput, PartInput, StudyInput } from "../format.ts";
import { CHAIN, upTo } from "./programs.ts";
import { FOR_TFHEPP, ON_REALS, paper, TFHE } from "./tsuji-reals.ts";

const GATES_ONLY = "The OpenFHE engine bootstraps gates and no tables, on a ring of 1024 where the paper's has 2048.";

function both(scheme: string): { backend: string[] } {
  return { backend: [`openfhe-${scheme}`, `lattigo-${scheme}`] };
}

function onRings(integers: 8192 | 32768, reals: 16384 | 65536, DEPTH: number[]): PartInput["server"] {
  const ring = (ringDegree: typeof integers | typeof reals): { params: { ringDegree: typeof ringDegree } } => ({
    params: { ringDegree },
  });
  return {
    sweep: {
      DEPTH,
      form: {
        BFV: { options: ring(integers), sweep: both("bfv") },
        BGV: { options: ring(integers), sweep: both("bgv") },
        CKKS: { options: ring(reals), sweep: both("ckks") },
      },
    },
  };
}

function faster(of: CheckInput["of"], to: CheckInput["to"], where = {}): CheckInput {
  return { part: "Products", measure: "evaluateMs", where, of: { ...of, form: "any" }, to, atMost: 1 };
}

const schemes: StudyInput = {
  id: "schemes",
  title: "OpenFHE against Lattigo",
  description: "Time and memory for 2 to 10 products in a row, on BFV, BGV and CKKS.",
  paper,
  covers: ["O1"],
  notes: [
    "The server size has the paper's rings, so CKKS has twice the others'. The moduli are the smallest that suffice.",
    "A constant is added after each product, which keeps them in a row while the optimiser lets BFV drop its spent primes.",
  ],
  programs: { chain: CHAIN.map((line) => line.replace("x *= y", "x = x * y + 3")) },
  parts: {
    Products: {
      program: "chain",
      options: { opt: 1, threads: 1, modulus: 65537 },
      small: onRings(8192, 16384, [1, 2, 3]),
      server: onRings(32768, 65536, upTo(10, 2, 2)),
      across: "DEPTH",
      measure: ["evaluateMs", "memory"],
    },
  },
  findings: [
    {
      claim: "BGV is faster than BFV, and BFV than CKKS.",
      checks: [faster({ scheme: "bgv" }, { scheme: "bfv" }), faster({ scheme: "bfv" }, { scheme: "ckks" })],
    },
    { claim: "Lattigo's BGV is fastest of all.", checks: [faster({ backend: "lattigo-bgv" }, { backend: "any" })] },
    {
      claim: "On BFV and CKKS, Lattigo wins at small depths and OpenFHE at great ones.",
      checks: [
        faster({ library: "lattigo" }, { library: "openfhe" }, { scheme: ["bfv", "ckks"], DEPTH: "least" }),
        faster({ library: "openfhe" }, { library: "lattigo" }, { scheme: ["bfv", "ckks"], DEPTH: "most" }),
      ],
    },
    {
      claim: "OpenFHE always takes less memory.",
      checks: [{ ...faster({ library: "openfhe" }, { library: "lattigo" }), measure: "memory" }],
    },
    {
      claim: "Memory grows linearly with depth.",
      checks: [{ part: "Products", measure: "memory", of: { DEPTH: 8 }, to: { DEPTH: 4 }, atMost: 2 }],
    },
  ].map((finding) => ({ experiment: "O1", ...finding })),
};

const MESSAGES = [
  "const int MESSAGES = 100;",
  "int main() {",
  "  input EncBool[] a = random(MESSAGES), b = random(MESSAGES);",
  "  for (int i = 0; i < MESSAGES; i++) print(a[i] & b[i]);",
  "}",
];

const bootstrapping: StudyInput = {
  id: "bootstrapping",
  title: "Bootstrapping",
  description: "What one bootstrap and its keys cost: for a table, for a gate, and for a whole CKKS ciphertext.",
  paper,
  covers: ["O2"],
  notes: [
    FOR_TFHEPP,
    GATES_ONLY,
    "Both make their keys on one thread. A CKKS bootstrap's time includes the products before it.",
    "The playground runs two rounds of OpenFHE's CKKS bootstrap, to reach about the precision of one round of Lattigo's.",
  ],
  programs: {
    messages: MESSAGES,
    squares: [
      "int main() {",
      "  input EncDouble x = 0.999;",
      "  for (int i = 0; i < 9; i++) x = x * x;",
      "  print(x);",
      "}",
    ],
  },
  parts: {
    Bits: {
      program: "messages",
      options: { threads: 1, defines: { MESSAGES: 20 } },
      sweep: { backend: [TFHE, "openfhe-cggi"] },
      measure: ["bootstrapMs", "keygenMs", "encryptMs", "decryptMs", "memory"],
    },
    CKKS: {
      program: "squares",
      only: "server",
      options: { params: { bootstrap: "on", precision: 12 } },
      sweep: both("ckks"),
      measure: ["bootstrapMs", "keygenMs", "keyBytes", "memory"],
    },
  },
  findings: [
    {
      experiment: "O2",
      claim: "OpenFHE takes 17 times as long as TFHEpp to bootstrap.",
      checks: [
        {
          part: "Bits",
          measure: "bootstrapMs",
          of: { backend: "openfhe-cggi" },
          to: { backend: TFHE },
          atLeast: 8.5,
          atMost: 34,
          figure: 17,
        },
      ],
    },
    {
      experiment: "O2",
      claim: "OpenFHE makes its keys faster.",
      checks: [
        { part: "Bits", measure: "keygenMs", of: { backend: "openfhe-cggi" }, to: { backend: TFHE }, atMost: 1 },
      ],
      remark: "In the paper it had 16 threads for that, and TFHEpp one.",
    },
    {
      experiment: "O2",
      claim: "Both peak near 3.3 GB.",
      checks: [{ part: "Bits", measure: "memory", atLeast: 1.65e9, atMost: 6.6e9, figure: 3.3e9 }],
    },
  ],
};

const CAPS = Object.fromEntries([0.5, 1, 2, 3].map((size) => [`${size} GiB`, { options: { memoryCap: 1024 * size } }]));

const memoryCaps: StudyInput = {
  id: "memory-caps",
  title: "Memory caps",
  description: "Keys and a hundred bootstraps, in an engine that is held to between 0.5 and 3 GiB.",
  paper,
  covers: ["O5"],
  notes: [FOR_TFHEPP, GATES_ONLY, "OpenFHE's FHEW is added, since its keys are as large as the paper's."],
  programs: { messages: MESSAGES },
  parts: {
    Caps: {
      program: "messages",
      options: { counters: true },
      small: {
        options: { defines: { MESSAGES: 4 } },
        sweep: { cap: { "0.5 GiB": CAPS["0.5 GiB"], none: {} }, backend: [TFHE, "openfhe-cggi"] },
      },
      sweep: { cap: { ...CAPS, none: {} }, backend: [TFHE, "openfhe-cggi", "openfhe-fhew"] },
      rows: "cap",
      measure: [
        "totalMs",
        "keygenMs",
        "evaluateMs",
        "memory",
        "majorFaults",
        "swappedBytes",
        "readBytes",
        "writtenBytes",
        "coresBusy",
        "instructions",
        "perCycle",
        "firstLevelLoads",
      ],
    },
  },
  findings: [
    {
      experiment: "O5",
      claim: "TFHEpp wins overall at every cap.",
      checks: [
        {
          part: "Caps",
          measure: "totalMs",
          of: { backend: TFHE },
          to: { backend: ["openfhe-cggi", "openfhe-fhew"] },
          atMost: 1,
        },
      ],
    },
    {
      experiment: "O5",
      claim: "Its bootstrapping slows sharply below 3 GB.",
      checks: [
        {
          part: "Caps",
          measure: "evaluateMs",
          where: { backend: TFHE },
          of: { cap: "0.5 GiB" },
          to: { cap: "none" },
          atLeast: 1.5,
        },
      ],
      remark: "A cap matters only to a library that needs more than it.",
    },
    {
      experiment: "O5",
      claim: "Its instructions a cycle fall to 1.5.",
      checks: [{ part: "Caps", measure: "perCycle", of: { backend: TFHE, cap: "0.5 GiB" }, atMost: 1.6 }],
    },
    {
      experiment: "O5",
      claim: "Under the smallest cap it writes to disk, as it swaps.",
      checks: [{ part: "Caps", measure: "swappedBytes", of: { backend: TFHE, cap: "0.5 GiB" }, atLeast: 1 }],
      remark: "Swapping also needs a control group, and swap space.",
    },
  ],
};

export const TSUJI = [schemes, bootstrapping, ...ON_REALS, memoryCaps];
