/** Each expression becomes a closure once, so that a loop's body is not looked at again on every turn. */

import { LOGICAL } from "../check/operators.ts";
import type { Typed, TypedLink, TypedOf } from "../check/tree.ts";
import type { Type } from "../check/types.ts";
import { Op } from "../circuit/circuit.ts";
import { invalid } from "../problem.ts";
import { conversion } from "./conversions.ts";
import { encryptedBinary, encryptedUnary, truth } from "./encrypted.ts";
import type { Machine, Value } from "./machine.ts";
import { type Binary, plainBinary, plainUnary } from "./plain.ts";

export type Evaluate<T = Value> = () => T;

/** For an expression that the checker has typed as a node, an int or a double. */
export function prepareNumber(machine: Machine, expression: Typed): Evaluate<number> {
  return prepare(machine, expression) as Evaluate<number>;
}

export function prepareArray(machine: Machine, expression: Typed): Evaluate<Value[]> {
  return prepare(machine, expression) as Evaluate<Value[]>;
}

/** The element's index, once it is known to lie within `array`. */
export function prepareIndex(machine: Machine, element: TypedOf<"element">): (array: Value[]) => number {
  const evaluate = prepareNumber(machine, element.index);
  const name = element.array.kind === "variable" ? `\`${element.array.name}\`` : "the array";
  return ({ length }) => {
    const index = evaluate();
    if (index >= 0 && index < length) return index;
    const wayOut =
      length > 0 ? `Its indices go from 0 to ${length - 1}.` : "It is empty: give it a list or `new` first.";
    return invalid(element.span, `Index ${index} is outside ${name}. ${wayOut}`);
  };
}

/** A public left side decides alone where it can, so `i < n && a[i] == x` never reads past the array. */
function prepareShortCircuit(machine: Machine, link: TypedLink, right: Evaluate): (left: Value) => Value {
  const { circuit } = machine;
  const decisive = link.operator === "||";
  if (link.resultType.kind === "plain")
    return (left) => Number(Boolean(left) === decisive ? decisive : Boolean(right()));
  return (left) =>
    Boolean(left) === decisive
      ? circuit.constant(BigInt(decisive), link.span)
      : truth(circuit, right() as number, link.span);
}

function prepareLink(machine: Machine, leftType: Type, link: TypedLink): (left: Value) => Value {
  const { operator, operandType, span } = link;
  const right = prepare(machine, link.right);
  const plain = operandType.kind === "plain";
  if (plain && LOGICAL.includes(operator)) return prepareShortCircuit(machine, link, right);
  const apply = plain
    ? plainBinary(operator, operandType, span)
    : (encryptedBinary(machine.circuit, operator, span) as Binary);
  const convert = conversion(machine, leftType, operandType, false, span);
  return convert ? (left) => apply(convert(left), right()) : (left) => apply(left, right());
}

function prepareChain(machine: Machine, chain: TypedOf<"chain">): Evaluate {
  const first = prepare(machine, chain.first);
  const links = chain.links.map((link, i) =>
    prepareLink(machine, chain.links[i - 1]?.resultType ?? chain.first.type, link),
  );
  const [only] = links;
  if (links.length === 1) return () => only(first());
  return () => {
    machine.chargeBulk(links.length);
    let value = first();
    for (const link of links) value = link(value);
    return value;
  };
}

function prepareConditional(machine: Machine, expression: TypedOf<"conditional">): Evaluate {
  const [test, yes, no] = [expression.test, expression.yes, expression.no].map((part) => prepareNumber(machine, part));
  if (expression.test.type.kind === "plain") return () => (test() ? yes() : no());
  return () => machine.circuit.node(Op.select, expression.span, test(), yes(), no());
}

function prepareNew(machine: Machine, { size, span }: TypedOf<"new">): Evaluate {
  const evaluate = prepareNumber(machine, size);
  return () => {
    const length = evaluate();
    if (length < 0) invalid(span, `An array cannot have ${length} elements. Check the size.`);
    machine.allocate(length, span);
    // For an encrypted element, 0 is the node of the constant zero.
    return new Array(length).fill(0);
  };
}

function prepareRotation(machine: Machine, rotation: TypedOf<"rotate">): Evaluate {
  const [operand, amount] = [prepareNumber(machine, rotation.operand), prepareNumber(machine, rotation.steps)];
  return () => {
    const steps = amount();
    if (Math.abs(steps) >= 2 ** 31) invalid(rotation.steps.span, "The number of steps must fit in an int.");
    return machine.circuit.node(Op.rotate, rotation.span, operand(), rotation.direction * steps);
  };
}

export function prepare(machine: Machine, expression: Typed): Evaluate {
  const { type, span } = expression;
  switch (expression.kind) {
    case "constant": {
      const { value } = expression;
      return () => value;
    }
    case "variable": {
      const [{ variables }, { slot }] = [machine, expression];
      return () => variables[slot];
    }
    case "element": {
      const [array, indexIn] = [prepareArray(machine, expression.array), prepareIndex(machine, expression)];
      return () => {
        const items = array();
        return items[indexIn(items)];
      };
    }
    case "size": {
      const array = prepareArray(machine, expression.array);
      return () => array().length;
    }
    case "unary": {
      const [{ operator }, operand] = [expression, prepareNumber(machine, expression.operand)];
      if (type.kind === "encrypted") return () => encryptedUnary(machine.circuit, operator, operand(), span);
      const apply = plainUnary(operator, type);
      return () => apply(operand());
    }
    case "chain":
      return prepareChain(machine, expression);
    case "conditional":
      return prepareConditional(machine, expression);
    case "list": {
      const items = expression.items.map((item) => prepare(machine, item));
      return () => {
        machine.allocate(items.length, span);
        return items.map((item) => item());
      };
    }
    case "new":
      return prepareNew(machine, expression);
    case "convert": {
      const operand = prepare(machine, expression.operand);
      const convert = conversion(machine, expression.operand.type, type, expression.stored, span);
      return convert ? () => convert(operand()) : operand;
    }
    case "rotate":
      return prepareRotation(machine, expression);
  }
}
