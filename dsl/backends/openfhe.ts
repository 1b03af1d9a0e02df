import { type Shapes, seedOf } from "../common/blocks.ts";
import { type Descriptor, EPHEMERAL_SECRET } from "./descriptor.ts";

const GATES = {
  ringDegree: 1024,
  lweDimension: 556,
  modulusBits: 27,
  failureBits: 100,
  muxBootstraps: 3,
};

/** `keysPerCoefficient` is the number of RGSW ciphertexts in the bootstrapping key for each coefficient of the secret. */
function gateShapes(keysPerCoefficient: number): Shapes {
  const { ringDegree, lweDimension } = GATES;
  const seed = seedOf(32);
  const body = { count: 1, modulus: 2048n };
  // An RGSW ciphertext has two rows for each of three digits. Its modulus is the largest 27-bit prime that suits the ring.
  const bootstrapping = { count: lweDimension * keysPerCoefficient * 6 * ringDegree, modulus: 134215681n };
  // Key switching has a sample for each value of each of three digits in base 32.
  const switching = { count: ringDegree * 32 * 3, modulus: 32768n };
  return {
    secretKey: [{ count: lweDimension, modulus: 3n }],
    evaluationKeys: [seed, bootstrapping, seed, switching],
    input: [seed, body],
    output: [{ ...body, count: lweDimension }, body],
  };
}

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
    // CGGI has a key for each sign, and FHEW one for each of the 12 values but zero of each of three digits.
    { name: "CGGI", scheme: "cggi", parameterSet: "LPF_STD128", ...GATES, shapes: gateShapes(2) },
    {
      name: "FHEW",
      scheme: "fhew",
      parameterSet: "LPF_STD128 with refreshing keys in base 13",
      ...GATES,
      shapes: gateShapes(12 * 3),
    },
  ],
};
