/** The functions on reals, `pow` and `within`. */

import type { ExpressionOf } from "../syntax/ast.ts";
import { checkScalar, convert, MIXED, reject, unknown } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import type { Typed } from "./tree.ts";
import { commonType, DOUBLE, ENC_DOUBLE, isReal, promoted, type Type, UNKNOWN } from "./types.ts";

type Call = ExpressionOf<"call">;

/** A public number counts as a double, and an integer beside reals as an EncDouble. */
function asReal({ integers }: Scope, type: Type): Type {
  if (type.kind === "plain") return DOUBLE;
  return type.kind === "encrypted" && integers.kind === "real" ? ENC_DOUBLE : type;
}

export function checkFunction(scope: Scope, { callee: { text: name }, args, span }: Call): Typed {
  const operand = checkScalar(scope, args[0]);
  const type = asReal(scope, operand.type);
  if (type === UNKNOWN || isReal(type)) return { kind: "builtin", name, args: [convert(operand, type)], type, span };
  const wayOut = "Cast it to EncFixed<I, F> or EncDouble.";
  return reject(scope, span, `\`${name}\` applies to reals, and this is of type ${type.name}. ${wayOut}`);
}

/** As in C, a power of public numbers is a double. One of an encrypted integer by an integer is an integer. */
export function checkPower(scope: Scope, { args, span }: Call): Typed {
  const [base, exponent] = args.map((argument) => checkScalar(scope, argument));
  const met = commonType(base.type, exponent.type, scope.integers);
  if (met === UNKNOWN) return unknown(span);
  if (!met) return reject(scope, span, MIXED);
  const power = (type: Type, operands: Typed[]): Typed => ({
    kind: "builtin",
    name: "pow",
    args: operands,
    type,
    span,
  });
  if (exponent.type.kind === "plain") {
    const type = met.kind === "plain" ? DOUBLE : promoted(met);
    return power(type, [convert(base, type), convert(exponent, DOUBLE)]);
  }
  const type = asReal(scope, met);
  if (isReal(type))
    return power(type, [convert(base, base.type.kind === "plain" ? DOUBLE : type), convert(exponent, type)]);
  const { signed = true, width = 0 } = exponent.type.sized ?? {};
  if (!signed && width <= 16) return power(promoted(met), [convert(base, promoted(met)), exponent]);
  const wayOut = "Cast it to an unsigned type of up to 16 bits, as in `(EncUint<4>) k`.";
  return reject(scope, exponent.span, `An encrypted exponent takes a product for each of its bits. ${wayOut}`);
}

export function checkWithin(scope: Scope, { args, span }: Call): Typed {
  const [value, ...ends] = args.map((argument) => checkScalar(scope, argument));
  const secret = ends.find(({ type }) => type.kind === "encrypted");
  if (secret) return reject(scope, secret.span, "A range is two plain numbers, as in `within(x, 0, 255)`.");
  if (value.type.kind === "encrypted" && !value.type.sized && ["word", "residue"].includes(scope.integers.kind))
    return reject(
      scope,
      span,
      "With a word size or a modulus the parameters are given, so `within` has nothing to narrow. Remove it.",
    );
  return { kind: "builtin", name: "within", args: [value, ...ends], type: value.type, span };
}
