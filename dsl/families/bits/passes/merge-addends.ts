import { lookupFor, resultsAt, truthOf } from "../truth.ts";
import { type Network, type Placed, placed } from "./network.ts";

/**
 * Where lookups only add two bits up, one lookup gives their sum as a digit: in a·b + c·d + …, the first two products
 * become one table on (a + b) + 3(c + d). That halves the cost of a multiplier's partial products.
 */
export function mergeAddends(network: Network): void {
  const { lookups, makers, uses, most } = network;
  const readers = new Map<number, number[]>();
  lookups.forEach((lookup, index) => {
    for (const value of lookup?.operands ?? []) {
      if (uses[value] <= 2 && lookups[makers[value]]?.results.length === 1)
        readers.set(value, [...(readers.get(value) ?? []), index]);
    }
  });

  function makerOf(value: number): Placed | undefined {
    const maker = lookups[makers[value]];
    const isPrivate = readers.get(value)?.length === uses[value];
    return isPrivate && most[value] === 1 && maker?.results.length === 1 && maker.operands.length <= 3
      ? maker
      : undefined;
  }

  /** `x` is made first, and the digit takes the place of `y`. With opposite weights, it counts 1 − x. */
  function merge(x: number, y: number): boolean {
    const [first, second, places] = [makerOf(x), makerOf(y), readers.get(x) ?? []];
    if (!first || !second || `${places}` !== `${readers.get(y)}`) return false;
    const sums = places.map((place) => lookups[place] as Placed);
    const weightIn = ({ operands, weights }: Placed, value: number): number => weights[operands.indexOf(value)];
    const sign = weightIn(sums[0], x) / weightIn(sums[0], y);
    const operands = [...new Set([...first.operands, ...second.operands])];
    const isEven = Math.abs(sign) === 1 && sums.every((sum) => weightIn(sum, x) === sign * weightIn(sum, y));
    if (!isEven || !network.areFewBits(operands)) return false;
    const truth = truthOf(operands, (bitOf) => (resultsAt(first, bitOf) ^ Number(sign < 0)) + resultsAt(second, bitOf));
    const digit = lookupFor(operands, truth, 1);
    if (!digit) return false;
    network.replace(makers[x], null);
    network.replace(makers[y], placed(digit, operands, [y]));
    most[y] = Math.max(1, ...truth);
    // These now have another reader than the one on record.
    for (const value of operands) readers.delete(value);
    for (const [i, sum] of sums.entries()) {
      const [at, constant] = [sum.operands.indexOf(x), sum.constant + (sign < 0 ? weightIn(sum, x) : 0)];
      const [operands, weights] = [sum.operands.toSpliced(at, 1), sum.weights.toSpliced(at, 1)];
      network.replace(places[i], placed({ weights, constant, tables: sum.tables }, operands, sum.results));
    }
    return true;
  }

  for (let index = 0; index < lookups.length; index++) {
    const waiting: number[] = [];
    for (const value of lookups[index]?.operands.filter(makerOf).sort((a, b) => makers[a] - makers[b]) ?? []) {
      const partner = waiting.findLastIndex((earlier) => merge(earlier, value));
      if (partner < 0) waiting.push(value);
      else waiting.splice(partner, 1);
    }
  }
}
