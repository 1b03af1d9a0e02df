/** Functions are inlined by running them. A call sets aside the slots of any call of the same function under way. */

import { ZERO_NODE } from "../../circuit/circuit.ts";
import { invalid } from "../../common/problem.ts";
import type { ActionOf, CheckedFunction, TypedOf } from "../check/tree.ts";
import { ENC_INT, UNKNOWN } from "../check/types.ts";
import { type Execute, prepareAction } from "./actions.ts";
import { prepare } from "./expressions.ts";
import type { Evaluate, Machine, Value } from "./machine.ts";
import { merge, requireCertain, write } from "./speculation.ts";

const bodies = new WeakMap<Machine, Map<CheckedFunction, Execute>>();

function bodyOf(machine: Machine, callee: CheckedFunction): Execute {
  const known = bodies.get(machine) ?? new Map<CheckedFunction, Execute>();
  const body = known.get(callee) ?? prepareAction(machine, callee.body);
  bodies.set(machine, known.set(callee, body));
  return body;
}

export function prepareCall(machine: Machine, { callee, args, span }: TypedOf<"call">): Evaluate {
  const [{ variables }, { firstSlot, endSlot }] = [machine, callee];
  const evaluations = args.map((argument) => prepare(machine, argument));
  return () => {
    const frame = [undefined, ZERO_NODE, ...evaluations.map((evaluate) => evaluate())] as Value[];
    const [saved, { mayHaveReturned }] = [variables.slice(firstSlot, endSlot), machine];
    machine.step(span);
    machine.chargeBulk(saved.length);
    variables.fill(0, firstSlot, endSlot);
    for (const [i, value] of frame.entries()) machine.store(variables, firstSlot + i, value, span);
    machine.callDepth++;
    const jump = machine.nested(span, bodyOf(machine, callee));
    if (jump !== "return" && callee.result && callee.name !== "main")
      invalid(callee.span, `\`${callee.name}\` can end without a value. Add a \`return\` at its end.`);
    machine.callDepth--;
    machine.mayHaveReturned = mayHaveReturned;
    const result = variables[firstSlot];
    for (const [i, value] of saved.entries()) {
      // The caller's arrays were never taken out of the count.
      machine.store(variables, firstSlot + i, 0, span);
      variables[firstSlot + i] = value;
    }
    return result;
  };
}

/**
 * After a `return` on an encrypted condition the function runs on, and a later `return` keeps the earlier value where
 * there was one: `if (c) return a; return b;` gives c ? a : b.
 */
export function prepareReturn(machine: Machine, { value, from, span }: ActionOf<"return">): Execute {
  const [{ variables, circuit }, evaluate] = [machine, value && prepare(machine, value)];
  const result = { slot: from.firstSlot, path: [], type: from.result ?? UNKNOWN, name: `${from.name}()`, span };
  const returned = { ...result, slot: from.firstSlot + 1, type: ENC_INT };
  return () => {
    machine.step(span);
    if (from.name === "main") requireCertain(machine, span, "The end of `main`");
    if (evaluate) {
      const [next, already] = [evaluate(), variables[returned.slot] as number];
      write(
        machine,
        result,
        already === ZERO_NODE ? next : merge(machine, result, already, variables[result.slot], next),
      );
    }
    if (machine.speculation?.callDepth === machine.callDepth)
      write(machine, returned, circuit.constant(1n, undefined, span));
    return "return";
  };
}
