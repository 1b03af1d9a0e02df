/** The built-ins that have a value. */

import { FUNCTIONS } from "../../circuit/functions.ts";
import type { ExpressionOf } from "../syntax/ast.ts";
import { checkPlainInteger, checkScalar, convert, MIXED, reject } from "./expressions.ts";
import { checkOnBits, checkPosition } from "./integer-builtins.ts";
import { operatorFault } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Typed } from "./tree.ts";
import { commonType, DOUBLE, ENC_DOUBLE, isReal, promoted, UNKNOWN } from "./types.ts";

/** Each name leads to its parameters. */
export const VALUE_BUILTINS = new Map<string, string[]>([
  ["min", ["a", "b"]],
  ["max", ["a", "b"]],
  ["abs", ["x"]],
  ["argmin", ["array"]],
  ["argmax", ["array"]],
  ["rotl", ["x", "bits"]],
  ["rotr", ["x", "bits"]],
  ["popcount", ["x"]],
  ["sum_slots", ["x", "slots"]],
  ...Object.keys(FUNCTIONS).map((name): [string, string[]] => [name, ["x"]]),
]);

/** The call has the right number of arguments. */
export function checkValueBuiltin(scope: Scope, call: ExpressionOf<"call">): Typed {
  const [{ args, span }, name] = [call, call.callee.text];
  if (name === "argmin" || name === "argmax") return checkPosition(scope, call);
  if (name === "rotl" || name === "rotr" || name === "popcount") return checkOnBits(scope, call);
  const first = checkScalar(scope, args[0]);
  if (name === "sum_slots") {
    const [type, count] = [promoted(first.type), checkPlainInteger(scope, args[1], "The number of slots")];
    if (type.kind === "plain")
      return reject(scope, first.span, `Only a ciphertext has slots, and this is of type ${type.name}.`);
    return { kind: "builtin", name, args: [convert(first, type), count], type, span };
  }
  if (name in FUNCTIONS) {
    const type = first.type.kind === "plain" ? DOUBLE : first.type;
    if (type !== UNKNOWN && !isReal(type))
      return reject(
        scope,
        span,
        `\`${name}\` applies to reals, and this is of type ${type.name}. Cast it to EncFixed<I, F>.`,
      );
    return { kind: "builtin", name, args: [convert(first, type)], type, span };
  }
  const operands = [first, ...args.slice(1).map((argument) => checkScalar(scope, argument))];
  const type = commonType(first.type, operands[operands.length - 1].type, scope.integers);
  if (type === ENC_DOUBLE)
    return reject(scope, span, `\`${name}\` compares, and CKKS can only add and multiply. Use EncFixed<I, F>.`);
  const fault = type ? operatorFault("<", type, scope.integers) : MIXED;
  if (fault || !type) return reject(scope, span, fault ?? MIXED);
  const wide = scope.widenings?.typeAt(span, type) ?? type;
  return { kind: "builtin", name, args: operands.map((operand) => convert(operand, wide)), type: wide, span };
}
