/** The built-ins that have a value. */

import { NAMED_FUNCTIONS } from "../../circuit/functions.ts";
import type { ExpressionOf } from "../syntax/ast.ts";
import { checkPlainInteger, checkScalar, convert, MIXED, reject } from "./expressions.ts";
import { checkOnBits, checkPosition } from "./integer-builtins.ts";
import { operatorFault } from "./operators.ts";
import { checkFunction, checkPower, checkWithin } from "./real-builtins.ts";
import type { Scope } from "./scope.ts";
import type { Typed } from "./tree.ts";
import { commonType, promoted } from "./types.ts";

type Call = ExpressionOf<"call">;

/** `min`, `max`, `abs` and `relu` compare. */
function checkExtreme(scope: Scope, { callee: { text: name }, args, span }: Call): Typed {
  const operands = args.map((argument) => checkScalar(scope, argument));
  const type = commonType(operands[0].type, operands[operands.length - 1].type, scope.integers);
  const fault = type ? operatorFault("<", type, scope.integers) : MIXED;
  if (fault || !type) return reject(scope, span, fault ?? MIXED);
  const wide = scope.widenings?.typeAt(span, type) ?? type;
  return { kind: "builtin", name, args: operands.map((operand) => convert(operand, wide)), type: wide, span };
}

const SLOT_ROLES: Record<string, string> = {
  sum_slots: "The number of slots",
  slot: "A slot's position",
  rotated: "The number of steps",
};

function checkOnSlots(scope: Scope, { callee: { text: name }, args, span }: Call): Typed {
  const [operand, number] = [checkScalar(scope, args[0]), checkPlainInteger(scope, args[1], SLOT_ROLES[name])];
  const type = name === "sum_slots" ? promoted(operand.type) : operand.type;
  if (type.kind === "plain")
    return reject(scope, operand.span, `Only a ciphertext has slots, and this is of type ${type.name}.`);
  if (name === "rotated") return { kind: "rotate", operand, steps: number, direction: 1, type, span };
  return { kind: "builtin", name, args: [convert(operand, type), number], type, span };
}

type Entry = [name: string, parameters: string[], check: (scope: Scope, call: Call) => Typed];

const ENTRIES: Entry[] = [
  ["min", ["a", "b"], checkExtreme],
  ["max", ["a", "b"], checkExtreme],
  ["abs", ["x"], checkExtreme],
  ["relu", ["x"], checkExtreme],
  ["argmin", ["array"], checkPosition],
  ["argmax", ["array"], checkPosition],
  ["rotl", ["x", "bits"], checkOnBits],
  ["rotr", ["x", "bits"], checkOnBits],
  ["popcount", ["x"], checkOnBits],
  ["sum_slots", ["x", "slots"], checkOnSlots],
  ["slot", ["x", "position"], checkOnSlots],
  ["rotated", ["x", "steps"], checkOnSlots],
  ["within", ["x", "low", "high"], checkWithin],
  ["pow", ["x", "exponent"], checkPower],
  ...NAMED_FUNCTIONS.map((name): Entry => [name, ["x"], checkFunction]),
];

/** Each name leads to its parameters. */
export const VALUE_BUILTINS = new Map(ENTRIES.map(([name, parameters]) => [name, parameters]));

/** The call is of one of those, with the right number of arguments. */
export function checkValueBuiltin(scope: Scope, call: Call): Typed {
  const [, , check] = ENTRIES.find(([name]) => name === call.callee.text) as Entry;
  return check(scope, call);
}
