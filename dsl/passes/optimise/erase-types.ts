import { argumentOf, type Circuit, Op, operandsOf, typeOf } from "../../circuit/circuit.ts";
import { Scans } from "../../circuit/scans.ts";
import { integerInterval } from "../../clear/intervals.ts";
import { intervalsOf, isFlag, type WordFormat } from "../../clear/node-intervals.ts";
import { hullOf, type Interval, inputRangeOf, rawRangeOf } from "../../common/meaning.ts";
import { type Rewriter, rewriteCircuit, withTypesDropped } from "./rewrite.ts";

/** These give the same low bits whether or not their operands have wrapped yet. */
const CONGRUENT = [Op.add, Op.subtract, Op.multiply, Op.negate, Op.complement, Op.shiftLeft];
/** The analyses of an exact circuit take its values to have 64 bits, so only arithmetic may read a larger one. */
const LARGEST = 2n ** 62n;

function wrapped(out: Rewriter, value: number, [least, most]: Interval<bigint>): number {
  const masked = (node: number): number => out.emit(Op.and, node, out.constant(most - least));
  if (least === 0n) return masked(value);
  return out.emit(Op.add, masked(out.emit(Op.subtract, value, out.constant(least))), out.constant(least));
}

/**
 * Says in exact integers what a circuit says in words, and gives what all of those lie in. A value is masked only if it
 * can outgrow its type, and only once something can tell: on bytes, (a + b + c) < d becomes ((a + b + c) & 255) < d.
 * `format` is that of an EncInt. Undefined for fractions, for shifts that move a sign, and for very long products.
 */
export function eraseTypes(
  circuit: Circuit,
  format: WordFormat,
): { circuit: Circuit; reach: Interval<bigint> } | undefined {
  const { ops, meaning, types, bounds } = circuit;
  if (types.some((type) => type?.fraction)) return undefined;
  const [known, scans, isWord] = [intervalsOf(circuit, format), new Scans(circuit), meaning.kind === "word"];
  const wholes = types.map((type) =>
    type || isWord ? rawRangeOf(type ?? { ...format, name: "", fraction: 0 }) : type,
  );
  const isSeen = new Uint8Array(ops.length);
  for (const print of circuit.prints) if ("node" in print) isSeen[print.node] = 1;
  ops.forEach((op, node) => {
    if (!CONGRUENT.includes(op)) for (const operand of operandsOf(circuit, node)) isSeen[operand] = 1;
  });

  const intervals: Interval<bigint>[] = [];
  const isSmall = ([least, most]: Interval<bigint>): boolean => -least < LARGEST && most < LARGEST;
  function readsSmall(node: number): boolean {
    if (CONGRUENT.includes(ops[node]) || ops[node] === Op.convert) return true;
    const read = operandsOf(circuit, node).slice(0, ops[node] === Op.select ? 1 : undefined);
    return read.every((operand) => isSmall(intervals[operand]));
  }
  let [reach, isPossible]: [Interval<bigint>, boolean] = [[0n, 0n], true];
  function unwrapped(node: number): Interval<bigint> {
    const operands = operandsOf(circuit, node).map((operand) => intervals[operand]);
    // A negative value can be given for a word.
    if (ops[node] === Op.input && isWord && !typeOf(circuit, node) && !((bounds.get(node)?.[0] ?? -1) >= 0))
      return inputRangeOf(meaning) as Interval<bigint>;
    if (ops[node] === Op.sumSlots) {
      const [count, [[least, most]]] = [BigInt(argumentOf(circuit, node)), operands];
      return hullOf([0n, least * count, most * count]);
    }
    const canWrap = [...CONGRUENT, Op.convert, Op.divide].includes(ops[node]) && wholes[circuit.typeIndices[node]];
    return canWrap && !scans.isJoin(node) ? integerInterval(circuit, node, operands) : known[node];
  }

  function exactly(out: Rewriter, node: number): number {
    const [op, [first]] = [ops[node], operandsOf(circuit, node)];
    const isPlainWord = isWord && first !== undefined && !typeOf(circuit, first);
    if (op === Op.convert) return out.field(0);
    if (scans.isJoin(node)) return out.emit(Op.add, out.field(0), out.field(1));
    if (op === Op.select && isPlainWord && !isFlag(intervals[first]))
      return out.emit(op, out.emit(Op.and, out.field(0), out.constant(1n)), out.field(1), out.field(2));
    if (op === Op.shiftRightLogical && intervals[first][0] < 0n) isPossible = false;
    if (op === Op.shiftRight && isPlainWord && intervals[first][1] >> BigInt(format.width - 1)) isPossible = false;
    return out.copy();
  }

  const untyped: Circuit = { ...withTypesDropped(circuit), bounds: new Map(), meaning: { kind: "exact" } };
  const erased = rewriteCircuit(untyped, (out, node) => {
    if (!isPossible) return 0;
    const [value, interval, whole] = [exactly(out, node), unwrapped(node), wholes[circuit.typeIndices[node]]];
    if (ops[node] === Op.input) out.builder.bounds.set(value, interval);
    const wraps = whole && isSeen[node] && (interval[0] < whole[0] || interval[1] > whole[1]);
    if (interval[0] < reach[0] || interval[1] > reach[1]) reach = hullOf([...reach, ...interval]);
    if (wraps) reach = hullOf([...reach, ...whole, interval[1] - whole[0], whole[1] - whole[0]]);
    const fits = whole && interval[0] >= whole[0] && interval[1] <= whole[1];
    isPossible &&= readsSmall(node) && (fits || (isSmall(interval) && (!wraps || isSmall(whole))));
    intervals.push(wraps ? whole : interval);
    return wraps ? wrapped(out, value, whole) : value;
  });
  return isPossible ? { circuit: erased, reach } : undefined;
}
