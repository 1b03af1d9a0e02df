import { type Span, spanning } from "../problem.ts";
import type { BinaryOperator, Expression, ExpressionOf } from "../syntax/ast.ts";
import { COMPARISONS, LOGICAL, operatorFault, SHIFTS } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Typed, TypedLink } from "./tree.ts";
import {
  arrayOf,
  BOOLEAN,
  commonType,
  DOUBLE,
  ENC_DOUBLE,
  INT,
  LONG,
  storingFault,
  type Type,
  UNKNOWN,
} from "./types.ts";

const MIXED = "A double cannot be combined with an EncInt. Use an integer, or EncDouble throughout.";

function unknown(span: Span): Typed {
  return { kind: "constant", value: 0, type: UNKNOWN, span };
}

function reject(scope: Scope, span: Span, message: string): Typed {
  scope.problems.error(span, message);
  return unknown(span);
}

function convert(operand: Typed, type: Type, stored = false): Typed {
  return operand.type === type ? operand : { kind: "convert", operand, stored, type, span: operand.span };
}

/** An expression that is not an array. */
export function checkScalar(scope: Scope, expression: Expression): Typed {
  const typed = checkExpression(scope, expression);
  if (typed.type.kind !== "array") return typed;
  return reject(scope, typed.span, "This is an array, and one value is needed here. Pick an element with `[i]`.");
}

/** A public integer. `role` completes the message, as in "An index". */
export function checkPlainInteger(scope: Scope, expression: Expression, role: string): Typed {
  const typed = checkScalar(scope, expression);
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

/** An expression as a variable of `type` holds it. */
export function checkStored(scope: Scope, expression: Expression, type: Type): Typed {
  const { span } = expression;
  if (expression.kind === "list" && type.kind === "plain") {
    return reject(scope, span, `A plain ${type.name} holds one value. For a list, declare ${type.name}[].`);
  }
  if (expression.kind === "list" && type.kind === "encrypted") {
    const slotType = type === ENC_DOUBLE ? DOUBLE : LONG;
    const items = expression.items.map((item) => {
      const typed = checkScalar(scope, item);
      const fault = storingFault(arrayOf(typed.type), type);
      return fault ? reject(scope, item.span, fault) : convert(typed, slotType);
    });
    return convert({ kind: "list", items, type: arrayOf(slotType), span }, type, true);
  }
  if (expression.kind === "list") {
    const element = type.kind === "array" ? type.element : UNKNOWN;
    return { kind: "list", items: expression.items.map((item) => checkStored(scope, item, element)), type, span };
  }
  const typed = checkExpression(scope, expression);
  const fault = storingFault(typed.type, type);
  return fault ? reject(scope, span, fault) : convert(storeArms(typed), type, true);
}

function linkFault(scope: Scope, operator: BinaryOperator, operandType: Type, right: Type): string | undefined {
  if (right.kind === "encrypted" && SHIFTS.includes(operator)) {
    return "A shift amount must be plain: the evaluator cannot see an encrypted one.";
  }
  if (right === ENC_DOUBLE && operator === "/") {
    return "CKKS cannot divide by an encrypted value. Divide by a plain one, or print both and divide after decrypting.";
  }
  return operatorFault(operator, operandType, scope.integers);
}

function checkLink(scope: Scope, left: Type, operator: BinaryOperator, right: Typed, span: Span): TypedLink {
  const logical = LOGICAL.includes(operator);
  // A condition's other operand is read as true or false, whatever its type.
  const asRead = (type: Type): Type => (logical && type.kind === "plain" ? BOOLEAN : type);
  const common = commonType(asRead(left), asRead(right.type));
  const fault = common ? linkFault(scope, operator, common, right.type) : MIXED;
  if (fault) scope.problems.error(span, fault);
  const operandType = fault || !common ? UNKNOWN : common;
  const yieldsBoolean = operandType.kind === "plain" && (logical || COMPARISONS.includes(operator));
  const resultType = yieldsBoolean ? BOOLEAN : operandType;
  if (logical) {
    const condition = convert(convert(right, asRead(right.type)), operandType);
    return { operator, operandType: asRead(left), right: condition, resultType, span };
  }
  if (SHIFTS.includes(operator) && operandType !== UNKNOWN) {
    // As in C, the amount does not widen the value.
    const shifted = commonType(left, INT) ?? UNKNOWN;
    return { operator, operandType: shifted, right: convert(right, DOUBLE), resultType: shifted, span };
  }
  return { operator, operandType, right: convert(right, operandType), resultType, span };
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
  const negatesPlain = operator === "!" && typed.type.kind === "plain";
  const operand = convert(typed, negatesPlain ? BOOLEAN : (commonType(typed.type, INT) ?? UNKNOWN));
  return operator === "+" ? operand : { kind: "unary", operator, operand, type: operand.type, span };
}

function checkConditional(scope: Scope, expression: ExpressionOf<"conditional">): Typed {
  const { span } = expression;
  const [test, yes, no] = [expression.test, expression.yes, expression.no].map((part) => checkScalar(scope, part));
  const arms = commonType(yes.type, no.type);
  const type = arms && (test.type.kind === "plain" ? arms : commonType(test.type, arms));
  const fault = operatorFault("?:", test.type, scope.integers);
  if (fault || !type) return reject(scope, span, fault ?? MIXED);
  return { kind: "conditional", test, yes: convert(yes, type), no: convert(no, type), type, span };
}

function checkArray(scope: Scope, expression: Expression, wayOut: string): Typed {
  const array = checkExpression(scope, expression);
  if (array.type.kind === "array" || array.type === UNKNOWN) return array;
  const slots = array.type.kind === "encrypted" ? " To reach a slot of one ciphertext, rotate it." : "";
  return reject(scope, array.span, `This is one ${array.type.name}, not an array, so it ${wayOut}.${slots}`);
}

export function literal(value: bigint | number | boolean, span: Span): Typed {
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
    case "element": {
      const array = checkArray(scope, expression.array, "cannot be indexed");
      const index = checkPlainInteger(scope, expression.index, "An index");
      if (array.type.kind !== "array") return unknown(span);
      return { kind: "element", array, index, type: array.type.element, span };
    }
    case "member":
      if (expression.member.text !== "size") return reject(scope, expression.member.span, "An array has only `.size`.");
      return { kind: "size", array: checkArray(scope, expression.object, "has no size"), type: INT, span };
    case "call":
      for (const argument of expression.args) checkExpression(scope, argument);
      return reject(scope, expression.callee.span, `There is no function \`${expression.callee.text}\` with a value.`);
    case "unary":
      return checkUnary(scope, expression);
    case "chain":
      return checkChain(scope, expression);
    case "conditional":
      return checkConditional(scope, expression);
    case "list":
      return reject(scope, span, "A list can only be assigned. Store it in a variable first.");
    case "new": {
      const type = scope.resolveType({ ...expression.element, dimensions: 1 });
      return { kind: "new", size: checkPlainInteger(scope, expression.size, "An array's size"), type, span };
    }
    case "error":
      return unknown(span);
  }
}
