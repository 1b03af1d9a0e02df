/** Interval analysis: how large each value can get while the inputs stay in their declared ranges. */

import { FUNCTIONS } from "../approximate/functions.ts";
import { argumentOf, type Circuit, isComparison, Op, operandOf, spanOf, typeOf } from "../circuit/circuit.ts";
import { type SlotSemantics, walkRows } from "../circuit/rows.ts";
import { hullOf, type Interval, modulusOf, numberOf, rawOf, rawRangeOf, type Scalar, wrapTo } from "../meaning.ts";
import { bitLength } from "../modular.ts";
import { invalid } from "../problem.ts";
import { conversionShift, exact } from "./integers.ts";
import type { Ranges } from "./ranges.ts";
import { inputAt, realOperation } from "./run.ts";

/** For an operation that is monotonic in each operand. A square is never negative. */
function atCorners<T extends Scalar>(
  circuit: Circuit,
  node: number,
  [a, b = a]: Interval<T>[],
  zero: T,
  apply: (operands: T[]) => T,
): Interval<T> {
  const isSquare = circuit.ops[node] === Op.multiply && operandOf(circuit, node, 0) === operandOf(circuit, node, 1);
  if (!isSquare) return hullOf([apply([a[0], b[0]]), apply([a[0], b[1]]), apply([a[1], b[0]]), apply([a[1], b[1]])]);
  return hullOf([...a, ...(a[0] < 0 && a[1] > 0 ? [zero] : [])].map((x) => apply([x, x])));
}

function imageOf(
  circuit: Circuit,
  node: number,
  domain: Interval<number>,
  ranges: Ranges,
  isPadding: boolean,
): Interval<number> {
  const site = argumentOf(circuit, node);
  ranges.includeArgument(site, domain, isPadding);
  const { at, bounds } = FUNCTIONS[circuit.sites[site].name];
  return bounds ?? hullOf(domain.map(at));
}

/** Of a node's result before it wraps. */
export function integerInterval(circuit: Circuit, node: number, operands: Interval<bigint>[]): Interval<bigint> {
  const [op, [a, b, c]] = [circuit.ops[node], operands];
  if (op === Op.add) return [a[0] + b[0], a[1] + b[1]];
  const isNatural = operands.every(([least]) => least >= 0n);
  const reach = (interval: readonly bigint[]): bigint => hullOf(interval.flatMap((end) => [end, -end]))[1];
  if (isComparison(op)) return [0n, 1n];
  if (op === Op.select) return hullOf([...b, ...c]);
  if (op === Op.convert)
    return [a[0] << BigInt(conversionShift(circuit, node)), a[1] << BigInt(conversionShift(circuit, node))];
  if (op === Op.remainder) return [isNatural ? 0n : -reach(a), b[0] > 0n ? hullOf([reach(a), b[1] - 1n])[0] : reach(a)];
  if ((op === Op.divide || op === Op.divideDown) && b[0] <= 0n && b[1] >= 0n) return [-reach(a) - 1n, reach(a)];
  if (op === Op.and && (a[0] >= 0n || b[0] >= 0n))
    return [0n, hullOf([a, b].filter(([least]) => least >= 0n).map(([, most]) => most))[0]];
  if (op === Op.and || op === Op.or || op === Op.xor || (op === Op.shiftRightLogical && !isNatural)) {
    const top = 1n << BigInt(op === Op.shiftRightLogical ? 64 : bitLength(reach([...a, ...b])));
    return [isNatural ? 0n : -top, top - 1n];
  }
  return atCorners(circuit, node, operands, 0n, (ends) => exact(op, ends, argumentOf(circuit, node)));
}

function integerSemantics(circuit: Circuit, ranges: Ranges): SlotSemantics<Interval<bigint>> {
  const modulus = modulusOf(circuit.meaning);
  function settle(interval: Interval<bigint>, node: number): Interval<bigint> {
    const type = typeOf(circuit, node);
    if (type) return interval.every((end) => wrapTo(type, end) === end) ? interval : rawRangeOf(type);
    if (modulus) return [0n, modulus - 1n];
    for (const end of interval) ranges.includeInteger(end, node, "can reach, within the declared ranges,");
    return interval;
  }
  return {
    constant: (value, node) => settle([value, value] as Interval<bigint>, node),
    input(index, slot, node) {
      const value = inputAt(circuit, index, slot);
      return settle((circuit.bounds.get(node) ?? [value, value]) as Interval<bigint>, node);
    },
    apply(node, operands, isPadding) {
      const [op, type, [a, b]] = [circuit.ops[node], typeOf(circuit, node), operands];
      if (op === Op.approximate && type) {
        const [least, most] = imageOf(
          circuit,
          node,
          hullOf(a.map((end) => Number(numberOf(end, type)))),
          ranges,
          isPadding,
        );
        return settle([rawOf(least, type), rawOf(most, type)], node);
      }
      if (isComparison(op) && !type) settle([a[0] - b[1], a[1] - b[0]], node);
      return settle(integerInterval(circuit, node, operands), node);
    },
  };
}

function realSemantics(circuit: Circuit, ranges: Ranges): SlotSemantics<Interval<number>> {
  const declared = (node: number): Interval<number> | undefined =>
    circuit.bounds.get(node) as Interval<number> | undefined;
  return {
    constant: (value) => [Number(value), Number(value)],
    input: (index, slot, node) => declared(node) ?? hullOf([Number(inputAt(circuit, index, slot))]),
    apply(node, operands, isPadding) {
      const op = circuit.ops[node];
      const interval =
        declared(node) ??
        (op === Op.approximate
          ? imageOf(circuit, node, operands[0], ranges, isPadding)
          : atCorners(circuit, node, operands, 0, (ends) => realOperation(op, ends)));
      if (interval.every(Number.isFinite)) return interval;
      return invalid(spanOf(circuit, node), "Within the declared ranges, this can overflow a double. Narrow them.");
    },
    visit(node, { items, fill }) {
      ranges.includeMagnitude(
        node,
        items.reduce((most, interval) => Math.max(most, -interval[0], interval[1]), Math.max(0, -fill[0], fill[1])),
      );
    },
  };
}

/** The slots of a list mostly share one declared range, so a node's last result is the next slot's too. */
function remembering<T>(semantics: SlotSemantics<T>): SlotSemantics<T> {
  let last: { node: number; operands: T[]; result: T } | undefined;
  function apply(node: number, operands: T[], isPadding: boolean): T {
    const known =
      last?.node === node && last.operands.every((operand, i) => operand === operands[i]) ? last : undefined;
    last = known ?? { node, operands, result: semantics.apply(node, operands, isPadding) };
    return last.result;
  }
  return { ...semantics, apply };
}

function hasDeclaredRanges({ bounds, ops }: Circuit): boolean {
  return [...bounds.keys()].some((node) => ops[node] === Op.input);
}

/** Widens the cleartext run's ranges to cover the declared ones. An input without one counts with its value. */
export function coverDeclaredRanges(circuit: Circuit, ranges: Ranges): void {
  if (!hasDeclaredRanges(circuit)) return;
  if (circuit.meaning.kind !== "real") {
    walkRows(circuit, remembering(integerSemantics(circuit, ranges)));
    return;
  }
  // Precision is relative to what is printed, so the smallest that it can be is the hardest case.
  ranges.printed = walkRows(circuit, remembering(realSemantics(circuit, ranges))).map((slots = []) =>
    slots.reduce((most, [low, high]) => Math.max(most, low, -high), 0),
  );
}
