/** Reading and writing arrays. An encrypted index becomes a scan of every element that it could name. */

import { Op } from "../../circuit/circuit.ts";
import { balanced } from "../../common/balanced.ts";
import { modulusOf, rawRangeOf } from "../../common/meaning.ts";
import { invalid } from "../../common/problem.ts";
import { pathOf } from "../check/places.ts";
import type { Place, TypedOf } from "../check/tree.ts";
import { ENC_INT, scalarOfType, type Type } from "../check/types.ts";
import { zeroOf } from "./conversions.ts";
import { encryptedBinary } from "./encrypted.ts";
import { prepare, prepareNumber } from "./expressions.ts";
import type { Evaluate, Machine, Value } from "./machine.ts";
import { merge, write } from "./speculation.ts";

type Step = TypedOf<"element">;

function requireInside({ length }: Value[], index: number, step: Step): number {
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
  if (type.kind === "array") {
    const rows = choices as Value[][];
    if (rows.some((row) => row.length !== rows[0].length))
      invalid(span, "An encrypted index needs rows of one size, because a size is public.");
    return rows[0].map((_, i) =>
      chosen(
        machine,
        { type: type.element, span },
        flags,
        rows.map((row) => row[i]),
      ),
    );
  }
  const zero = zeroOf(machine, type, span) as number;
  const masked = flags.map((flag, i) => circuit.node(Op.select, type.sized, span, flag, choices[i] as number, zero));
  const join = type.sized || circuit.meaning.kind === "word" ? Op.or : Op.add;
  return balanced(masked, (a, b) => circuit.node(join, type.sized, span, a, b));
}

export function prepareElement(machine: Machine, element: Step): Evaluate {
  const { root, steps } = pathOf(element);
  if (steps.every(({ index }) => index.type.kind === "plain")) {
    const [array, index] = [
      prepare(machine, element.array) as Evaluate<Value[]>,
      prepareNumber(machine, element.index),
    ];
    return () => {
      const [at, items] = [index(), array()];
      return items[requireInside(items, at, element)];
    };
  }
  const [array, indices] = [prepare(machine, root), steps.map(({ index }) => prepareNumber(machine, index))];
  const lifted = (value: Value): Value =>
    Array.isArray(value) ? value.map(lifted) : machine.circuit.constant(BigInt(value), undefined, element.span);
  const isPublic = scalarOfType(root.type).kind === "plain";
  function read(scan: Scan, value: Value, level: number): Value {
    if (level === steps.length) return isPublic ? lifted(value) : value;
    const [items, step] = [value as Value[], steps[level]];
    if (step.index.type.kind === "plain")
      return read(scan, items[requireInside(items, scan.indices[level], step)], level + 1);
    const flags = scan.flagsFor(level, items);
    return chosen(
      machine,
      element,
      flags,
      flags.map((_, i) => read(scan, items[i], level + 1)),
    );
  }
  return () =>
    read(
      new Scan(
        machine,
        steps,
        indices.map((index) => index()),
      ),
      array(),
      0,
    );
}

export function prepareWrite(machine: Machine, place: Place): (value: Value) => void {
  const { root, steps } = pathOf(place);
  const [{ slot, name }, { type, span }] = [root as TypedOf<"variable">, place];
  if (steps.length === 0) {
    const location = { slot, path: [], type, name, span };
    return (value) => write(machine, location, value);
  }
  const indices = steps.map(({ index }) => prepareNumber(machine, index));
  function put(scan: Scan, held: Value, path: number[], guard: number | undefined, value: Value): void {
    const [items, level] = [held as Value[], path.length];
    const step = steps[level];
    if (!step) {
      const location = { slot, path, type, name, span };
      write(machine, location, guard === undefined ? value : merge(machine, location, guard, value, held));
    } else if (step.index.type.kind === "plain") {
      const at = requireInside(items, scan.indices[level], step);
      put(scan, items[at], [...path, at], guard, value);
    } else {
      const both = encryptedBinary(machine, "&&", ENC_INT, span);
      for (const [at, flag] of scan.flagsFor(level, items).entries())
        put(scan, items[at], [...path, at], guard === undefined ? flag : both(guard, flag), value);
    }
  }
  return (value) =>
    put(
      new Scan(
        machine,
        steps,
        indices.map((index) => index()),
      ),
      machine.variables[slot],
      [],
      undefined,
      value,
    );
}
