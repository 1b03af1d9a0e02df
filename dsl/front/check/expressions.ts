import { type Span, spanning } from "../../common/problem.ts";
import type { BinaryOperator, Expression, ExpressionOf } from "../syntax/ast.ts";
import { checkCall } from "./builtins.ts";
import { COMPARISONS, LOGICAL, operatorFault, SHIFTS } from "./operators.ts";
import { checkElement } from "./places.ts";
import type { Scope } from "./scope.ts";
import type { Occasion, Typed, TypedLink } from "./tree.ts";
import { resolveType } from "./type-names.ts";
import {
  arrayOf,
  BOOLEAN,
  commonType,
  DOUBLE,
  ENC_BOOL,
  INT,
  isReal,
  LONG,
  promoted,
  storingFault,
  type Type,
  UNKNOWN,
} from "./types.ts";

export const MIXED =
  "A double cannot be combined with an encrypted integer. Use an integer, cast to EncFixed<I, F>, or use EncDouble throughout.";

function unknown(span: Span): Typed {
  return { kind: "constant", value: 0, type: UNKNOWN, span };
}

export function reject(scope: Scope, span: Span, message: string): Typed {
  scope.problems.error(span, message);
  return unknown(span);
}

export function convert(operand: Typed, type: Type, occasion: Occasion = {}): Typed {
  // Converting an array copies it, which only one that has just been made does not need.
  const isNew = operand.kind === "new" || operand.kind === "call";
  const stays = type.kind === "array" ? isNew && operand.type.name === type.name : operand.type === type;
  return stays ? operand : { kind: "convert", operand, ...occasion, type, span: operand.span };
}

/** An expression that is not an array. */
export function checkScalar(scope: Scope, expression: Expression): Typed {
  const typed = checkExpression(scope, expression);
  if (typed.type.kind !== "array") return typed;
  return reject(scope, typed.span, "This is an array, and one value is needed here. Pick an element with `[i]`.");
}

/** A public integer. `role` completes the message, as in "An index". */
export function checkPlainInteger(scope: Scope, expression: Expression, role: string): Typed {
  return plainInteger(scope, checkScalar(scope, expression), role);
}

export function plainInteger(scope: Scope, typed: Typed, role: string): Typed {
  if (typed.type.kind === "encrypted") {
    return reject(scope, typed.span, `${role} must be a plain int: the evaluator cannot see an encrypted one.`);
  }
  if (typed.type === DOUBLE) return reject(scope, typed.span, `${role} must be an int, and this is a double.`);
  // A double holds every int, and keeps a 64-bit literal out of range where an int would wrap it back in.
  return convert(typed, DOUBLE);
}

/** Under a public condition, a plain arm is stored just as it would be alone. */
function storeArms(typed: Typed): Typed {
  if (typed.kind === "convert") return { ...typed, stored: true };
  if (typed.kind !== "conditional" || typed.test.type.kind === "encrypted") return typed;
  return { ...typed, yes: storeArms(typed.yes), no: storeArms(typed.no) };
}

/**
 * An expression as a variable of `type` holds it. A plain argument or result of a function is not `stored`: like an
 * operand, it stays a public constant.
 */
export function checkStored(scope: Scope, expression: Expression, type: Type, stored = true): Typed {
  const { span } = expression;
  if (expression.kind === "list" && type.kind === "plain") {
    return reject(scope, span, `A plain ${type.name} holds one value. For a list, declare ${type.name}[].`);
  }
  if (expression.kind === "list" && type.kind === "encrypted") {
    const slotType = isReal(type) ? DOUBLE : LONG;
    const items = expression.items.map((item) => {
      const typed = checkScalar(scope, item);
      const fault = storingFault(arrayOf(typed.type), type);
      return fault ? reject(scope, item.span, fault) : convert(typed, slotType);
    });
    return convert({ kind: "list", items, type: arrayOf(slotType), span }, type, { stored });
  }
  if (expression.kind === "list") {
    const element = type.kind === "array" ? type.element : UNKNOWN;
    return {
      kind: "list",
      items: expression.items.map((item) => checkStored(scope, item, element, stored)),
      type,
      span,
    };
  }
  const typed = checkExpression(scope, expression);
  const fault = storingFault(typed.type, type);
  return fault ? reject(scope, span, fault) : convert(stored ? storeArms(typed) : typed, type, { stored });
}

function checkLogicalLink(scope: Scope, left: Type, operator: BinaryOperator, right: Typed, span: Span): TypedLink {
  const encrypted = [left, right.type].filter((type) => type.kind !== "plain");
  // Each operand is read as true or false by its own type's rule.
  const common = encrypted.includes(UNKNOWN)
    ? UNKNOWN
    : encrypted.some(({ sized }) => sized)
      ? ENC_BOOL
      : (encrypted[0] ?? BOOLEAN);
  const fault = operatorFault(operator, common, scope.integers);
  if (fault) scope.problems.error(span, fault);
  const resultType = fault ? UNKNOWN : common;
  const condition = convert(right.type.kind === "plain" ? convert(right, BOOLEAN) : right, resultType);
  return { operator, operandType: left.kind === "plain" ? BOOLEAN : resultType, right: condition, resultType, span };
}

function checkLink(scope: Scope, left: Type, operator: BinaryOperator, right: Typed, span: Span): TypedLink {
  if (LOGICAL.includes(operator)) return checkLogicalLink(scope, left, operator, right, span);
  const [shifts, compares] = [SHIFTS.includes(operator), COMPARISONS.includes(operator)];
  const met = commonType(left, right.type, scope.integers);
  const common = met && (compares || "&|^".includes(operator) ? met : promoted(met));
  const fault =
    shifts && right.type.kind === "encrypted"
      ? "A shift amount must be plain: the evaluator cannot see an encrypted one."
      : common
        ? operatorFault(operator, shifts && right.type === DOUBLE ? DOUBLE : common, scope.integers)
        : MIXED;
  if (fault) scope.problems.error(span, fault);
  const operandType = fault || !common ? UNKNOWN : (scope.widenings?.typeAt(span, common) ?? common);
  if (shifts && operandType !== UNKNOWN) {
    // As in C, the amount does not widen the value.
    return { operator, operandType: promoted(left), right: convert(right, DOUBLE), resultType: promoted(left), span };
  }
  const truth = operandType.kind === "plain" ? BOOLEAN : operandType.sized ? ENC_BOOL : operandType;
  return {
    operator,
    operandType,
    right: convert(right, operandType),
    resultType: compares ? truth : operandType,
    span,
  };
}

function checkChain(scope: Scope, chain: ExpressionOf<"chain">): Typed {
  const first = checkScalar(scope, chain.first);
  let { type } = first;
  const links = chain.links.map(({ operator, right }) => {
    const link = checkLink(scope, type, operator, checkScalar(scope, right), spanning(first.span, right.span));
    type = link.resultType;
    return link;
  });
  return { kind: "chain", first, links, type, span: chain.span };
}

function checkUnary(scope: Scope, { operator, operand: inner, span }: ExpressionOf<"unary">): Typed {
  const typed = checkScalar(scope, inner);
  const fault = operatorFault(operator, typed.type, scope.integers);
  if (fault) return reject(scope, span, fault);
  const truth = typed.type.kind === "plain" ? BOOLEAN : typed.type.sized ? ENC_BOOL : typed.type;
  const isLogical = operator === "!" || (operator === "~" && typed.type === ENC_BOOL);
  const operand = convert(typed, isLogical ? truth : promoted(typed.type));
  return operator === "+" ? operand : { kind: "unary", operator, operand, type: operand.type, span };
}

function checkConditional(scope: Scope, expression: ExpressionOf<"conditional">): Typed {
  const { span } = expression;
  const [test, yes, no] = [expression.test, expression.yes, expression.no].map((part) => checkScalar(scope, part));
  const arms = commonType(yes.type, no.type, scope.integers);
  // Public arms under an encrypted condition take its type or, if that has a size, become EncInt.
  const lifted = test.type.sized ? ENC_BOOL : test.type;
  const type = arms?.kind === "plain" && test.type.kind !== "plain" ? commonType(lifted, arms, scope.integers) : arms;
  const fault = operatorFault("?:", test.type, scope.integers);
  if (fault || !type) return reject(scope, span, fault ?? MIXED);
  return { kind: "conditional", test, yes: convert(yes, type), no: convert(no, type), type, span };
}

function checkCast(scope: Scope, { type: name, operand: inner, span }: ExpressionOf<"cast">): Typed {
  const [type, operand] = [resolveType(scope, name), checkScalar(scope, inner)];
  if (type.kind === "array")
    return reject(scope, span, "An array cannot be cast. Assign it, which converts each element.");
  if (type.kind === "plain" && operand.type.kind === "encrypted") {
    return reject(
      scope,
      span,
      `An encrypted value cannot be cast to a plain ${type.name}: that would need the secret key.`,
    );
  }
  return { ...convert(operand, type, { cast: true }), span };
}

export function checkArray(scope: Scope, expression: Expression, wayOut: string): Typed {
  const array = checkExpression(scope, expression);
  if (array.type.kind === "array" || array.type === UNKNOWN) return array;
  const slots = array.type.kind === "encrypted" ? " To reach a slot of one ciphertext, rotate it." : "";
  return reject(scope, array.span, `This is one ${array.type.name}, not an array, so it ${wayOut}.${slots}`);
}

function literal(value: bigint | number | boolean, span: Span): Typed {
  if (typeof value === "bigint" && value !== BigInt.asIntN(32, value)) {
    return { kind: "constant", value, type: LONG, span };
  }
  const type = typeof value === "bigint" ? INT : typeof value === "number" ? DOUBLE : BOOLEAN;
  return { kind: "constant", value: Number(value), type, span };
}

export function checkExpression(scope: Scope, expression: Expression): Typed {
  const { span } = expression;
  switch (expression.kind) {
    case "literal":
      return literal(expression.value, span);
    case "name": {
      const variable = scope.lookUp(expression);
      if (!variable) return unknown(span);
      return { kind: "variable", slot: variable.slot, name: expression.text, type: variable.type, span };
    }
    case "element":
      return checkElement(scope, expression);
    case "member":
      if (expression.member.text !== "size") return reject(scope, expression.member.span, "An array has only `.size`.");
      return { kind: "size", array: checkArray(scope, expression.object, "has no size"), type: INT, span };
    case "call":
      return checkCall(scope, expression);
    case "cast":
      return checkCast(scope, expression);
    case "unary":
      return checkUnary(scope, expression);
    case "chain":
      return checkChain(scope, expression);
    case "conditional":
      return checkConditional(scope, expression);
    case "list":
      return reject(scope, span, "A list can only be assigned. Store it in a variable first.");
    case "new": {
      const { element, sizes } = expression;
      const type = resolveType(scope, { ...element, dimensions: element.dimensions + sizes.length });
      return { kind: "new", sizes: sizes.map((size) => checkPlainInteger(scope, size, "An array's size")), type, span };
    }
    case "error":
      return unknown(span);
  }
}
