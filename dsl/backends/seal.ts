import type { Descriptor } from "./descriptor.ts";

export const seal: Descriptor = {
  name: "SEAL",
  language: "C++",
  licence: "MIT",
  rings: {
    traits: { primeBits: 60, mostPrimes: 63, specialPrimeLeads: false, encryptionRescales: true, roundsUpward: true },
  },
};
