/** An export will meet other values than its example's, so each input that declares no range is given one here. */

import { hullOf, type Interval, type Scalar } from "../common/meaning.ts";
import { bitLength } from "../common/modular.ts";
import type { NamedInput } from "./inputs.ts";

/**
 * These go from the widest range to none. All but the first follow from the input's values: from zero to the next
 * power of two, between the powers of two around them, and from the least to the greatest.
 */
const WIDTHS = ["type", "fromZero", "powersOfTwo", "hull", "unknown"] as const;

export type Width = (typeof WIDTHS)[number];

/** After so many compilations, the inputs that are left keep the ranges that they have reached. */
const MOST_TRIALS = 40;

function powerAbove(size: Scalar): Scalar {
  if (typeof size === "number") return 2 ** Math.ceil(Math.log2(size || 1));
  return (1n << BigInt(Math.max(1, bitLength(size)))) - 1n;
}

function powerBelow(size: Scalar): Scalar {
  return typeof size === "number" ? 2 ** (Math.ceil(Math.log2(size)) - 1) : 1n << BigInt(bitLength(size) - 1);
}

export function rangeOf({ values, capacity }: NamedInput, width: Width): Interval | undefined {
  if (width === "unknown") return undefined;
  if (width === "type") return capacity;
  const [least, most] = hullOf(values);
  if (width === "hull") return [least, most];
  const [zero, leavesZero] = [typeof least === "number" ? 0 : 0n, width === "powersOfTwo"];
  const low = least < 0 ? -powerAbove(-least) : leavesZero && least > 0 ? powerBelow(least) : zero;
  const high = most > 0 || least >= 0 ? powerAbove(most) : leavesZero && most < 0 ? -powerBelow(-most) : zero;
  return [hullOf([low, capacity[0]])[1], hullOf([high, capacity[1]])[0]];
}

/** An exact integer or a real has no end that any parameters could reach. */
function widthsOf(input: NamedInput, wraps: boolean): Width[] {
  const own = WIDTHS.map((width) => (width === "type" && !input.type && !wraps ? "fromZero" : width));
  const ranges = own.map((width) => `${rangeOf(input, width)}`);
  // A narrower width can give the same range. It is then called by the wider one's name, which reveals less.
  return ranges.map((range) => own[ranges.indexOf(range)]);
}

/**
 * Finds the widest range for each input. First all are narrowed together until `attempt` gives a result, which it must
 * when all are unknown. Then they are widened again a step at a time, and a group that fails is halved, so one awkward
 * input among n costs about 2 log n attempts for each step.
 */
export function widestRanges<Result>(
  inputs: NamedInput[],
  wraps: boolean,
  attempt: (widths: Width[], best: Result | undefined) => Result | undefined,
): { widths: Width[]; result: Result } {
  const ladders = inputs.map((input) => widthsOf(input, wraps));
  const failed = new Set<string>();
  let best: { widths: Width[]; result: Result } | undefined;
  let trials = 0;
  function succeeds(widths: Width[]): boolean {
    if (best && `${widths}` === `${best.widths}`) return true;
    if (failed.has(`${widths}`) || trials++ >= MOST_TRIALS) return false;
    const result = attempt(widths, best?.result);
    if (result === undefined) failed.add(`${widths}`);
    else best = { widths, result };
    return result !== undefined;
  }
  /** Returns the inputs of the group that took the step. */
  function widened(group: number[], step: number): number[] {
    const members = new Set(group);
    if (succeeds(ladders.map((ladder, i) => (members.has(i) || !best ? ladder[step] : best.widths[i])))) return group;
    const half = group.length >> 1;
    return half === 0 ? [] : [group.slice(0, half), group.slice(half)].flatMap((part) => widened(part, step));
  }
  let step = WIDTHS.findIndex((_, each) => succeeds(ladders.map((ladder) => ladder[each])));
  for (let group = [...inputs.keys()]; step > 0; ) group = widened(group, --step);
  if (!best) throw new Error("no attempt gave a result");
  return best;
}
