/** The circuit's operations on words that are held in digits. */

import { type Circuit, countUses, extremeOf, Op, operandOf, typeOf } from "../../../circuit/circuit.ts";
import { intervalsOf, type WordFormat } from "../../../clear/node-intervals.ts";
import type { Lowering } from "../../../plan/lowering.ts";
import { addendsOf, isSum } from "../addends.ts";
import { shiftedBits } from "../shifts.ts";
import { widthOf } from "../widths.ts";
import { sumOf } from "./arithmetic.ts";
import { isInputBit, isPublic } from "./bits.ts";
import { type Choice, choiceOf, chosenWord, joinedChoices } from "./choices.ts";
import { isEqual, isLess } from "./comparisons.ts";
import { divide } from "./division.ts";
import type { Logic, Word } from "./logic.ts";
import { ordered } from "./ordering.ts";
import { selected } from "./selection.ts";
import { isInside, SmallFunctions } from "./small-functions.ts";
import { listOf } from "./tables.ts";
import { type Value, valueAt } from "./values.ts";
import { summedNodes, waitingAcrossTypes } from "./waiting-sums.ts";

/** Past this many addends a sum is worked out, so that they do not all stay in memory until its end. */
const MOST_ADDENDS = 256;

export class DigitWords {
  private readonly circuit: Circuit;
  private readonly widths: Int16Array;
  private readonly uses: Int32Array;
  /** By node: how many prints read it. */
  private readonly prints: Int32Array;
  /** By comparison: how many minima and maxima read it. */
  private readonly extremes: Int32Array;
  private readonly waits: Uint8Array;
  private readonly summed: Uint8Array;
  private readonly functions: SmallFunctions;
  /** So many rotations have been put down to some value. */
  private metered = 0;

  constructor(
    private readonly logic: Logic,
    lowering: Lowering,
    private readonly format: WordFormat,
  ) {
    const { circuit } = lowering;
    const intervals = intervalsOf(circuit, format);
    this.circuit = circuit;
    this.widths = Int16Array.from(intervals, widthOf);
    this.uses = countUses(circuit);
    this.prints = new Int32Array(circuit.ops.length);
    for (const print of circuit.prints) if ("node" in print) this.prints[print.node]++;
    this.extremes = new Int32Array(circuit.ops.length);
    for (const node of circuit.ops.keys()) if (extremeOf(circuit, node)) this.extremes[operandOf(circuit, node, 0)]++;
    this.waits = waitingAcrossTypes(lowering, intervals, this.widths, (node) => this.formatOf(node));
    this.summed = summedNodes(circuit);
    this.functions = new SmallFunctions(logic, circuit, intervals, this.widths);
  }

  private formatOf(node: number): WordFormat {
    return typeOf(this.circuit, node) ?? this.format;
  }

  /** Gives a word of a node's type. Its bits past those that its range needs are copies of its sign, or zero. */
  private narrowed(node: number, word: Word): Word {
    const [needed, { width }, { zero }] = [Math.abs(this.widths[node]), this.formatOf(node), this.logic.bits];
    if (word.length === width && needed === width) return word;
    const fill = this.widths[node] < 0 ? (word[needed - 1] ?? zero) : zero;
    return listOf(width, (place) => (place < needed ? (word[place] ?? zero) : fill));
  }

  constant(node: number, value: bigint): Value {
    return valueAt(node, undefined, this.functions.wrapped(node, value));
  }

  input(node: number, index: number, slot: number): Value {
    this.logic.network.node = node;
    const value = valueAt(node, this.narrowed(node, this.logic.bits.input(index, slot, Math.abs(this.widths[node]))));
    this.functions.trace(value, []);
    return value;
  }

  private give(value: Value, word: Word): Word {
    const { rotations } = this.logic.network;
    if (value.cost >= 0) value.cost += rotations - this.metered;
    this.metered = rotations;
    value.word = this.narrowed(value.node, word);
    value.addends = value.choice = undefined;
    return value.word;
  }

  /** Makes the bits that have been put off. What they need is made already, or is itself made in one step. */
  private wordOf(value: Value): Word {
    if (value.word) return value.word;
    const [{ logic, functions }, { node, known, addends, choice }] = [this, value];
    if (known !== undefined) {
      value.word = logic.bits.constant(known, this.formatOf(node).width);
      return value.word;
    }
    const [reader, width] = [logic.network.node, Math.abs(this.widths[node])];
    logic.network.node = node;
    let word: Word;
    if (addends) word = sumOf(logic, addends, width, this.prints[node] === this.uses[node]);
    else if (choice) word = chosenWord(logic, choice, width, (part) => this.operandWord(part, value));
    else word = functions.tabulated(value, value.narrowRoots as Value[], (root) => this.wordOf(root));
    logic.network.node = reader;
    return this.give(value, word);
  }

  /** Gives a value's bits for a print, or for an operation that depends on more than the value's roots. */
  finalWord(value: Value): Word {
    const { logic, functions } = this;
    const word = this.wordOf(value);
    if (value.isTable) return word;
    const reader = logic.network.node;
    const tables = functions.cheaperTables(value, (root) => this.wordOf(root));
    logic.network.node = reader;
    return tables ? this.give(value, tables) : word;
  }

  private operandWord(operand: Value, reader: Value): Word {
    return isInside(reader) ? this.wordOf(operand) : this.finalWord(operand);
  }

  private choiceAt(value: Value, [a, b, c]: Value[]): Choice | undefined {
    const op = this.circuit.ops[value.node];
    const own = (operand: Value, position: number): Choice | undefined =>
      this.uses[operandOf(this.circuit, value.node, position)] === 1 ? operand.choice : undefined;
    if (op === Op.add || op === Op.or || op === Op.xor) return joinedChoices(op, own(a, 0), own(b, 1));
    if (op !== Op.select || !a.test) return undefined;
    const choice = choiceOf(a, b, c, own(c, 2)) as Choice;
    // A long run of choices that each wait for the last would overflow the stack.
    for (const arm of [b, choice.otherwise, choice.index]) if (arm.choice) this.operandWord(arm, value);
    return choice;
  }

  /** Gives the minimum or the maximum of two numbers, where it is cheaper not to use their comparison. */
  private extreme(node: number, yes: Word, no: Word): Word | undefined {
    const { logic, circuit } = this;
    const kind = extremeOf(circuit, node);
    if (!kind || logic.bits.indexBits < 4) return undefined;
    const widths = [1, 2].map((position) => this.widths[operandOf(circuit, node, position)]);
    const signed = widths.some((each) => each < 0);
    const width = Math.max(...widths.map((each) => (each < 0 ? -each : each + Number(signed))));
    const [condition, isLong] = [operandOf(circuit, node, 0), width > 4];
    if (width < 3 || (isLong && this.extremes[condition] < this.uses[condition])) return undefined;
    if (width > 6 && logic.style.comparesInTrees) return undefined;
    const flipped = (word: Word): Word => (signed ? word.with(-1, logic.not(word[width - 1])) : word);
    const [a, b] = (kind === "min" ? [yes, no] : [no, yes]).map((word) =>
      logic.closedWord(flipped(word.slice(0, width))),
    );
    // Public bits are cheap to compare, and so are an input's, which come four at a time.
    if (isLong && [...a, ...b].some((bit) => isPublic(bit) || (width > 8 && isInputBit(bit)))) return undefined;
    logic.hasChains ||= width > 6;
    return flipped(ordered(logic, a, b)[Number(kind === "max")]);
  }

  private operated(node: number, [a, b, c]: Word[]): Word {
    const { logic, circuit } = this;
    const [op, first] = [circuit.ops[node], operandOf(circuit, node, 0)];
    const [sized, { signed }, width] = [typeOf(circuit, first), this.formatOf(first), Math.abs(this.widths[node])];
    switch (op) {
      case Op.complement:
        return a.map((bit) => logic.not(bit));
      case Op.convert:
      case Op.shiftLeft:
      case Op.shiftRight:
      case Op.shiftRightLogical:
        return listOf(width, shiftedBits(circuit, node, a, signed, logic.bits.zero));
      case Op.divide:
        return divide(logic, a, b, signed, "quotient");
      case Op.divideDown:
        return divide(logic, a, b, signed, "floor");
      case Op.remainder:
        return divide(logic, a, b, signed, "remainder");
      case Op.and:
      case Op.or:
      case Op.xor:
        return logic.bitwise(Op[op] as "and" | "or" | "xor", a.slice(0, width), b.slice(0, width));
      case Op.equal:
        return [isEqual(logic, a, b)];
      case Op.notEqual:
        return [logic.not(isEqual(logic, a, b))];
      case Op.less:
        return [isLess(logic, a, b, signed)];
      case Op.lessOrEqual:
        return [logic.not(isLess(logic, b, a, signed))];
      case Op.select: {
        const isFlag = !(sized || signed) || this.widths[first] === 1;
        const extreme = this.extreme(node, b, c);
        return extreme ?? selected(logic, isFlag ? a[0] : logic.any(a), b.slice(0, width), c.slice(0, width));
      }
      default:
        throw new Error(`${Op[op]} does not act on one word`);
    }
  }

  apply(node: number, operands: Value[]): Value {
    const { circuit, functions } = this;
    const [op, [a, b]] = [circuit.ops[node], operands];
    if (operands.every(({ known }) => known !== undefined)) {
      const known = operands.map((operand) => operand.known as bigint);
      return valueAt(node, undefined, functions.result(node, known));
    }
    const value = valueAt(node);
    this.logic.network.node = node;
    functions.trace(value, operands);
    if (op === Op.equal && (a.known ?? b.known) !== undefined)
      value.test = a.known === undefined ? { index: a, key: b.known as bigint } : { index: b, key: a.known };
    if (value.isTable) {
      // Roots that were put off could each wait for an earlier table, and overflow the stack in the end.
      for (const root of value.narrowRoots as Value[]) this.wordOf(root);
      return value;
    }
    if (op === Op.convert && this.waits[node] && a.addends) {
      value.addends = a.addends;
      return value;
    }
    value.choice = this.choiceAt(value, operands);
    if (value.choice) return value;
    if (!isSum(op) && op !== Op.multiply && op !== Op.sumSlots) {
      const words = operands.map((operand) => this.operandWord(operand, value));
      this.give(value, this.operated(node, words));
      // A sum will look this flag up in the end. If that is done now, its other readers need not take in its gate's leaves.
      if (this.summed[node] && this.uses[node] > 1 && Math.abs(this.widths[node]) === 1)
        this.logic.closedWord(this.finalWord(value));
      return value;
    }
    const { signed } = this.formatOf(operandOf(circuit, node, 0));
    value.addends = addendsOf(
      op,
      signed,
      operands,
      (operand) => this.operandWord(operand, value),
      (operand) => operand.addends,
    );
    if (!this.waits[node] || op === Op.sumSlots || value.addends.length >= MOST_ADDENDS) this.wordOf(value);
    return value;
  }
}
