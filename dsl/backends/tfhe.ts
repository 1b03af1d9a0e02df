import { type Block, type Shapes, seedOf } from "../common/blocks.ts";
import type { Descriptor } from "./descriptor.ts";

const SEED = seedOf(16);

interface Dimensions {
  ringDegree: number;
  lweDimension: number;
  modulusBits: number;
}

/** These are the polynomials in the mask of a ring sample, and the digits of each evaluation key. */
type KeyLayout = Record<"masks" | "bootstrapping" | "switching", number>;

/** A secret is a small key and a large one. Keys and inputs are the bodies of samples, after the seed of their masks. */
function sized(
  dimensions: Dimensions,
  { masks, bootstrapping, switching }: KeyLayout,
): Dimensions & { shapes: Shapes } {
  const { ringDegree, lweDimension, modulusBits } = dimensions;
  const bodies = (count: number): Block[] => [SEED, { count, modulus: 1n << BigInt(modulusBits) }];
  const shapes = {
    secretKey: [lweDimension, masks * ringDegree].map((count) => ({ count, modulus: 2n })),
    evaluationKeys: [
      ...bodies(lweDimension * bootstrapping * (masks + 1) * ringDegree),
      ...bodies(masks * ringDegree * switching),
    ],
    input: bodies(1),
    // An output is a whole sample under the small key, rounded as a bootstrap would round it.
    output: [{ count: lweDimension + 1, modulus: BigInt(2 * ringDegree) }],
  };
  return { ...dimensions, shapes };
}

export const tfhe: Descriptor = {
  name: "TFHE-rs",
  language: "Rust",
  licence: "BSD 3-Clause Clear, patented",
  bits: [
    {
      name: "Boolean",
      scheme: "cggi",
      parameterSet: "DEFAULT_PARAMETERS",
      ...sized({ ringDegree: 512, lweDimension: 805, modulusBits: 32 }, { masks: 3, bootstrapping: 2, switching: 5 }),
      failureBits: 64,
      muxBootstraps: 2,
    },
    {
      name: "shortint",
      scheme: "shortint",
      parameterSet: "PARAM_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128",
      ...sized({ ringDegree: 2048, lweDimension: 918, modulusBits: 64 }, { masks: 1, bootstrapping: 1, switching: 4 }),
      failureBits: 128,
      muxBootstraps: 1,
    },
  ],
};
