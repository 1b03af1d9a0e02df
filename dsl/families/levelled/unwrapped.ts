/** Arithmetic on sized integers that do not wrap is exact, and takes one residue in place of a ciphertext for each bit. */

import { argumentOf, type Circuit, Op, operandOf, typeOf } from "../../circuit/circuit.ts";
import { slotLayout } from "../../circuit/slots.ts";
import { intervalsOf, isFlag } from "../../clear/node-intervals.ts";
import { Ranges } from "../../clear/ranges.ts";
import { hullOf, type Interval, rawRangeOf, WIDEST_INTEGER, wrapTo } from "../../common/meaning.ts";
import { rewriteCircuit, withTypesDropped } from "../../passes/optimise/rewrite.ts";
import type { Job } from "./job.ts";

const MOVES = [Op.input, Op.constant, Op.list, Op.convert, Op.rotate, Op.select];
const ARITHMETIC = [Op.add, Op.subtract, Op.multiply, Op.negate, Op.complement, Op.shiftLeft, Op.sumSlots];
/** The analysis gives all of this to what outgrows it, which no type holds. */
const UNBOUNDED = { width: 2 * WIDEST_INTEGER + 2, signed: true };
/** Arithmetic on bits takes minutes from this width on, so there it is worth letting the values size the plan. */
const LEAST_WIDTH_BY_VALUES = 32;

/** By node: what it would lie in if nothing wrapped. An input without a declared range counts with `rangeOf`. */
function unwrappedIntervals(circuit: Circuit, rangeOf: (node: number) => Interval | undefined): Interval<bigint>[] {
  const bounds = new Map(circuit.bounds);
  circuit.ops.forEach((op, node) => {
    const range = op === Op.input && !bounds.has(node) && rangeOf(node);
    if (range) bounds.set(node, range);
  });
  return intervalsOf({ ...withTypesDropped(circuit), bounds }, UNBOUNDED);
}

/** Gives what all the sized values lie in, or undefined if one outgrows its type. */
function reachOf(circuit: Circuit, intervals: Interval<bigint>[]): Interval<bigint> | undefined {
  const holds = intervals.every((interval, node) => {
    const type = typeOf(circuit, node);
    return !type || interval.every((end) => wrapTo(type, end) === end);
  });
  return holds ? hullOf([0n, ...intervals.filter((_, node) => typeOf(circuit, node)).flat()]) : undefined;
}

/** Gives the job without its types, or undefined if they can matter. A plan that `isReused` reads no value. */
export function withoutTypes(job: Job, isReused: boolean): { job: Job; readsValues: boolean } | undefined {
  const { lowering, ranges, pinned, sharing } = job;
  const typed = lowering.circuit;
  const { meaning, types, ops, inputs } = typed;
  // Pinned sizes are meant for bits, and so are the keys of a room whose full plan has them.
  const keepsBits = pinned.ringDegree || pinned.modulusChain || pinned.depth || sharing?.style?.encoding === "bits";
  if (meaning.kind !== "exact" || types.length === 1 || !lowering.optimises || keepsBits) return undefined;
  if (types.some((type) => type?.fraction) || !ops.every((op) => MOVES.includes(op) || ARITHMETIC.includes(op)))
    return undefined;

  const intervals = unwrappedIntervals(typed, (node) => {
    const type = typeOf(typed, node);
    return type && rawRangeOf(type);
  });
  if (ops.some((op, node) => op === Op.select && !isFlag(intervals[operandOf(typed, node, 0)]))) return undefined;
  const byTypes = reachOf(typed, intervals);
  const readsValues = !byTypes && !isReused && types.some((type) => type && type.width >= LEAST_WIDTH_BY_VALUES);
  function valuesOf(node: number): Interval {
    const input = inputs[argumentOf(typed, node)];
    return Array.isArray(input) ? hullOf([0n, ...input]) : [input, input];
  }
  const reach = readsValues ? reachOf(typed, unwrappedIntervals(typed, valuesOf)) : byTypes;
  if (!reach) return undefined;

  const circuit = rewriteCircuit(withTypesDropped(typed), (out, node) => {
    if (ops[node] === Op.convert) return out.field(0);
    if (ops[node] !== Op.select) return out.copy();
    const [flag, yes, no] = [out.field(0), out.field(1), out.field(2)];
    return out.emit(Op.add, no, out.emit(Op.multiply, flag, out.emit(Op.subtract, yes, no)));
  });
  const [least, most] = hullOf([ranges.least, ranges.most, ...reach]);
  const exact = {
    lowering: { ...lowering, circuit, layout: slotLayout(circuit) },
    ranges: Object.assign(new Ranges(circuit), { least, most }),
  };
  return { job: { ...job, ...exact }, readsValues };
}
