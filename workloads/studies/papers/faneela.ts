import { backendTitle } from "#dsl";
import type { CheckInput, FindingInput, StudyInput } from "../format.ts";
import { CHAIN, upTo } from "./programs.ts";

const paper = "Faneela and others, “Cross-Platform Benchmarking of FHE Libraries”, 2025";
const BACKENDS = ["seal-bgv", "openfhe-bgv", "seal-ckks", "openfhe-ckks"];
const PLAINLY = { opt: 0, threads: 1, modulus: 65537 } as const;
const MODULI =
  "The paper gives no moduli. The plaintext modulus is 65537, and the others are the smallest that suffice.";

const SUM = [
  "const int ADDITIONS = 50;",
  "int main() {",
  "  input EncInt x = {1, 2, 3, 4}, y = {1, 0, 1, 1};",
  "  for (int i = 0; i < ADDITIONS; i++) x += y;",
  "  print_batched(x, 4);",
  "}",
];

function winners(experiment: string, part: string): FindingInput[] {
  const both = (of: Record<string, string>, to: Record<string, string>): CheckInput[] =>
    ["evaluateMs", "memory"].map((measure) => ({ part, measure, of, to, atMost: 1 }));
  return [
    {
      experiment,
      claim: "OpenFHE always beats SEAL, in time and in memory.",
      checks: both({ library: "openfhe" }, { library: "seal" }),
    },
    { experiment, claim: "BGV costs less than CKKS.", checks: both({ scheme: "bgv" }, { scheme: "ckks" }) },
  ];
}

const additions: StudyInput = {
  id: "additions",
  title: "Many additions",
  description: "Time and memory for 50 to 300 additions in a row, on three rings.",
  paper,
  covers: ["F1"],
  notes: [MODULI],
  programs: { sum: SUM },
  parts: {
    Additions: {
      program: "sum",
      options: { ...PLAINLY, params: { depth: 2 } },
      small: { sweep: { ADDITIONS: [50, 150, 300], ringDegree: [8192] } },
      sweep: { backend: BACKENDS, ADDITIONS: upTo(300, 50, 50), ringDegree: [8192, 16384, 32768] },
      across: "ADDITIONS",
      each: "ringDegree",
      measure: ["evaluateMs", "memory"],
    },
  },
  findings: [
    ...winners("F1", "Additions"),
    {
      experiment: "F1",
      claim: "300 additions on CKKS take 4 s on OpenFHE, and 7 s on SEAL.",
      checks: [
        {
          part: "Additions",
          measure: "evaluateMs",
          where: { ADDITIONS: 300, ringDegree: "most" },
          published: [
            [{ backend: "openfhe-ckks" }, 4000],
            [{ backend: "seal-ckks" }, 7000],
          ],
          atLeast: 0.2,
          atMost: 5,
        },
      ],
      remark: "The paper may have timed the set-up too, or a debug build.",
    },
  ],
};

const multiplications: StudyInput = {
  id: "multiplications",
  title: "Deep products",
  description: "Time and memory for 2 to 20 products in a row, and for a few on ever larger rings.",
  paper,
  covers: ["F2"],
  notes: [MODULI],
  programs: { chain: CHAIN },
  parts: {
    Depth: {
      program: "chain",
      options: PLAINLY,
      small: { sweep: { DEPTH: [2, 4, 6] } },
      sweep: { backend: BACKENDS, DEPTH: [2, 4, 8, 12, 16, 20] },
      across: "DEPTH",
      measure: ["evaluateMs", "memory"],
    },
    Ring: {
      program: "chain",
      options: PLAINLY,
      small: { sweep: { ringDegree: [8192, 16384] } },
      sweep: { backend: BACKENDS.slice(0, 2), ringDegree: [8192, 16384, 32768] },
      across: "ringDegree",
      measure: ["evaluateMs"],
    },
  },
  findings: [
    ...winners("F2", "Depth"),
    {
      experiment: "F2",
      claim: "At depth 20, SEAL takes at least 25 times as long as OpenFHE.",
      checks: [
        {
          part: "Depth",
          measure: "evaluateMs",
          where: { DEPTH: 20 },
          of: { library: "seal" },
          to: { library: "openfhe" },
          atLeast: 25,
        },
      ],
      remark: "The paper's SEAL ran on Windows, and its OpenFHE on Linux.",
    },
    ...Object.entries({ "seal-bgv": ["SEAL five", 4, 6], "openfhe-bgv": ["OpenFHE two", 1.5, 2.5] } as const).map(
      ([backend, [words, atLeast, atMost]]) => ({
        experiment: "F2",
        claim: `Doubling the ring makes BGV on ${words} times slower.`,
        checks: [
          {
            part: "Ring",
            measure: "evaluateMs",
            where: { backend },
            of: { ringDegree: "most" },
            to: { ringDegree: "half" },
            atLeast,
            atMost,
            figure: (atLeast + atMost) / 2,
          },
        ],
      }),
    ),
  ],
};

/** By backend and then by log₂ of the ring degree: the greatest depth that it serves. */
const SERVED = {
  "seal-bgv": { 12: 2, 13: 6, 14: 12, 15: 20 },
  "seal-ckks": { 13: 3, 14: 8, 15: 20 },
  "openfhe-bgv": { 14: 12, 15: 20 },
  "openfhe-ckks": { 14: 4, 15: 10, 16: 20 },
};

const ringDegrees: StudyInput = {
  id: "ring-degrees",
  title: "The ring for each depth",
  description: "The smallest secure ring with room for so many products in a row.",
  paper,
  covers: ["F3"],
  notes: [
    MODULI,
    "CKKS keeps its default precision. Each library builds the parameters, and does one product with them.",
  ],
  repeats: 1,
  sameParameters: false,
  programs: { chain: CHAIN },
  parts: {
    Rings: {
      program: "chain",
      options: { modulus: 65537, defines: { DEPTH: 1 } },
      small: { sweep: { depth: upTo(7, 2) } },
      sweep: { backend: BACKENDS, depth: upTo(20, 2) },
      across: "depth",
      measure: ["ringDegree", "modulusBits"],
    },
  },
  findings: Object.entries(SERVED).map(([backend, depths]) => ({
    experiment: "F3",
    claim: `On ${backendTitle(backend)}, ${Object.entries(depths)
      .map(([power, most]) => `${2 ** Number(power)} serves up to depth ${most}`)
      .join(", ")}.`,
    checks: [
      {
        part: "Rings",
        measure: "ringDegree",
        where: { backend },
        published: upTo(20, 2).map((depth): [Record<string, number>, number] => [
          { depth },
          2 ** Number(Object.entries(depths).find(([, most]) => depth <= most)?.[0]),
        ]),
        atLeast: 1,
        atMost: 1,
      },
    ],
  })),
};

const platforms: StudyInput = {
  id: "platforms",
  title: "Platforms",
  description: "The same work as WebAssembly and natively. Add another machine's results to compare it too.",
  paper,
  covers: ["F1", "F2"],
  notes: [
    "On the page WebAssembly runs in the tab, and native code on the server. The command runs WebAssembly under Node.",
  ],
  programs: { sum: SUM, chain: CHAIN },
  parts: {
    Levelled: {
      options: { ...PLAINLY, params: { ringDegree: 16384, depth: 6 } },
      small: { options: { params: { ringDegree: 8192, depth: 2 } } },
      sweep: {
        work: {
          "300 additions": { program: "sum", options: { defines: { ADDITIONS: 300 } } },
          "2 products": { program: "chain" },
        },
        backend: [...BACKENDS, "lattigo-bgv", "lattigo-ckks"],
        runtime: ["native", "wasm"],
      },
      each: "work",
      measure: ["evaluateMs", "memory"],
    },
  },
  findings: [
    {
      experiment: "F1",
      claim: "Linux always beats Windows.",
      checks: [
        {
          part: "Levelled",
          measure: "evaluateMs",
          where: { runtime: "native" },
          of: { os: "Linux" },
          to: { os: "Windows" },
          atMost: 1,
        },
      ],
      remark: "It needs this study's results from Windows, on the same hardware.",
    },
    {
      claim: "Not from the paper: WebAssembly takes at most five times as long as native code.",
      checks: [
        { part: "Levelled", measure: "evaluateMs", of: { runtime: "wasm" }, to: { runtime: "native" }, atMost: 5 },
      ],
    },
  ],
};

export const FANEELA = [additions, multiplications, ringDegrees, platforms];
