/** Whoever compiled a program may be its evaluator, so a client does not take an interface's word for its security. */

import { gcd, isPrime } from "../common/modular.ts";
import { familyOf } from "../families/index.ts";
import { headersByModulus } from "../plan/moduli.ts";
import { isLevelled, type LevelledHeader } from "../plan/plan.ts";
import type { Parameters } from "../schemas/report.ts";
import type { OpenInterface } from "./interface.ts";

/** The security table holds only for the rings that it was worked out for. */
function ringFault({ ring, scheme, keys, slots }: LevelledHeader): string | undefined {
  const { ringDegree, plainModulus, primes, specialPrimes, levels } = ring;
  const all = [...primes, ...specialPrimes];
  if (keys.bootstrapping) return "it asks for bootstrapping keys";
  if (ringDegree < 2 || slots > ringDegree || levels.some((level) => level.primes > primes.length))
    return "its slots or its levels do not fit its ring";
  if (new Set(all).size < all.length || !all.every((prime) => prime % BigInt(2 * ringDegree) === 1n && isPrime(prime)))
    return "its moduli are not distinct primes that suit its ring";
  // BGV multiplies its noise by t, so a prime that divides t would leave the secret key with no noise to hide it.
  if (scheme !== "ckks" && all.some((prime) => gcd(prime, plainModulus) !== 1n))
    return "its plaintext modulus shares a factor with its ciphertext modulus";
  return undefined;
}

function faultOf(header: LevelledHeader): string | undefined {
  const headers = headersByModulus(header);
  const moduli = headers.map(({ ring }) => ring.plainModulus);
  const areUsable = header.scheme !== "ckks" && new Set(moduli).size === moduli.length && moduli.every(isPrime);
  if (moduli.length > 1 && !areUsable) return "its plaintext moduli are not distinct primes";
  return headers.map(ringFault).find(Boolean);
}

/** Gives the parameters as the client itself works them out, or throws if no secret should be encrypted under them. */
export function soundParameters({ backend, header }: OpenInterface, allowInsecure = false): Parameters {
  const fault = isLevelled(header) && faultOf(header);
  if (fault) throw new Error(`This interface is not safe to use: ${fault}. Compile the program again.`);
  const parameters = familyOf(backend).parametersOf(header, {});
  if (parameters.insecure && !allowInsecure)
    throw new Error(
      "This interface's parameters fall short of 128-bit security. To try them, pass `allowInsecure`, or --allow-insecure on the command line.",
    );
  return parameters;
}
