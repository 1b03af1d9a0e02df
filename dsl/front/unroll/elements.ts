/** Reading and writing arrays. An encrypted index becomes a scan of every element that it could name. */

import { Op } from "../../circuit/circuit.ts";
import { balanced } from "../../common/balanced.ts";
import { modulusOf, rawRangeOf } from "../../common/meaning.ts";
import { invalid } from "../../common/problem.ts";
import type { TypedOf } from "../check/tree.ts";
import { ENC_INT, hasParts, isReal, isSecret, partOf, scalarOfType, type Type } from "../check/types.ts";
import { scalarOf, zeroOf } from "./conversions.ts";
import { encryptedBinary } from "./encrypted.ts";
import type { Machine, Value } from "./machine.ts";
import { type Location, merge, write } from "./speculation.ts";

export type Step = TypedOf<"element">;

export function requireInside({ length }: Value[], index: number, step: Step): number {
  if (index >= 0 && index < length) return index;
  const name = step.array.kind === "variable" ? `\`${step.array.name}\`` : "the array";
  const wayOut = length > 0 ? `Its indices go from 0 to ${length - 1}.` : "It is empty: give it a list or `new` first.";
  return invalid(step.span, `Index ${index} is outside ${name}. ${wayOut}`);
}

/** Tests whether each encrypted index of one access equals each position, once however many rows ask. */
class Scan {
  private readonly flags: number[][] = [];

  constructor(
    private readonly machine: Machine,
    private readonly steps: Step[],
    readonly indices: number[],
  ) {}

  flagsFor(level: number, array: Value[]): number[] {
    const [{ circuit }, step, node] = [this.machine, this.steps[level], this.indices[level]];
    const { type } = step.index;
    requireInside(array, 0, step);
    // Further positions would wrap, and be taken for earlier ones.
    const reach = Number(type.sized ? rawRangeOf(type.sized)[1] + 1n : (modulusOf(circuit.meaning) ?? array.length));
    const equal = encryptedBinary(this.machine, "==", type, step.span);
    this.flags[level] ??= [];
    const flags = this.flags[level];
    while (flags.length < Math.min(array.length, reach))
      flags.push(equal(node, circuit.constant(BigInt(flags.length), type.sized, step.span)));
    if (array.length < (circuit.indices.get(node)?.size ?? Number.POSITIVE_INFINITY))
      circuit.indices.set(node, { size: array.length, span: step.span });
    return flags.slice(0, array.length);
  }
}

/** At most one flag is set, so the masked choices can be added up, or for bits more cheaply ORed. */
function chosen(
  machine: Machine,
  { type, span }: { type: Type; span: Step["span"] },
  flags: number[],
  choices: Value[],
): Value {
  const { circuit } = machine;
  if (type.kind === "plain") {
    if (choices.every((choice) => choice === choices[0])) return choices[0];
    invalid(
      span,
      "An encrypted index cannot choose a struct whose public fields differ. Make them encrypted, or read one field.",
    );
  }
  if (hasParts(type)) {
    const rows = choices as Value[][];
    if (rows.some((row) => row.length !== rows[0].length))
      invalid(span, "An encrypted index needs rows of one size, because a size is public.");
    return rows[0].map((_, i) =>
      chosen(
        machine,
        { type: partOf(type, i), span },
        flags,
        rows.map((row) => row[i]),
      ),
    );
  }
  const zero = zeroOf(machine, type, span) as number;
  const masked = flags.map((flag, i) => circuit.node(Op.select, type.sized, span, flag, choices[i] as number, zero));
  const { kind } = circuit.meaning;
  const join = kind === "word" || (type.sized && kind !== "real") ? Op.or : Op.add;
  return balanced(masked, (a, b) => circuit.node(join, type.sized, span, a, b));
}

/** Reads the part of `root`, which was declared as `type`, at the end of the steps. */
export function readAt(machine: Machine, root: Value, type: Type, steps: Step[], indices: number[]): Value {
  const [scan, last] = [new Scan(machine, steps, indices), steps[steps.length - 1]];
  const lifted = (value: Value): Value =>
    Array.isArray(value)
      ? value.map(lifted)
      : machine.circuit.constant(scalarOf(value, isReal(scalarOfType(last.type)), last.span), undefined, last.span);
  function read(value: Value, held: Type, level: number): Value {
    if (level === steps.length) return isSecret(held) === isSecret(last.type) ? value : lifted(value);
    const [items, step] = [value as Value[], steps[level]];
    if (step.index.type.kind === "plain") {
      const at = requireInside(items, indices[level], step);
      return read(items[at], partOf(held, at), level + 1);
    }
    const flags = scan.flagsFor(level, items);
    const choices = flags.map((_, i) => read(items[i], partOf(held, i), level + 1));
    return chosen(machine, last, flags, choices);
  }
  return read(root, type, 0);
}

/** Changes the part of a variable at the end of the steps. `target` has that part's type, and no path yet. */
export function writeAt(machine: Machine, target: Location, steps: Step[], indices: number[], value: Value): void {
  const scan = new Scan(machine, steps, indices);
  function put(held: Value, path: number[], guard: number | undefined): void {
    const [items, level] = [held as Value[], path.length];
    const step = steps[level];
    if (!step) {
      const location = { ...target, path };
      write(machine, location, guard === undefined ? value : merge(machine, location, guard, value, held));
    } else if (step.index.type.kind === "plain") {
      const at = requireInside(items, indices[level], step);
      put(items[at], [...path, at], guard);
    } else {
      const both = encryptedBinary(machine, "&&", ENC_INT, target.span);
      for (const [at, flag] of scan.flagsFor(level, items).entries())
        put(items[at], [...path, at], guard === undefined ? flag : both(guard, flag));
    }
  }
  put(machine.frames[target.depth][target.slot], [], undefined);
}
