/** The binary operators, which are applied from left to right along a chain. */

import { type Span, spanning } from "../../common/problem.ts";
import type { BinaryOperator, ExpressionOf } from "../syntax/ast.ts";
import { checkScalar, convert, MIXED } from "./expressions.ts";
import { COMPARISONS, LOGICAL, needsBits, operatorFault, SHIFTS } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Typed, TypedLink } from "./tree.ts";
import {
  BOOLEAN,
  commonType,
  DOUBLE,
  ENC_BOOL,
  ENC_DOUBLE,
  ENC_INT,
  isReal,
  promoted,
  type Type,
  UNKNOWN,
} from "./types.ts";

function checkLogicalLink(scope: Scope, left: Type, operator: BinaryOperator, right: Typed, span: Span): TypedLink {
  const encrypted = [left, right.type].filter((type) => type.kind !== "plain");
  // Each operand is read as true or false by its own type's rule.
  const common = encrypted.includes(UNKNOWN)
    ? UNKNOWN
    : encrypted.some(({ sized }) => sized)
      ? ENC_BOOL
      : (encrypted[0] ?? BOOLEAN);
  const fault = operatorFault(operator, encrypted.includes(ENC_DOUBLE) ? ENC_DOUBLE : common, scope.integers);
  if (fault) scope.problems.error(span, fault);
  const resultType = fault ? UNKNOWN : common;
  const condition = convert(right.type.kind === "plain" ? convert(right, BOOLEAN) : right, resultType);
  return { operator, operandType: left.kind === "plain" ? BOOLEAN : resultType, right: condition, resultType, span };
}

/** As in C, the amount does not widen the value. A public value becomes an EncInt. */
function checkSecretShift(scope: Scope, left: Type, operator: BinaryOperator, right: Typed, span: Span): TypedLink {
  const shifted = left.kind === "plain" && left !== DOUBLE ? ENC_INT : promoted(left);
  const fault = isReal(right.type)
    ? `A shift amount is an integer, and this is of type ${right.type.name}.`
    : scope.integers.kind === "real"
      ? needsBits("A shift by an encrypted amount")
      : operatorFault(operator, shifted, scope.integers);
  if (fault) scope.problems.error(span, fault);
  const type = fault ? UNKNOWN : shifted;
  return { operator, operandType: type, right, resultType: type, span };
}

export function checkLink(scope: Scope, left: Type, operator: BinaryOperator, right: Typed, span: Span): TypedLink {
  if (LOGICAL.includes(operator)) return checkLogicalLink(scope, left, operator, right, span);
  const [shifts, compares] = [SHIFTS.includes(operator), COMPARISONS.includes(operator)];
  if (shifts && right.type.kind === "encrypted") return checkSecretShift(scope, left, operator, right, span);
  const met = commonType(left, right.type, scope.integers);
  const common = met && (compares || "&|^".includes(operator) ? met : promoted(met));
  const fault = common
    ? operatorFault(operator, shifts && right.type === DOUBLE ? DOUBLE : common, scope.integers)
    : MIXED;
  if (fault) scope.problems.error(span, fault);
  const operandType = fault || !common ? UNKNOWN : (scope.widenings?.typeAt(span, common) ?? common);
  if (shifts && operandType !== UNKNOWN) {
    // As in C, the amount does not widen the value.
    return { operator, operandType: promoted(left), right: convert(right, DOUBLE), resultType: promoted(left), span };
  }
  const truth =
    operandType.kind === "plain" ? BOOLEAN : operandType.sized || operandType === ENC_DOUBLE ? ENC_BOOL : operandType;
  return {
    operator,
    operandType,
    right: convert(right, operandType),
    resultType: compares ? truth : operandType,
    span,
  };
}

export function checkChain(scope: Scope, chain: ExpressionOf<"chain">): Typed {
  const first = checkScalar(scope, chain.first);
  let { type } = first;
  const links = chain.links.map(({ operator, right }) => {
    const link = checkLink(scope, type, operator, checkScalar(scope, right), spanning(first.span, right.span));
    type = link.resultType;
    return link;
  });
  return { kind: "chain", first, links, type, span: chain.span };
}
