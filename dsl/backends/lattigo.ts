import { type Descriptor, EPHEMERAL_SECRET } from "./descriptor.ts";

export const lattigo: Descriptor = {
  name: "Lattigo",
  language: "Go",
  licence: "Apache 2.0",
  rings: {
    traits: {
      primeBits: 60,
      // The integer schemes convert between bases through arrays of 32 words.
      mostPrimes: 32,
      hybrid: "byCount",
      plainPrimeStep: 16,
      specialPrimeLeads: false,
      encryptionRescales: true,
      roundsUpward: false,
    },
    departures: { ckks: { mostPrimes: 63 } },
    bootstrapping: {
      ringDegree: 65536,
      scaleBits: 50,
      lastPrimes: [60],
      levels: 8,
      precisionBits: 28,
      bitsLost: 0.5,
      mostSlots: 32768,
      modulusBits: 1747,
      security: `${EPHEMERAL_SECRET} (as in Lattigo's preset N16QP1788H32768H32).`,
    },
  },
};
