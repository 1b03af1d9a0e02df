import { Interner } from "../../../common/interner.ts";
import { entriesOf, type Lookup, reachOf } from "../lookup.ts";
import { lookupFor, resultsAt, truthOf } from "../truth.ts";
import { type Network, placed } from "./network.ts";

function joined(network: Network, a: Lookup, b: Lookup): Lookup | undefined {
  const tables = [...a.tables, ...b.tables];
  const isSameIndex =
    a.constant === b.constant &&
    a.operands.every((value, i) => value === b.operands[i] && a.weights[i] === b.weights[i]);
  if (isSameIndex && reachOf(a, (value) => network.most[value])[1] < entriesOf(tables.length))
    return { operands: a.operands, weights: a.weights, constant: a.constant, tables };
  if (!network.areFewBits(a.operands)) return undefined;
  const truth = truthOf(a.operands, (bitOf) => resultsAt(a, bitOf) + 16 ** a.tables.length * resultsAt(b, bitOf));
  return lookupFor(a.operands, truth, tables.length);
}

/** One blind rotation serves several tables on the same operands: a full adder's sum and carry take one, not two. */
export function shareRotations(network: Network): void {
  const latest = new Map<number, number>();
  const keys = new Interner(network.lookups.length);
  network.lookups.forEach((lookup, index) => {
    if (!lookup) return;
    const key = keys.numberOf(lookup.operands.toSorted((a, b) => a - b));
    const place = latest.get(key) ?? -1;
    const earlier = network.lookups[place];
    const both = earlier && joined(network, earlier, lookup);
    if (both) {
      network.replace(index, null);
      network.replace(place, placed(both, both.operands, [...earlier.results, ...lookup.results]));
    } else latest.set(key, index);
  });
}
