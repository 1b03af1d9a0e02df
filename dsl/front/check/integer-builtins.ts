/** The built-ins that act on a word's bits, and those that give a position in an array. */

import { bitLength } from "../../common/modular.ts";
import type { ExpressionOf } from "../syntax/ast.ts";
import { checkArray, checkScalar, convert, reject, unknown } from "./expressions.ts";
import { needsBits, operatorFault } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Typed } from "./tree.ts";
import { ENC_INT, hasParts, INT, isReal, partOf, promoted, sizedType, type Type, UNKNOWN } from "./types.ts";

export function checkPosition(scope: Scope, { callee: { text: name }, args, span }: ExpressionOf<"call">): Typed {
  const array = checkArray(scope, args[0], "has no positions to choose from");
  const element = partOf(array.type, 0);
  if (element === UNKNOWN) return unknown(span);
  const fault = hasParts(element)
    ? `\`${name}\` compares numbers, and these elements are of type ${element.name}. Give it an array of numbers.`
    : operatorFault("<", element, scope.integers);
  if (fault) return reject(scope, span, fault);
  return { kind: "builtin", name, args: [array], type: element.kind === "plain" ? INT : ENC_INT, span };
}

/** A count is an EncInt, as a sum of truth values is, unless the word size is too small for it. */
function countType({ integers }: Scope, { kind, sized }: Type): Type {
  if (kind === "plain") return INT;
  const bits = bitLength(BigInt(sized?.width ?? 1));
  return integers.kind === "word" && integers.bits < bits ? sizedType(bits, false) : ENC_INT;
}

export function checkOnBits(scope: Scope, { callee: { text: name }, args, span }: ExpressionOf<"call">): Typed {
  const operands = args.map((argument) => checkScalar(scope, argument));
  const [x, ...amount] = operands;
  if (operands.some(({ type }) => type === UNKNOWN)) return unknown(span);
  const real = operands.find(({ type }) => isReal(type));
  if (real) return reject(scope, real.span, `\`${name}\` applies to integers, and this is of type ${real.type.name}.`);
  const isPlain = operands.every(({ type }) => type.kind === "plain");
  const type = x.type.kind !== "plain" ? x.type : isPlain ? promoted(x.type) : ENC_INT;
  const { integers } = scope;
  if (!isPlain && integers.kind === "real") return reject(scope, span, needsBits(`\`${name}\``));
  if (type === ENC_INT && integers.kind === "residue")
    return reject(
      scope,
      span,
      `\`${name}\` has no meaning modulo ${integers.modulus}. Drop the modulus, or use a word size instead.`,
    );
  if (name === "popcount") return { kind: "builtin", name, args: [x], type: countType(scope, type), span };
  if (type === ENC_INT && integers.kind === "exact")
    return reject(
      scope,
      x.span,
      `\`${name}\` needs to know how many bits this has. Cast it, as in \`(EncUint<8>) x\`, or add \`#pragma word_size 32\`.`,
    );
  return { kind: "builtin", name, args: [convert(x, type), ...amount], type, span };
}
