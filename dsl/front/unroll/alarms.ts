/** Warnings that depend on encrypted values, which only the cleartext run can give. */

import { Op, ZERO_NODE } from "../../circuit/circuit.ts";
import type { Span } from "../../common/problem.ts";
import { RETURNED_SLOT } from "../check/tree.ts";
import { truth } from "./encrypted.ts";
import type { Machine } from "./machine.ts";

/** Warns if the condition holds, for values that bring the program to this point. */
export function warnWhere(machine: Machine, condition: number, span: Span, message: string): void {
  const { circuit } = machine;
  let alarm = truth(circuit, condition, undefined, span);
  const only = (where: number, holds: boolean): void => {
    alarm = circuit.node(Op.select, undefined, span, where, holds ? alarm : ZERO_NODE, holds ? ZERO_NODE : alarm);
  };
  for (let branch = machine.speculation; branch; branch = branch.outer) only(branch.test.condition, branch.holds);
  for (let depth = 1; depth <= machine.callDepth; depth++) {
    const returned = machine.frames[depth][RETURNED_SLOT] as number;
    if (returned !== ZERO_NODE) only(returned, false);
  }
  machine.watches.alarms.set(alarm, { span, message });
}
