import type { CheckInput, FindingInput, PartInput, StudyInput } from "../format.ts";
import { ARITHMETIC, ARITHMETIC_NOTE, BFV, BGV, CKKS, FOR_PALISADE, FOR_TFHE, timed, upTo } from "./programs.ts";

const paper = "Jiang and Ju, “FHEBench”, 2022";
const CLIENT = ["make keys", "encrypt", "decrypt"];

const TIMED = {
  program: "arithmetic",
  operations: ARITHMETIC.names,
  options: { opt: 0, threads: 1, modulus: 786433, defines: { TIMES: 3 } },
} satisfies Partial<PartInput>;

const libraries: StudyInput = {
  id: "libraries",
  title: "Libraries at depth 9",
  description: "Every primitive of BFV, BGV and CKKS on each library, with the same ring and ciphertext primes.",
  paper,
  covers: ["J1"],
  notes: [
    FOR_PALISADE,
    "HElib and HEAAN are absent, and Lattigo is added.",
    ARITHMETIC_NOTE,
    "The rings and moduli are the smallest that reach depth 9, or 2 at the small size.",
  ],
  programs: { arithmetic: ARITHMETIC.source },
  parts: {
    Primitives: {
      ...TIMED,
      small: { options: { params: { depth: 2 } } },
      server: { options: { params: { depth: 9 } } },
      sweep: {
        form: {
          BFV: { sweep: { backend: BFV } },
          BGV: { sweep: { backend: BGV } },
          CKKS: { sweep: { backend: CKKS } },
        },
      },
      each: "form",
      measure: ["latency"],
    },
  },
  findings: [
    {
      experiment: "J1",
      claim: "PALISADE usually leads.",
      checks: [
        {
          part: "Primitives",
          measure: "latency",
          of: { library: "openfhe" },
          to: { library: "seal" },
          atMost: 1,
          share: 0.51,
        },
      ],
    },
    {
      experiment: "J1",
      claim: "No library wins everything.",
      checks: [
        {
          part: "Primitives",
          measure: "latency",
          of: { library: "openfhe" },
          to: { library: "seal" },
          atMost: 1,
          share: 0.01,
        },
        {
          part: "Primitives",
          measure: "latency",
          of: { library: "seal" },
          to: { library: "openfhe" },
          atMost: 1,
          share: 0.01,
        },
      ],
    },
  ],
};

function atDepths(claim: string, checks: Partial<CheckInput>[], remark?: string): FindingInput {
  return {
    experiment: "J2",
    claim,
    checks: checks.map((check) => ({ part: "Depth", measure: "latency", ...check })),
    remark,
  };
}

const depth: StudyInput = {
  id: "depth",
  title: "Schemes as depth grows",
  description: "The primitives of BFV, BGV and CKKS, with parameters for depths from 1 to 10.",
  paper,
  covers: ["J2"],
  notes: [FOR_PALISADE, "A browser has no OpenFHE, so the small size runs Lattigo.", ARITHMETIC_NOTE],
  programs: { arithmetic: ARITHMETIC.source },
  parts: {
    Depth: {
      ...TIMED,
      small: { sweep: { backend: ["lattigo-bfv", "lattigo-bgv", "lattigo-ckks"], depth: [1, 2, 4] } },
      sweep: { backend: ["openfhe-bfv", "openfhe-bgv", "openfhe-ckks"], depth: upTo(10) },
      across: "depth",
      each: "operation",
      measure: ["latency", "slotRate"],
    },
  },
  findings: [
    atDepths("BGV multiplies faster than BFV up to depth 2, and slower after that.", [
      { where: { operation: "multiply", depth: [1, 2] }, of: { scheme: "bgv" }, to: { scheme: "bfv" }, atMost: 1 },
      {
        where: { operation: "multiply", depth: upTo(10, 3) },
        of: { scheme: "bgv" },
        to: { scheme: "bfv" },
        atLeast: 1,
      },
    ]),
    atDepths("BFV usually has the best throughput.", [
      {
        measure: "slotRate",
        where: { operation: ARITHMETIC.names },
        of: { scheme: "bfv" },
        to: { scheme: ["bgv", "ckks"] },
        atLeast: 1,
        share: 0.51,
      },
    ]),
    atDepths("CKKS decrypts slowest.", [
      { where: { operation: "decrypt" }, of: { scheme: "ckks" }, to: { scheme: ["bfv", "bgv"] }, atLeast: 1 },
    ]),
    atDepths("At great depth, BGV is slowest to make keys and encrypt.", [
      {
        where: { operation: CLIENT.slice(0, 2), depth: "most" },
        of: { scheme: "bgv" },
        to: { scheme: ["bfv", "ckks"] },
        atLeast: 1,
      },
    ]),
    atDepths(
      "Latency grows exponentially with depth.",
      [{ where: { operation: "multiply" }, of: { depth: "most" }, to: { depth: "half" }, atLeast: 8 }],
      "Even a cubic would grow eightfold as the depth doubles.",
    ),
    atDepths(
      "Adding a plaintext costs more than multiplying two ciphertexts.",
      [{ of: { operation: "add a plaintext" }, to: { operation: "multiply" }, atLeast: 1 }],
      "The paper's time probably includes encoding a whole plaintext.",
    ),
  ],
};

/** Each gate takes the last one's result, so that no two are the same gate. */
const GATES = timed("a = true, b = false", "EncBool", {
  NAND: "r = !(a & b); a = r",
  AND: "r = a & b; a = r",
  XOR: "r = a ^ b; a = r",
});

const gates: StudyInput = {
  id: "gates",
  title: "Bootstrapped gates",
  description: "NAND, AND and XOR, and the keys for them, under the two ways of bootstrapping a bit.",
  paper,
  covers: ["J3"],
  notes: [
    FOR_TFHE,
    "OpenFHE stands in for PALISADE, and its AP method for FHEW. Each library has its own 128-bit parameter set.",
    "OpenFHE has its set for a low probability of failure. For FHEW the playground gives it a smaller base, for smaller keys and slower gates.",
  ],
  programs: { gates: GATES.source },
  parts: {
    Gates: {
      program: "gates",
      operations: GATES.names,
      options: { opt: 0, threads: 1, defines: { TIMES: 8 } },
      small: { sweep: { backend: ["tfhe-boolean", "openfhe-cggi"] } },
      sweep: { backend: ["tfhe-boolean", "openfhe-cggi", "openfhe-fhew"] },
      measure: ["latency"],
    },
  },
  findings: [
    {
      experiment: "J3",
      claim: "TFHE's method beats FHEW's.",
      checks: [
        {
          part: "Gates",
          measure: "latency",
          where: { operation: [...GATES.names, "make keys"] },
          of: { backend: "openfhe-cggi" },
          to: { backend: "openfhe-fhew" },
          atMost: 1,
        },
      ],
    },
    {
      experiment: "J3",
      claim: "The dedicated TFHE library beats PALISADE.",
      checks: [
        {
          part: "Gates",
          measure: "latency",
          where: { operation: GATES.names },
          of: { backend: "tfhe-boolean" },
          to: { backend: "openfhe-cggi" },
          atMost: 1,
        },
      ],
    },
    { experiment: "J3", claim: "The dedicated FHEW library beats PALISADE.", remark: "OpenFHE stands in for both." },
    {
      experiment: "J3",
      claim: "Encrypting and decrypting take under 5 ms.",
      checks: [{ part: "Gates", measure: "latency", of: { operation: CLIENT.slice(1) }, atMost: 5 }],
    },
  ],
};

export const JIANG = [libraries, depth, gates];
