import type { Bits } from "./bits.ts";
import { affine, type Form } from "./network.ts";

/**
 * Gives the carry out of each column, by Sklansky's tree with three branches. A span of columns is 0 if it stops a carry,
 * 1 if it passes one on, and 2 if it makes one. Such states add up as bits do: s0 + 2·s1 + 4·s2 passes a carry on when it is 7.
 */
export function carriesOf({ network, indexBits }: Bits, sums: readonly Form[], radices: readonly number[]): Form[] {
  const stateOf = (sum: Form, radix: number, isFirst: boolean): Form =>
    network.lookUp(sum, (value) => (isFirst ? Number(value >= radix) : 1 + Math.sign(value + 1 - radix)));

  /** A span that starts at the first column is simply its carry, and counts as the carry into the others. */
  function joined(spans: Form[], isFirst: boolean): Form {
    const weighted = spans.map((span, i) => affine(span, 2 ** Math.max(0, i - Number(isFirst)), 0));
    return stateOf(network.quietSum(weighted), 2 ** (spans.length - Number(isFirst)), isFirst);
  }

  function prefixes(start: number, end: number): Form[] {
    if (end - start === 1) return [stateOf(sums[start], radices[start], start === 0)];
    const size = Math.ceil((end - start) / (indexBits - Number(start > 0)));
    const [all, before]: Form[][] = [[], []];
    for (let from = start; from < end; from += size) {
      const own = prefixes(from, Math.min(end, from + size));
      all.push(...own.map((span) => (from === start ? span : joined([...before, span], start === 0))));
      before.push(own[own.length - 1]);
    }
    return all;
  }

  return sums.length === 0 ? [] : prefixes(0, sums.length);
}
