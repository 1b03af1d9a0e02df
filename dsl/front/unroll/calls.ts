/** Functions are inlined by running them, each call with a frame of its own. */

import { ZERO_NODE } from "../../circuit/circuit.ts";
import { invalid } from "../../common/problem.ts";
import {
  type ActionOf,
  type CheckedFunction,
  FIRST_PARAMETER_SLOT,
  RESULT_SLOT,
  RETURNED_SLOT,
  type TypedOf,
} from "../check/tree.ts";
import { ENC_INT, UNKNOWN } from "../check/types.ts";
import { prepareAction } from "./actions.ts";
import { prepare } from "./expressions.ts";
import type { Evaluate, Machine, Value } from "./machine.ts";
import type { Execute } from "./regions.ts";
import { merge, record, requireCertain } from "./speculation.ts";

const bodies = new WeakMap<Machine, Map<CheckedFunction, Execute>>();

function bodyOf(machine: Machine, callee: CheckedFunction): Execute {
  const known = bodies.get(machine) ?? new Map<CheckedFunction, Execute>();
  const body = known.get(callee) ?? prepareAction(machine, callee.body);
  bodies.set(machine, known.set(callee, body));
  return body;
}

export function prepareCall(machine: Machine, { callee, args, span }: TypedOf<"call">): Evaluate {
  const evaluations = args.map((argument) => prepare(machine, argument));
  return () => {
    const values = evaluations.map((evaluate) => evaluate());
    const [frame, { mayHaveReturned, frame: outer }] = [new Array<Value>(callee.slotCount), machine];
    machine.step(span);
    machine.chargeBulk(frame.length);
    frame.fill(ZERO_NODE, RETURNED_SLOT);
    for (let i = 0; i < values.length; i++) machine.store(frame, FIRST_PARAMETER_SLOT + i, values[i], span);
    machine.frames[++machine.callDepth] = frame;
    machine.frame = frame;
    const jump = machine.nested(span, bodyOf(machine, callee));
    if (jump !== "return" && callee.result && callee.name !== "main")
      invalid(callee.span, `\`${callee.name}\` can end without a value. Add a \`return\` at its end.`);
    machine.callDepth--;
    machine.frame = outer;
    machine.mayHaveReturned = mayHaveReturned;
    const result = frame[RESULT_SLOT];
    // This takes the call's arrays out of the count of elements.
    for (let slot = 0; slot < frame.length; slot++) machine.store(frame, slot, 0, span);
    return result;
  };
}

/**
 * After a `return` on an encrypted condition the function runs on, and a later `return` keeps the earlier value where
 * there was one: `if (c) return a; return b;` gives c ? a : b.
 */
export function prepareReturn(machine: Machine, { value, from, span }: ActionOf<"return">): Execute {
  const [evaluate, name, type] = [value && prepare(machine, value), `${from.name}()`, from.result ?? UNKNOWN];
  return () => {
    machine.step(span);
    if (from.name === "main") requireCertain(machine, span, "The end of `main`");
    const { frame, callDepth: depth, circuit } = machine;
    const result = { depth, slot: RESULT_SLOT, path: [], type, name, span };
    if (evaluate) {
      const [next, already] = [evaluate(), frame[RETURNED_SLOT] as number];
      record(machine, result, already === ZERO_NODE ? next : merge(machine, result, already, frame[RESULT_SLOT], next));
    }
    if (machine.speculation?.callDepth === depth)
      record(machine, { ...result, slot: RETURNED_SLOT, type: ENC_INT }, circuit.constant(1n, undefined, span));
    return "return";
  };
}
