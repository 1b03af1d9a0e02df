/** Making and copying arrays and structs. */

import { invalid, type Span } from "../../common/problem.ts";
import type { TypedOf } from "../check/tree.ts";
import { hasParts, partOf, scalarOfType, type Type } from "../check/types.ts";
import { conversion, zeroOf } from "./conversions.ts";
import { prepare, prepareNumber } from "./expressions.ts";
import type { Evaluate, Machine, Value } from "./machine.ts";
import { copyOf } from "./speculation.ts";

/** A global holds this until its declaration is reached. */
export function blankOf(machine: Machine, type: Type, span: Span): Value {
  if (type.kind !== "struct") return zeroOf(machine, type, span);
  return type.fields.map((field) => blankOf(machine, field.type, span));
}

/** Fields have first values, so a short list of structs can stand for a great many elements. */
function counted(machine: Machine, length: number, partAt: (position: number) => Value, span: Span): Value[] {
  const parts: Value[] = [];
  for (let count = length; parts.length < length; ) {
    const part = partAt(parts.length);
    count += machine.elementsIn(part);
    machine.requireRoom(count, span);
    parts.push(part);
  }
  return parts;
}

export function prepareList(machine: Machine, { items, type, span }: TypedOf<"list">): Evaluate {
  const [evaluations, hasStructs] = [items.map((item) => prepare(machine, item)), scalarOfType(type).kind === "struct"];
  return () => {
    machine.allocate(items.length, span);
    return hasStructs
      ? counted(machine, items.length, (i) => evaluations[i](), span)
      : evaluations.map((evaluate) => evaluate());
  };
}

export function prepareStruct(machine: Machine, { given, type, span }: Omit<TypedOf<"struct">, "kind">): Evaluate {
  const fields = type.kind === "struct" ? type.fields : [];
  const usual = machine.firstValues.get(type) ?? fields.map(({ initial }) => prepare(machine, initial));
  machine.firstValues.set(type, usual);
  const own = new Map([...given].map(([position, item]) => [position, prepare(machine, item)]));
  return () => {
    machine.step(span);
    machine.allocate(fields.length, span);
    return counted(machine, fields.length, (i) => (own.get(i) ?? usual[i])(), span);
  };
}

export function prepareNew(machine: Machine, { sizes, first, type, span }: TypedOf<"new">): Evaluate {
  let innermost = type;
  for (const _ of sizes) innermost = partOf(innermost, 0);
  const one =
    innermost.kind === "struct"
      ? prepareStruct(machine, { given: new Map(), type: innermost, span })
      : () => zeroOf(machine, innermost, span);
  if (sizes.length === 0) return one;
  const evaluations = sizes.map((size) => size && prepareNumber(machine, size));
  const given = first && (prepare(machine, first) as Evaluate<Value[]>);

  return () => {
    const lengths = evaluations.map((evaluate) => evaluate?.());
    const start = given?.();
    let [count, made] = [1, 0];
    for (const length of lengths.with(0, lengths[0] ?? start?.length)) {
      if (length === undefined) break;
      if (length < 0) invalid(span, `An array cannot have ${length} elements. Check the size.`);
      count *= length;
      machine.allocate(count, span);
    }
    function make(level: number, items: Value[] = []): Value {
      const length = lengths[level] ?? items.length;
      if (items.length > length)
        invalid(span, `This has room for ${length} elements, and is given ${items.length}. Make it larger.`);
      if (level + 1 < lengths.length) return Array.from({ length }, (_, i) => make(level + 1, items[i] as Value[]));
      if (!hasParts(innermost)) {
        const zeros = new Array(length - items.length).fill(one());
        return items.length > 0 ? items.concat(zeros) : zeros;
      }
      return Array.from({ length }, (_, i) => {
        const item = items[i] ?? one();
        made += 1 + machine.elementsIn(item);
        machine.requireRoom(made, span);
        return item;
      });
    }
    return make(0, start);
  };
}

/** A struct, or an array of them, is only ever converted to its own type, which copies it. */
export function prepareConversion(machine: Machine, expression: TypedOf<"convert">): Evaluate {
  const [{ type, span }, operand] = [expression, prepare(machine, expression.operand)];
  if (scalarOfType(type).kind === "struct") {
    return () => {
      const value = operand();
      machine.allocate(machine.elementsIn(value), span);
      return copyOf(value);
    };
  }
  const convert = conversion(machine, expression.operand.type, type, expression, span);
  return convert ? () => convert(operand()) : operand;
}
