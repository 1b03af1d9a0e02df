/** An `if` on an encrypted condition: both branches are run, and whatever either changed is then selected. */

import { Op } from "../../circuit/circuit.ts";
import { invalid, type Span } from "../../common/problem.ts";
import type { Type } from "../check/types.ts";
import type { Machine, Value } from "./machine.ts";

/** A variable, or an element at public indices. */
export interface Location {
  slot: number;
  path: number[];
  type: Type;
  name: string;
  span: Span;
}

interface Change {
  container: Value[];
  index: number;
  values: [before: Value, after: Value];
  span: Span;
}

export interface Speculation {
  callDepth: number;
  firstLocal: number;
  changes: Change[];
  /** The keys are a slot and a path. Both branches share it. */
  touched: Map<string, Location>;
}

function keyOf(slot: number, path: number[]): string {
  return `${slot} ${path}`;
}

function holderOf({ variables }: Machine, { slot, path }: Location): [container: Value[], index: number] {
  let [container, index] = [variables, slot];
  for (const next of path) [container, index] = [container[index] as Value[], next];
  return [container, index];
}

export function requireCertain({ speculation, mayHaveReturned }: Machine, span: Span, what: string): void {
  if (speculation)
    invalid(
      span,
      `${what} cannot depend on an encrypted condition: the evaluator runs both branches. Move it after the \`if\`.`,
    );
  if (mayHaveReturned)
    invalid(
      span,
      `${what} cannot follow a \`return\` on an encrypted condition: the evaluator runs on regardless. Move it to the caller.`,
    );
}

/** Every change to a variable goes through here, so that a branch can be undone. */
export function write(machine: Machine, location: Location, value: Value): void {
  const [{ slot, path, span, name }, { speculation }] = [location, machine];
  const [container, index] = holderOf(machine, location);
  const isGlobal = slot < machine.globalCount;
  if (isGlobal && machine.mayHaveReturned)
    invalid(
      span,
      `\`${name}\` cannot be changed after a \`return\` on an encrypted condition. Use \`else\` in place of that \`return\`.`,
    );
  // What was declared inside the branch, or in a call from it, is gone when the branch ends.
  if (speculation && (isGlobal || (machine.callDepth === speculation.callDepth && slot < speculation.firstLocal))) {
    speculation.changes.push({ container, index, values: [container[index], value], span });
    speculation.touched.set(keyOf(slot, path), location);
  }
  machine.store(container, index, value, span);
}

/** `yes` where the condition holds and `no` elsewhere, element by element. A result that is not set yet is undefined. */
export function merge(
  machine: Machine,
  where: Omit<Location, "slot" | "path">,
  condition: number,
  yes: Value,
  no: Value,
): Value {
  const { type, name, span } = where;
  if (yes === no || yes === undefined || no === undefined) return yes ?? no;
  if (type.kind === "encrypted")
    return machine.circuit.node(Op.select, type.sized, span, condition, yes as number, no as number);
  if (type.kind !== "array") {
    invalid(
      span,
      `\`${name}\` is public, so it cannot depend on an encrypted condition. Make it encrypted or, if it is a counter, declare it inside the \`if\`.`,
    );
  }
  const [a, b] = [yes as Value[], no as Value[]];
  if (a.length !== b.length)
    invalid(span, `The size of \`${name}\` is public, so it cannot depend on an encrypted value. Give it one size.`);
  machine.chargeBulk(a.length);
  return a.map((item, i) => merge(machine, { ...where, type: type.element }, condition, item, b[i]));
}

function replay(machine: Machine, changes: Change[], forwards: boolean): void {
  for (const { container, index, values, span } of forwards ? changes : changes.toReversed())
    machine.store(container, index, values[Number(forwards)], span);
}

function copyOf(value: Value): Value {
  return Array.isArray(value) ? value.map(copyOf) : value;
}

/** Returns what each branch returned. */
export function speculate<T>(
  machine: Machine,
  test: { condition: number; span: Span; firstLocal: number },
  branches: (() => T)[],
): T[] {
  const { speculation: outer, mayHaveReturned: before, callDepth } = machine;
  const touched = new Map<string, Location>();
  const runs = branches.map((branch) => {
    const changes: Change[] = [];
    machine.speculation = { callDepth, firstLocal: test.firstLocal, changes, touched };
    machine.mayHaveReturned = before;
    const result = machine.nested(test.span, branch);
    replay(machine, changes, false);
    return { result, changes, mayHaveReturned: machine.mayHaveReturned };
  });
  machine.speculation = outer;
  machine.mayHaveReturned = before;

  // An array that was replaced whole stands for its elements.
  const locations = [...touched.values()].filter(
    ({ slot, path }) => !path.some((_, length) => touched.has(keyOf(slot, path.slice(0, length)))),
  );
  const [yes, no] = runs.map(({ changes }) => {
    replay(machine, changes, true);
    const values = locations
      .map((location) => holderOf(machine, location))
      .map(([container, index]) => copyOf(container[index]));
    replay(machine, changes, false);
    return values;
  });
  for (const [i, location] of locations.entries())
    write(machine, location, merge(machine, location, test.condition, yes[i], no[i]));
  machine.mayHaveReturned = runs[0].mayHaveReturned ?? runs[1].mayHaveReturned;
  return runs.map(({ result }) => result);
}
