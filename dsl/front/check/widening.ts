/** `max(x, 300)` cannot have the type of an 8-bit x. Only unrolling knows a public operand's value, so it tells the checker. */

import { hullOf, type Interval, rawRangeOf, type Sized, WIDEST_INTEGER } from "../../common/meaning.ts";
import { bitLength } from "../../common/modular.ts";
import type { Span } from "../../common/problem.ts";
import { sizedType, type Type, WIDEST_FIXED } from "./types.ts";

/** This is the narrowest type with the same fraction that holds all of a type's integers, and some more. */
export function holding(type: Sized, more: readonly bigint[]): Type & { sized: Sized } {
  const [least, most] = hullOf([...rawRangeOf(type), ...more]);
  const width = least < 0n ? 1 + Math.max(bitLength(~least), bitLength(most)) : bitLength(most);
  return sizedType(width, least < 0n, type.fraction);
}

/** These are the operations whose results a public operand takes outside their type, with the integers to be held. */
export class Widenings {
  private readonly needs = new Map<string, Interval<bigint>>();

  get isEmpty(): boolean {
    return this.needs.size === 0;
  }

  require({ start, end }: Span, raws: bigint[]): void {
    const key = `${start} ${end}`;
    this.needs.set(key, hullOf([...raws, ...(this.needs.get(key) ?? [])]));
  }

  /** Only a type that is past 64 bits grows further. Past its limit, the result wraps with a warning, as any other does. */
  typeAt({ start, end }: Span, type: Type): Type {
    const needed = type.sized && this.needs.get(`${start} ${end}`);
    if (!type.sized || !needed) return type;
    const wide = holding(type.sized, needed);
    const widest = wide.sized.fraction > 0 ? WIDEST_FIXED : type.sized.width > 64 ? WIDEST_INTEGER : 64;
    return wide.sized.width <= widest ? wide : type;
  }
}
