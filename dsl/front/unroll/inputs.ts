/** An `input` gets its values from the user's file, its default or the seeded generator, and checks them all alike. */

import { hullOf, type Interval, inputRangeOf, numberOf, rawOf, rawRangeOf, type Scalar } from "../../common/meaning.ts";
import { invalid, type Span } from "../../common/problem.ts";
import { SeededRandom } from "../../common/seeded-random.ts";
import type { TypedOf } from "../check/tree.ts";
import { arrayOf, BOOLEAN, DOUBLE, dimensionsOf, INT, isReal, LONG, scalarOfType, type Type } from "../check/types.ts";
import { charactersOf, type Data, isCell, numberIn, numbersOf } from "../inputs/data.ts";
import { judgeString } from "../inputs/strings.ts";
import { type Conversion, conversion } from "./conversions.ts";
import { prepare, prepareNumber } from "./expressions.ts";
import type { Evaluate, Machine, Value } from "./machine.ts";

function capacityOf({ circuit }: Machine, type: Type): Interval {
  const { sized } = type;
  if (type === BOOLEAN) return [0n, 1n];
  if (type === INT) return [-(2n ** 63n), 2n ** 63n - 1n];
  if (sized) {
    const [least, most] = rawRangeOf(sized);
    return [numberOf(least, sized), numberOf(most, sized)];
  }
  return inputRangeOf(isReal(type) ? { kind: "real" } : circuit.meaning);
}

class Reader {
  private readonly scalar: Type;
  private readonly capacity: Interval;
  /** Of one value, and of a list. */
  private readonly encrypters: (Conversion | undefined)[] = [];
  /** The range, as the circuit holds numbers of this type. */
  private readonly bounds: Interval | undefined;
  /** These describe the values that have been read so far. */
  count = 0;
  hull: Interval | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly input: TypedOf<"input">,
    private readonly range: Interval | undefined,
    /** A drawn value that rounds to zero is no one's loss, so it gets no warning. */
    isDrawn: boolean,
  ) {
    this.scalar = scalarOfType(input.type);
    this.capacity = capacityOf(machine, this.scalar);
    const { scalar } = this;
    if (scalar.kind === "plain") return;
    const source = isReal(scalar) ? DOUBLE : LONG;
    this.encrypters = [source, arrayOf(source)].map((from) =>
      conversion(machine, from, scalar, { stored: true, cast: isDrawn }, input.span),
    );
    const held = (end: Scalar): Scalar =>
      scalar.sized ? rawOf(end, scalar.sized) : isReal(scalar) ? Number(end) : BigInt(end);
    this.bounds = range && [held(range[0]), held(range[1])];
  }

  private refuse(data: Data, fault: string): never {
    const { name, span } = this.input;
    const first = [data].flat(Number.POSITIVE_INFINITY as 1)[0];
    return invalid(span, `${isCell(first) ? `In the inputs, ${first.origin}` : `The input \`${name}\``} ${fault}.`);
  }

  private number(data: Data): Scalar {
    const { scalar, range, capacity } = this;
    if (Array.isArray(data))
      return data.length === 1
        ? this.number(data[0])
        : this.refuse(data, `starts a list of ${data.length}, where \`${this.input.name}\` takes one value`);
    const value = isCell(data) ? numberIn(data) : data;
    if (typeof value === "string") return this.refuse(data, value);
    if (!isReal(scalar) && !Number.isInteger(Number(value)))
      this.refuse(data, `is ${value}, and ${scalar.name} holds whole numbers`);
    if (range && (value < range[0] || value > range[1]))
      this.refuse(data, `is ${value}, outside its declared range of ${range[0]} to ${range[1]}`);
    // As everywhere in the source, a default wraps into a word size or a modulus.
    const mustFit = isCell(data) || scalar.kind === "plain" || scalar.sized;
    if (mustFit && !(value >= capacity[0] && value <= capacity[1]))
      this.refuse(data, `is ${value}, and this ${scalar.name} holds ${capacity[0]} to ${capacity[1]}`);
    // A double has lost the last digits of such a number, as a spreadsheet does when it shows 1.23457E+17.
    if (scalar === INT && typeof value === "number" && !Number.isSafeInteger(value))
      this.refuse(data, `is about ${value}, which is too large to be exact as a real. Write out all its digits`);
    const number = isReal(scalar) ? Number(value) : BigInt(value);
    this.count++;
    this.hull = hullOf([number, ...(this.hull ?? [])]);
    return number;
  }

  private characters(data: Data): Data[] {
    const { machine, input } = this;
    if (!isCell(data) || data.string === undefined)
      return this.refuse(data, `is one value, where \`${input.name}\` takes a list`);
    const { fault, doubt } = judgeString(data, isReal(this.scalar), this.range ?? this.capacity);
    if (fault) this.refuse(data, fault);
    if (doubt) machine.warn(input.span, `In the inputs, ${data.origin} ${doubt}.`, "note");
    return charactersOf(data);
  }

  read(data: Data, type: Type): Value {
    const {
      machine,
      input: { span },
    } = this;
    if (type.kind === "array") {
      const items = Array.isArray(data) ? data : this.characters(data);
      machine.allocate(items.length, span);
      return items.map((item) => this.read(item, type.element));
    }
    if (type.kind === "plain") return this.number(data);
    // A column of one row is that value in every slot, as the same file with no list would give.
    const isList = Array.isArray(data) && !(data.length === 1 && isCell(data[0]) && data[0].isInColumn);
    const node = this.encrypters[Number(isList)]?.(
      isList ? data.map((item) => this.number(item)) : this.number(data),
    ) as number;
    if (this.bounds) machine.circuit.bounds.set(node, this.bounds);
    return node;
  }

  /** If any of an input's integers is past 32 bits they all stay bigints, so that no sum of them wraps. */
  settled(value: Value): Value {
    const { scalar, hull = [], machine } = this;
    if (scalar.kind !== "plain") return value;
    const isLong = scalar === INT && hull.some((end) => end < -(2 ** 31) || end >= 2 ** 31);
    machine.hasLongInputs ||= isLong;
    const asNumbers = (part: Value): Value => (Array.isArray(part) ? part.map(asNumbers) : Number(part));
    return isLong ? value : asNumbers(value);
  }

  /** Each input has a stream of its own, so adding one leaves the others' values alone. */
  random(sizes: number[]): Data {
    const {
      machine,
      scalar,
      input: { name, type, span },
    } = this;
    const isBounded = scalar.sized || scalar === BOOLEAN;
    const [least, most] =
      this.range ??
      (isBounded ? this.capacity : invalid(span, `\`random\` needs a range, as in \`${name} in [0, 9] = random(…)\`.`));
    const dimensions = dimensionsOf(type);
    if (
      sizes.length < dimensions ||
      sizes.length > dimensions + Number(scalar.kind === "encrypted") ||
      sizes.some((size) => size < 0)
    ) {
      invalid(
        span,
        `\`random\` takes a size for each of the ${dimensions} dimensions of \`${name}\`${scalar.kind === "encrypted" ? ", and can take one more for its slots" : ""}.`,
      );
    }
    let count = 1;
    for (const size of sizes) {
      count *= size;
      machine.allocate(count, span);
    }
    const random = new SeededRandom(
      [...name].reduce(
        (seed, letter) => Math.imul(seed ^ (letter.codePointAt(0) ?? 0), 16777619),
        machine.surroundings.seed,
      ),
    );
    const draw = (): Scalar => {
      if (isReal(scalar)) return Number(least) + random.fraction() * (Number(most) - Number(least));
      const bits = [0, 1, 2].reduce((sum) => (sum << 32n) + BigInt(random.fraction() * 2 ** 32), 0n);
      return BigInt(least) + (bits % (BigInt(most) - BigInt(least) + 1n));
    };
    const fill = (level: number): Data =>
      level === sizes.length ? draw() : Array.from({ length: sizes[level] }, () => fill(level + 1));
    return fill(0);
  }
}

function requireRange(ends: Scalar[], type: Type, span: Span): Interval {
  const [least, most] = ends;
  if (!(least <= most) || !ends.every((end) => Number.isFinite(Number(end))))
    invalid(span, `The range from ${least} to ${most} holds nothing. Put its smaller end first.`);
  if (!isReal(type) && !ends.every((end) => Number.isInteger(Number(end))))
    invalid(span, `The range of ${type.name} has whole numbers for its ends.`);
  return [least, most];
}

export function prepareInput(machine: Machine, input: TypedOf<"input">): Evaluate {
  const { name, type, span } = input;
  const [ends, sizes] = [input.range, input.random].map((parts) => parts?.map((part) => prepareNumber(machine, part)));
  const fallback = input.data && prepare(machine, input.data);
  return () => {
    const { given, taken, ledger } = machine.surroundings;
    const reader = new Reader(
      machine,
      input,
      ends &&
        requireRange(
          ends.map((end) => end()),
          scalarOfType(type),
          span,
        ),
      sizes !== undefined && !given.has(name),
    );
    const data = given.get(name) ?? (sizes ? reader.random(sizes.map((size) => size())) : fallback?.());
    if (data === undefined)
      invalid(span, `\`${name}\` has no value. Give it one in the inputs, or a default with \`=\`.`);
    taken.set(name, () => numbersOf(data, dimensionsOf(type)));
    const value = reader.settled(reader.read(data, type));
    ledger.take(name, given.has(name) ? "file" : sizes ? "random" : "default", reader.count, reader.hull);
    return value;
  };
}
