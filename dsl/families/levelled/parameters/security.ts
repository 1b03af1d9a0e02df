import { RING_DEGREES } from "../../../schemas/request.ts";

export type SecurityLevel = 128 | 192 | 256;

/**
 * The largest modulus in bits, key-switching primes included, by ring degree from 1024, for a uniform ternary secret
 * and a classical attacker. From Bossuat et al., "Security Guidelines for Implementing Homomorphic Encryption", 2024.
 */
const LARGEST_MODULUS: Record<SecurityLevel, number[]> = {
  128: [26, 53, 106, 214, 430, 868, 1747, 3523],
  192: [0, 36, 73, 147, 297, 597, 1199, 2411],
  256: [0, 27, 56, 114, 230, 462, 929, 1866],
};

export function largestModulusBits(ringDegree: number, security: SecurityLevel | "none"): number {
  // Without security, the bound is only that of the largest ring.
  if (security === "none") return Math.max(...LARGEST_MODULUS[128]);
  return LARGEST_MODULUS[security][(RING_DEGREES as readonly number[]).indexOf(ringDegree)] ?? 0;
}

/** The highest level, up to the one asked for, that a ring and modulus reach. 0 if they reach none. */
export function securityOf(ringDegree: number, modulusBits: number, asked: SecurityLevel | "none"): number {
  const levels = ([256, 192, 128] as const).filter((level) => level <= (asked === "none" ? 128 : asked));
  return levels.find((level) => modulusBits <= largestModulusBits(ringDegree, level)) ?? 0;
}
