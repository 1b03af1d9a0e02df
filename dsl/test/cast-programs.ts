/** Seeded programs of small words, whose casts, extremes and repeated operands let terms cancel or share digits. */

import { SeededRandom } from "#dsl";

export function castProgram(seed) {
  const random = new SeededRandom(seed);
  const types = [0, 1, 2].map(
    () => `Enc${random.pick(["Uint", "Uint", "Int"])}<${random.pick([3, 4, 4, 5, 6, 7, 8, 8, 9, 12, 16])}>`,
  );
  const someType = () => (random.oneIn(2) ? types[0] : random.pick(types));
  const lines = [0, 1, 2, 3, 4].map(
    (i) => `input ${someType()} v${i}${random.oneIn(3) ? ` in [0, ${random.between(1, 3)}]` : ""} = 1;`,
  );
  const count = random.between(6, 16);
  for (let i = 5; i < count; i++) {
    const [type, other] = [someType(), random.pick(types)];
    const as = (wanted) => `((${wanted}) v${random.between(random.oneIn(2) ? i - 2 : 0, i - 1)})`;
    const [x, y, a, b] = [type, type, other, other].map(as);
    const [k, m] = [0, 1].map(() => random.between(0, 2 ** (Number(/\d+/.exec(type)) - 1) - 1));
    const value = random.pick([
      `min(${x}, ${y})`,
      `max(${x}, ${y} & ${k})`,
      `min(${x}, ${y}) + max(${x}, ${y})`,
      `min(${x}, ${x} + ${k})`,
      `(${type}) (EncUint<2>) ${x} * 3 + ${y} - (${type}) (EncUint<2>) ${x} * 3`,
      `(${type}) (EncInt<2>) v0 * 5 + ${x}`,
      `(${type}) (${a} + ${b}) + ${x}`,
      `(${type}) (${a} - ${b}) - ${x}`,
      `${x} + (${type}) (${a} * ${b})`,
      `${x} + (${type}) (-${a} + ${random.pick([a, b])})`,
      `${x} >= ${k} && ${x} < ${m} ? ${y} : 0`,
      `${a} == ${b} ? ${k} : ${x}`,
      `${a} < ${b} ? ${x} : 0`,
      `(${type}) (${x} > ${k}) + (${type}) (${x} < ${m})`,
      `${x} == ${k} || ${x} > ${m}`,
    ]);
    lines.push(`${type} v${i} = (${type}) (${value});`);
    if (i === count - 1 || random.oneIn(4)) lines.push(`print(v${i});`);
  }
  return `int main() {\n${lines.join("\n")}\n}`;
}
