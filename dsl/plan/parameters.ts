import type { EncryptedBackend } from "../backends.ts";
import { securityOf } from "../levelled/parameters/security.ts";
import type { Meaning } from "../meaning.ts";
import { bitLength, product } from "../modular.ts";
import { type Parameters, reportedNumber } from "../schemas/report.ts";
import type { Pinned } from "../schemas/request.ts";
import type { Plan } from "./plan.ts";

/** The report's account of a ring. It is given the planned one first, and then the one that the library built. */
export function ringParameters(ringDegree: number, primes: bigint[], pinned: Pinned): Parameters {
  const modulusBits = bitLength(product(primes));
  const securityBits = securityOf(ringDegree, modulusBits, pinned.security ?? 128);
  return { ringDegree, modulusBits, modulusChain: primes.map(bitLength), securityBits, insecure: securityBits === 0 };
}

export function parametersOf(
  { header }: Plan,
  backend: EncryptedBackend,
  meaning: Meaning,
  pinned: Pinned,
): Parameters {
  const { encoding, ring, slots, keys } = header;
  const common: Parameters = {
    encoding: encoding.kind,
    ...(encoding.kind === "bits" && { wordSize: encoding.width }),
    sizedFromValues: meaning.kind === "exact" || meaning.kind === "real",
  };
  if (backend.family !== "levelled") {
    const { parameterSet, ringDegree, lweDimension, modulusBits } = backend;
    return { parameterSet, ringDegree, lweDimension, modulusBits, securityBits: 128, insecure: false, ...common };
  }
  if (!ring) throw new Error("a levelled plan has no ring");
  const bootstrapping = keys.bootstrapping ? backend.bootstrapping : undefined;
  return {
    ...ringParameters(ring.ringDegree, [...ring.primes, ...ring.specialPrimes], pinned),
    ...(bootstrapping && { modulusBits: bootstrapping.modulusBits, securityNote: bootstrapping.security }),
    ...(encoding.kind === "real"
      ? { scaleBits: Math.round(Math.log2(ring.levels[0].scale)), precisionBits: encoding.precisionBits }
      : { plainModulus: reportedNumber(ring.plainModulus) }),
    slots,
    rotationKeys: keys.rotations.length,
    ...common,
  };
}
