/** Seeded values for an `input`. Each input has a stream of its own, so adding one leaves the others' values alone. */

import { type Interval, modulusOf, type Scalar } from "../../common/meaning.ts";
import { bitLength } from "../../common/modular.ts";
import { invalid } from "../../common/problem.ts";
import { SeededRandom } from "../../common/seeded-random.ts";
import type { TypedOf } from "../check/tree.ts";
import { BOOLEAN, dimensionsOf, scalarOfType } from "../check/types.ts";
import type { Data } from "../inputs/data.ts";
import type { ValueRules } from "../inputs/value-check.ts";
import type { Machine } from "./machine.ts";

/** Each call of the result draws evenly from the interval. */
export function drawerOf({ name, isReal, labels }: ValueRules, [least, most]: Interval, seed: number): () => Scalar {
  const random = new SeededRandom(
    [...name].reduce((state, letter) => Math.imul(state ^ (letter.codePointAt(0) ?? 0), 16777619), seed),
  );
  const choices = labels?.filter(({ value }) => value >= least && value <= most);
  const count = isReal ? 0n : BigInt(most) - BigInt(least) + 1n;
  // With 32 bits to spare, the remainder is as good as even.
  const words = Array.from({ length: Math.max(3, 1 + Math.ceil(bitLength(count > 0n ? count - 1n : 0n) / 32)) });
  return () => {
    if (choices?.length) return BigInt(random.pick(choices).value);
    if (isReal) return Number(least) + random.fraction() * (Number(most) - Number(least));
    const bits = words.reduce<bigint>((sum) => (sum << 32n) + BigInt(random.fraction() * 2 ** 32), 0n);
    return BigInt(least) + (bits % count);
  };
}

/** Gives the values of `random(sizes)`. */
export function randomData(machine: Machine, input: TypedOf<"input">, rules: ValueRules, sizes: number[]): Data {
  const { name, type, span } = input;
  const [scalar, dimensions] = [scalarOfType(type), dimensionsOf(type)];
  const interval =
    rules.range ??
    (scalar.sized || scalar === BOOLEAN || (scalar.kind === "encrypted" && modulusOf(machine.circuit.meaning))
      ? rules.capacity
      : invalid(span, `\`random\` needs a range, as in \`${name} in [0, 9] = random(…)\`.`));
  const hasSlots = scalar.kind === "encrypted";
  if (sizes.length < dimensions || sizes.length > dimensions + Number(hasSlots) || sizes.some((size) => size < 0)) {
    invalid(
      span,
      `\`random\` takes a size for each of the ${dimensions} dimensions of \`${name}\`${hasSlots ? ", and can take one more for its slots" : ""}.`,
    );
  }
  let count = 1;
  for (const size of sizes) {
    count *= size;
    machine.allocate(count, span);
  }
  const draw = drawerOf(rules, interval, machine.surroundings.seed);
  const fill = (level: number): Data =>
    level === sizes.length ? draw() : Array.from({ length: sizes[level] }, () => fill(level + 1));
  return fill(0);
}
