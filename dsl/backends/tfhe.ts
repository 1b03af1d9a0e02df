import type { Descriptor } from "./descriptor.ts";

export const tfhe: Descriptor = {
  name: "TFHE-rs",
  language: "Rust",
  licence: "BSD 3-Clause Clear, patented",
  bits: [
    {
      name: "Boolean",
      scheme: "cggi",
      parameterSet: "DEFAULT_PARAMETERS",
      ringDegree: 512,
      lweDimension: 805,
      modulusBits: 32,
      failureBits: 64,
      muxBootstraps: 2,
      shapes: { secretKey: [], evaluationKeys: [], input: [], output: [] },
    },
    {
      name: "shortint",
      scheme: "shortint",
      parameterSet: "PARAM_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128",
      ringDegree: 2048,
      lweDimension: 918,
      modulusBits: 64,
      failureBits: 128,
      muxBootstraps: 1,
      shapes: { secretKey: [], evaluationKeys: [], input: [], output: [] },
    },
  ],
};
