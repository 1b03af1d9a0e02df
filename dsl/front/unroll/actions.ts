import { invalid } from "../../common/problem.ts";
import type { Action, ActionOf } from "../check/tree.ts";
import { DOUBLE } from "../check/types.ts";
import { prepareReturn } from "./calls.ts";
import { scalarOf } from "./conversions.ts";
import { prepareWrite } from "./elements.ts";
import { prepare, prepareNumber } from "./expressions.ts";
import type { Machine } from "./machine.ts";
import { requireCertain, speculate } from "./speculation.ts";

/** Returns the jump that ended it, if one did. */
export type Execute = () => "break" | "continue" | "return" | undefined;

const ENCRYPTED_JUMP =
  "A `break` or `continue` cannot depend on an encrypted condition: the evaluator does not know when to stop. " +
  "Run every turn, and keep a flag, as in `if (!found) { … }`.";

function preparePrint(machine: Machine, print: ActionOf<"print">): () => void {
  const {
    span,
    value: { type },
  } = print;
  const value = prepare(machine, print.value);
  const slots = print.count ? prepareNumber(machine, print.count) : () => 1;
  return () => {
    requireCertain(machine, span, "A `print`");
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
  const { firstLocal, span } = action;
  const branches = action.branches.map(({ test, body }) => ({
    test,
    evaluate: prepareNumber(machine, test),
    body: prepareAction(machine, body),
  }));
  const otherwise = action.otherwise && prepareAction(machine, action.otherwise);
  function from(first: number): ReturnType<Execute> {
    for (let i = first; i < branches.length; i++) {
      const { test, evaluate, body } = branches[i];
      machine.step(span);
      const condition = evaluate();
      if (test.type.kind === "plain") {
        if (condition) return body();
        continue;
      }
      const jumps = speculate(machine, { condition, span: test.span, firstLocal }, [body, () => from(i + 1)]);
      if (jumps.includes("break") || jumps.includes("continue")) invalid(test.span, ENCRYPTED_JUMP);
      if (jumps.includes("return")) machine.mayHaveReturned = test.span;
      return jumps[0] && jumps[1];
    }
    return otherwise?.();
  }
  return () => from(0);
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

export function prepareAction(machine: Machine, action: Action): Execute {
  const { span } = action;
  const counted = (effect: () => void): Execute => {
    return () => {
      machine.step(span);
      effect();
      return undefined;
    };
  };
  switch (action.kind) {
    case "assign": {
      const [evaluate, put] = [prepare(machine, action.value), prepareWrite(machine, action.target)];
      return counted(() => put(evaluate()));
    }
    case "evaluate":
      return counted(prepare(machine, action.value));
    case "return":
      return prepareReturn(machine, action);
    case "print":
      return counted(preparePrint(machine, action));
    case "timer":
      return counted(() => {
        requireCertain(machine, span, "A timer");
        action.starts ? machine.circuit.startTimer(span) : machine.circuit.stopTimer(span);
      });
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
