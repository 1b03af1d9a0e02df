import type { Action, ActionOf, CheckedProgram } from "../check/tree.ts";
import { DOUBLE } from "../check/types.ts";
import { CircuitBuilder } from "../circuit/builder.ts";
import type { Circuit } from "../circuit/circuit.ts";
import type { Limits } from "../limits.ts";
import { invalid } from "../problem.ts";
import { scalarOf } from "./conversions.ts";
import { prepare, prepareArray, prepareIndex, prepareNumber } from "./expressions.ts";
import { Machine, type Value } from "./machine.ts";

/** Returns the jump that ended it, if one did. */
type Execute = () => ActionOf<"jump">["to"] | undefined;

function prepareAssignment(machine: Machine, { target, value, span }: ActionOf<"assign">): () => void {
  const [evaluate, { variables }] = [prepare(machine, value), machine];
  if (target.kind === "element") {
    const [array, indexIn] = [prepareArray(machine, target.array), prepareIndex(machine, target)];
    return () => {
      const items = array();
      items[indexIn(items)] = evaluate();
    };
  }
  const { slot } = target;
  if (target.type.kind !== "array") {
    return () => {
      variables[slot] = evaluate();
    };
  }
  return () => {
    const array = evaluate() as Value[];
    // Assignment copies. Any other array expression has just made a new one.
    if (value.kind === "variable") machine.allocate(array.length, span);
    machine.storeArray(slot, value.kind === "variable" ? array.slice() : array, span);
  };
}

function preparePrint(machine: Machine, print: ActionOf<"print">): () => void {
  const {
    span,
    value: { type },
  } = print;
  const value = prepare(machine, print.value);
  const slots = print.count ? prepareNumber(machine, print.count) : () => 1;
  return () => {
    const count = slots();
    if (count < 0) invalid(span, `This prints ${count} slots. The number cannot be negative.`);
    const printed =
      type.kind === "encrypted" ? { node: value() as number } : { plain: scalarOf(value(), type === DOUBLE, span) };
    machine.circuit.print({ span, count, ...printed });
  };
}

function prepareLoop(machine: Machine, loop: ActionOf<"loop">): Execute {
  const test = loop.test ? prepare(machine, loop.test) : () => 1;
  const [body, step] = [prepareAction(machine, loop.body), loop.step && prepareAction(machine, loop.step)];
  return () => {
    for (;;) {
      machine.step(loop.span);
      const jump = test() ? body() : "break";
      if (jump === "break") return undefined;
      if (jump === "return") return jump;
      step?.();
    }
  };
}

function prepareIf(machine: Machine, action: ActionOf<"if">): Execute {
  const branches = action.branches.map(({ test, body }) => ({
    test: prepare(machine, test),
    body: prepareAction(machine, body),
  }));
  const otherwise = action.otherwise && prepareAction(machine, action.otherwise);
  return () => {
    for (const { test, body } of branches) {
      machine.step(action.span);
      if (test()) return body();
    }
    return otherwise?.();
  };
}

function prepareSequence(machine: Machine, sequence: ActionOf<"sequence">): Execute {
  // An empty statement costs no step, so it must cost no time.
  const isEmpty = (action: Action): boolean => action.kind === "sequence" && action.body.every(isEmpty);
  const body = sequence.body.filter((action) => !isEmpty(action)).map((action) => prepareAction(machine, action));
  if (body.length === 1) return body[0];
  return () => {
    for (const execute of body) {
      const jump = execute();
      if (jump) return jump;
    }
    return undefined;
  };
}

function prepareAction(machine: Machine, action: Action): Execute {
  const { span } = action;
  const counted = (effect: () => void): Execute => {
    return () => {
      machine.step(span);
      effect();
      return undefined;
    };
  };
  switch (action.kind) {
    case "assign":
      return counted(prepareAssignment(machine, action));
    case "print":
      return counted(preparePrint(machine, action));
    case "timer":
      return counted(() => (action.starts ? machine.circuit.startTimer(span) : machine.circuit.stopTimer(span)));
    case "sequence":
      return prepareSequence(machine, action);
    case "if":
      return prepareIf(machine, action);
    case "loop":
      return prepareLoop(machine, action);
    case "jump":
      return () => action.to;
  }
}

/** Runs the public part of a program, and records what it does to encrypted values. */
export function unroll(program: CheckedProgram, limits: Limits): Circuit {
  const circuit = new CircuitBuilder(program.meaning, limits);
  prepareAction(new Machine(program.variableCount, circuit, limits), program.body)();
  return circuit.finish(program.encryptedAt);
}
