import { argumentOf, type Circuit, isComparison, Op, spanOf } from "../circuit/circuit.ts";
import { type SlotSemantics, walkRows } from "../circuit/rows.ts";
import type { Lines } from "../lines.ts";
import { modulusOf, type Scalar } from "../meaning.ts";
import { reduce } from "../modular.ts";
import { invalid, type Problems } from "../problem.ts";
import { integerOperation, isRingOperation } from "./integers.ts";

/** All that a backend may learn from the values: how large they get. */
export interface Ranges {
  /** Of exact integers: the extremes of every value and compared difference. */
  least: bigint;
  most: bigint;
  /** Of reals, by node: the largest magnitude in any slot. */
  magnitudes: Float64Array;
  /** Of reals, by print: the largest magnitude printed. */
  printed: number[];
}

export interface ClearRun {
  /** By print. */
  outputs: Scalar[][];
  ranges: Ranges;
}

type Warn = (node: number, kind: string, message: () => string) => void;

function inputAt(circuit: Circuit, index: number, slot: number): Scalar {
  const input = circuit.inputs[index];
  return Array.isArray(input) ? input[slot] : input;
}

function integerSemantics(circuit: Circuit, ranges: Ranges, warn: Warn): SlotSemantics<bigint> {
  const { meaning, ops } = circuit;
  const operate = integerOperation(meaning);
  const modulus = modulusOf(meaning);
  const space = meaning.kind === "word" ? `in ${meaning.bits} bits` : `modulo ${modulus}`;

  function settle(value: bigint, node: number): bigint {
    if (modulus !== undefined) return value % modulus;
    if (value >= ranges.least && value <= ranges.most) return value;
    if (value !== BigInt.asIntN(64, value)) {
      const wayOut = "To let values wrap, choose a modulus (`#pragma modulus 65537`) or a word size.";
      invalid(spanOf(circuit, node), `This reaches ${value}, and an exact EncInt stops at 64 bits. ${wayOut}`);
    }
    if (value < 0n) ranges.least = value;
    else ranges.most = value;
    return value;
  }

  function warnOfWrap(node: number, what: string, value: bigint, size: bigint): void {
    const wrapped = (): string => `This ${what} wraps ${space}: ${value} becomes ${reduce(value, size)}.`;
    warn(
      node,
      "wrap",
      () => `${wrapped()} For the true value, drop the ${meaning.kind === "word" ? "word size" : "modulus"}.`,
    );
  }

  return {
    constant: (value, node) => settle(value as bigint, node),
    input: (index, slot, node) => settle(inputAt(circuit, index, slot) as bigint, node),
    apply(node, operands, isPadding) {
      const op = ops[node];
      const result = operate(op, operands, argumentOf(circuit, node));
      if (modulus === undefined && isComparison(op)) settle(operands[0] - operands[1], node);
      if (isPadding) return settle(result, node);
      if (modulus !== undefined && isRingOperation(op) && (result < 0n || result >= modulus)) {
        warnOfWrap(node, op === Op.multiply ? "product" : op === Op.add ? "sum" : "difference", result, modulus);
      }
      if ((op === Op.divide || op === Op.remainder) && operands[1] === 0n) {
        const gives = op === Op.divide ? "all ones" : "the dividend";
        warn(node, "zero", () => `This divides by zero, which the evaluator cannot notice. The result is ${gives}.`);
      }
      return settle(result, node);
    },
  };
}

function realOperation(op: Op, [a, b]: number[]): number {
  if (op === Op.negate) return -a;
  if (op === Op.add) return a + b;
  if (op === Op.subtract) return a - b;
  return op === Op.multiply ? a * b : a / b;
}

function realSemantics(circuit: Circuit, ranges: Ranges): SlotSemantics<number> {
  return {
    constant: (value) => value as number,
    input: (index, slot) => inputAt(circuit, index, slot) as number,
    apply(node, operands) {
      const result = realOperation(circuit.ops[node], operands);
      if (Number.isFinite(result)) return result + 0;
      const byZero = circuit.ops[node] === Op.divide && operands[1] === 0;
      const message = byZero
        ? "This divides by zero. Check the divisor first."
        : "This overflows a double. Scale the numbers down.";
      return invalid(spanOf(circuit, node), message);
    },
    visit(node, row) {
      ranges.magnitudes[node] = largestMagnitude(row.items, Math.abs(row.fill));
    },
  };
}

export function largestMagnitude(values: readonly Scalar[], least = 0): number {
  return values.reduce<number>((most, value) => Math.max(most, Math.abs(Number(value))), least);
}

/** Evaluates a circuit without encryption. Every encrypted run is checked against this. */
export function runClear(circuit: Circuit, lines: Lines, problems: Problems): ClearRun {
  const real = circuit.meaning.kind === "real";
  const ranges: Ranges = {
    least: 0n,
    most: 0n,
    magnitudes: new Float64Array(real ? circuit.ops.length : 0),
    printed: [],
  };
  const warned = new Set<string>();
  const warn: Warn = (node, kind, message) => {
    const span = spanOf(circuit, node);
    const key = `${kind} ${lines.lineOf(span.start)}`;
    if (!warned.has(key)) problems.warn(span, message());
    warned.add(key);
  };
  const rows: (Scalar[] | undefined)[] = real
    ? walkRows(circuit, realSemantics(circuit, ranges))
    : walkRows(circuit, integerSemantics(circuit, ranges, warn));
  const modulus = modulusOf(circuit.meaning);
  const outputs = circuit.prints.map((print, index): Scalar[] => {
    if ("plain" in print) return new Array(print.count).fill(print.plain);
    const slots = rows[index] ?? [];
    return modulus === undefined ? slots : slots.map((value) => reduce(value as bigint, modulus));
  });
  if (real) ranges.printed = outputs.map((values) => largestMagnitude(values));
  return { outputs, ranges };
}
