/** The sizes and ranges of keys and ciphertexts follow from a plan's header alone. */

import type { EncryptedBackend, LevelledBackend } from "../backends/backends.ts";
import { type Shape, type Shapes, seedOf } from "../common/blocks.ts";
import { headersByModulus } from "./moduli.ts";
import { type PlanHeader, ringOf } from "./plan.ts";
import { bitSetOf } from "./sets.ts";

const SEED = seedOf(32);

function ringShapes({ scheme, traits }: LevelledBackend, header: PlanHeader): Required<Shapes> {
  const { ringDegree: count, plainModulus, primes, specialPrimes, digitPrimes = 1, levels } = ringOf(header);
  const polynomial = (moduli: bigint[]): Shape => moduli.map((modulus) => ({ count, modulus }));
  const [fresh, whole] = [polynomial(primes), polynomial([...primes, ...specialPrimes])];
  const lowest = polynomial(primes.slice(0, levels[levels.length - 1].primes));
  const keys = Number(header.keys.relinearization) + header.keys.rotations.length;
  const digits = Math.ceil(primes.length / digitPrimes);
  // The integer schemes carry a factor that their modulus switches and products have put on the plaintext.
  const factor = scheme === "ckks" ? [] : [{ count: 1, modulus: plainModulus }];
  return {
    secretKey: [{ count, modulus: 3n }],
    evaluationKeys: Array.from({ length: keys * digits }, () => [SEED, ...whole]).flat(),
    input: [SEED, ...fresh],
    output: [...factor, ...lowest, ...lowest],
    shared: { publicKey: [SEED, ...(traits.encryptionRescales ? whole : fresh)], input: [...fresh, ...fresh] },
  };
}

/** With several plaintext moduli, a key or a ciphertext is that of each ring in turn. */
export function shapesOf(backend: EncryptedBackend, header: PlanHeader): Shapes {
  if (backend.family !== "levelled") return bitSetOf(backend, header).shapes;
  const rings = headersByModulus(header).map((each) => ringShapes(backend, each));
  return {
    secretKey: rings.flatMap(({ secretKey }) => secretKey),
    evaluationKeys: rings.flatMap(({ evaluationKeys }) => evaluationKeys),
    input: rings.flatMap(({ input }) => input),
    output: rings.flatMap(({ output }) => output),
    shared: {
      publicKey: rings.flatMap(({ shared }) => shared.publicKey),
      input: rings.flatMap(({ shared }) => shared.input),
    },
  };
}
