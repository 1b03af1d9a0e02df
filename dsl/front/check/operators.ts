import type { Meaning } from "../../common/meaning.ts";
import { isPrime } from "../../common/modular.ts";
import type { BinaryOperator, UnaryOperator } from "../syntax/ast.ts";
import { DOUBLE, ENC_BOOL, ENC_DOUBLE, ENC_INT, isFixed, type Type } from "./types.ts";

export const COMPARISONS: readonly string[] = ["==", "!=", "<", "<=", ">", ">="];
export const SHIFTS: readonly string[] = ["<<", ">>", ">>>"];
export const LOGICAL: readonly string[] = ["&&", "||"];
const BITWISE = ["&", "|", "^", ...SHIFTS];

function residueFault(operator: string, modulus: bigint): string | undefined {
  if (BITWISE.includes(operator) || operator === "/" || operator === "%") {
    return `\`${operator}\` has no meaning modulo ${modulus}. Drop the modulus, or use a word size instead.`;
  }
  if (!COMPARISONS.includes(operator)) return undefined;
  if (!isPrime(modulus))
    return `Comparing needs a prime modulus, and ${modulus} is not one. Try 17, 257 or a word size.`;
  const orders = operator !== "==" && operator !== "!=";
  return orders && modulus === 2n ? "Modulo 2 a difference has no sign. Use an odd prime or a word size." : undefined;
}

function realFault(operator: string): string | undefined {
  if (operator === "==" || operator === "!=")
    return `\`${operator}\` does not apply to EncDouble, which is approximate. Ask how near they are, as in \`abs(a - b) < 0.01\`.`;
  if ([...LOGICAL, "!", "?:"].includes(operator))
    return "An EncDouble is approximate, so it is no condition by itself. Compare it, as in `x > 0.5`.";
  return BITWISE.includes(operator) || operator === "%" || operator === "~"
    ? `\`${operator}\` applies to integers, and this is an EncDouble.`
    : undefined;
}

/** Beside an EncDouble, an integer is held as a real, and has no bits. */
function besideRealsFault(operator: string, type: Type): string | undefined {
  if (operator === "/")
    return "This divides integers, and CKKS, which EncDouble needs, cannot drop the fraction. For the true quotient, cast one side, as in `(EncDouble) a / b`.";
  const isLogical = type === ENC_BOOL && "&|^".includes(operator);
  if (isLogical || operator === "<<" || !(BITWISE.includes(operator) || operator === "%")) return undefined;
  return needsBits(`\`${operator}\``);
}

export function needsBits(what: string): string {
  return `${what} needs the bits of an integer, and beside an EncDouble it has none. Use EncFixed<I, F> for the reals.`;
}

/** Why an operator does not apply to operands of a type, or undefined if it does. */
export function operatorFault(
  operator: BinaryOperator | UnaryOperator | "?:",
  type: Type,
  integers: Meaning,
): string | undefined {
  if (type === DOUBLE && (BITWISE.includes(operator) || operator === "%" || operator === "~")) {
    return `\`${operator}\` applies to integers, and this is a double.`;
  }
  if (type === ENC_DOUBLE) return realFault(operator);
  if (type.kind === "encrypted" && integers.kind === "real") return besideRealsFault(operator, type);
  if (isFixed(type) && ["&", "|", "^", "~", "%", ">>>"].includes(operator)) {
    return `\`${operator}\` applies to integers, and this is of type ${type.name}. Cast it first.`;
  }
  if (type !== ENC_INT) return undefined;
  if (integers.kind === "residue") return residueFault(operator, integers.modulus);
  if (integers.kind === "exact" && operator === ">>>") {
    return "`>>>` shifts zeros into the top bit, so it needs a word size. Add `#pragma word_size 32`, use a sized type, or use `>>`.";
  }
  return undefined;
}
