import { type Descriptor, EPHEMERAL_SECRET } from "./descriptor.ts";

const GATES = {
  ringDegree: 1024,
  lweDimension: 556,
  modulusBits: 27,
  failureBits: 100,
  muxBootstraps: 3,
  shapes: { secretKey: [], evaluationKeys: [], input: [], output: [] },
};

export const openfhe: Descriptor = {
  name: "OpenFHE",
  language: "C++",
  licence: "BSD 2-Clause",
  rings: {
    traits: {
      // OpenFHE takes 60 bits natively, but 57 in a build without 128-bit integers, as Emscripten's can be. The lower
      // limit holds for both, so that they get the same plan.
      primeBits: 57,
      mostPrimes: 63,
      hybrid: "byBits",
      convertsRoughly: true,
      specialPrimeLeads: true,
      encryptionRescales: false,
      roundsUpward: false,
    },
    departures: { bfv: { secondBase: true }, bgv: { forgetsFactor: true } },
    bootstrapping: {
      ringDegree: 65536,
      scaleBits: 57,
      lastPrimes: [60, 57],
      levels: 8,
      precisionBits: 27,
      bitsLost: 0.85,
      mostSlots: 1024,
      modulusBits: 1747,
      security: `${EPHEMERAL_SECRET} (OpenFHE's SPARSE_ENCAPSULATED).`,
    },
  },
  bits: [
    { name: "CGGI", scheme: "cggi", parameterSet: "LPF_STD128", ...GATES },
    { name: "FHEW", scheme: "fhew", parameterSet: "LPF_STD128 with refreshing keys in base 13", ...GATES },
  ],
};
