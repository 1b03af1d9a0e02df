import type { Budget } from "../../plan/builder.ts";
import type { Body } from "../../plan/plan.ts";
import { entriesOf, type Lookup, reachOf } from "../lookup.ts";
import { lookupFor, resultsAt, truthOf } from "../truth.ts";
import { Network } from "./network.ts";

function joined(network: Network, a: Lookup, b: Lookup): Lookup | undefined {
  const tables = [...a.tables, ...b.tables];
  const isSameIndex =
    a.constant === b.constant &&
    a.operands.every((value, i) => value === b.operands[i] && a.weights[i] === b.weights[i]);
  if (isSameIndex && reachOf(a, (value) => network.most[value])[1] < entriesOf(tables.length)) return { ...a, tables };
  if (!network.areFewBits(a.operands)) return undefined;
  const truth = truthOf(a.operands, (bitOf) => resultsAt(a, bitOf) + 16 ** a.tables.length * resultsAt(b, bitOf));
  return lookupFor(a.operands, truth, tables.length);
}

/** One blind rotation serves several tables on the same operands: a full adder's sum and carry take one, not two. */
export function shareRotations(body: Body, budget: Budget): Body {
  const network = new Network(body);
  const latest = new Map<string, number>();
  network.lookups.forEach((lookup, index) => {
    if (!lookup) return;
    const key = `${lookup.operands.toSorted((a, b) => a - b)}`;
    const place = latest.get(key) ?? -1;
    const earlier = network.lookups[place];
    const both = earlier && joined(network, earlier, lookup);
    if (both) {
      network.replace(index, null);
      network.replace(place, { ...both, results: [...earlier.results, ...lookup.results] });
    } else latest.set(key, index);
  });
  return network.finish(budget);
}
