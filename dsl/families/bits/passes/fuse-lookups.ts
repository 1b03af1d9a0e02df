import { lookupFor, MOST_BITS, resultsAt, truthOf } from "../truth.ts";
import { type Network, type Placed, placed } from "./network.ts";

function fused(network: Network, outer: Placed, inner: Placed): Placed | undefined {
  if (!inner.results.every((value) => network.uses[value] === Number(outer.operands.includes(value)))) return undefined;
  const others = outer.operands.filter((value) => !inner.results.includes(value));
  const operands = [...new Set([...inner.operands, ...others])];
  if (!network.areFewBits(operands)) return undefined;
  const truth = truthOf(operands, (bitOf) => {
    const made = resultsAt(inner, bitOf);
    return resultsAt(outer, (value) => {
      const table = inner.results.indexOf(value);
      return table < 0 ? bitOf(value) : Math.floor(made / 16 ** table) % 16;
    });
  });
  const lookup = lookupFor(operands, truth, outer.tables.length);
  return lookup && placed(lookup, operands, outer.results);
}

/**
 * Folds a lookup into the only one that reads it, where some weighted sum of their bits decides the results:
 * (a & b) | c becomes one table on a + b + 2c.
 */
export function fuseLookups(network: Network): void {
  const { lookups, makers } = network;
  for (let index = 0; index < lookups.length; index++) {
    for (
      let [i, outer] = [0, lookups[index]];
      outer && i < outer.operands.length && outer.operands.length <= MOST_BITS;
      i++
    ) {
      const place: number = makers[outer.operands[i]];
      const inner = lookups[place];
      const both: Placed | null | undefined = inner && fused(network, outer, inner);
      if (!both) continue;
      network.replace(place, null);
      network.replace(index, both);
      [i, outer] = [-1, both];
    }
  }
}
