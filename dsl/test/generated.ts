/** Seeded programs of the kinds that the optimiser rewrites most. What they print comes from the circuit as written. */

import { SeededRandom } from "#dsl";

/** Sized types with narrow ranges, in long sums, products, choices and networks of XORs. */
export function sizedProgram(seed) {
  const random = new SeededRandom(seed);
  const names = [];
  const types = Array.from({ length: 2 }, () => {
    const [kind, width] = [random.pick(["EncInt", "EncUint"]), random.between(2, 9)];
    const top = 2 ** (width - Number(kind === "EncInt"));
    return { name: `${kind}<${width}>`, least: kind === "EncInt" ? -top : 0, most: top - 1 };
  });
  const slots = random.pick(["", "", "3"]);
  const lines = Array.from({ length: 4 }, (_, i) => {
    const { name, least, most } = random.pick(types);
    const ends = random.oneIn(2)
      ? [least, most]
      : [random.between(least, most), random.between(least, most)].sort((a, b) => a - b);
    names.push(`x${i}`);
    return `input ${name} x${i} in [${ends}] = random(${slots});`;
  });
  function term(depth) {
    if (depth === 0) return random.pick(names);
    const [a, b, k] = [term(depth - 1), term(random.between(0, depth - 1)), random.between(-7, 15)];
    return random.pick([
      `(${a} + ${b})`,
      `(${a} - ${b} + ${k})`,
      `(${a} * ${b})`,
      `(${a} * ${k} + ${b} + ${a})`,
      `(${a} * ${a})`,
      `(-${a})`,
      `(${a} ^ ${b} ^ (${a} >> 1))`,
      `(${a} ${random.pick(["&", "|", "/", "%"])} ${random.oneIn(2) ? b : k})`,
      `(${random.pick(["min", "max"])}(${a}, ${b}) - max(${b}, ${random.oneIn(2) ? a : 0}))`,
      `(${a} ${random.pick(["<", "<=", "==", "!="])} ${b} ? ${a} : ${term(0)})`,
      `((${random.pick(types).name}) ${a} << 1)`,
    ]);
  }
  for (let i = 0; i < 3; i++) {
    lines.push(`${random.pick(types).name} y${i} = ${term(random.between(1, 3))};`);
    names.push(`y${i}`);
  }
  const many = Array.from({ length: random.between(2, 40) }, () => term(random.between(0, 1))).join(
    random.pick([" + ", " ^ "]),
  );
  return `int main() {\n${lines.join("\n")}\nprint_batched(y2, 3); print(y1); print_batched(${many}, 3);\n}`;
}

/** Layers of loops over arrays: element-wise work, dense layers, stencils and reductions. */
export function loopProgram(seed, type, compares = false) {
  const random = new SeededRandom(seed);
  let size = random.between(3, 20);
  const lines = [`input ${type}[] a0 in [-2, 2] = random(${size});`];
  const layers = random.between(1, 3);
  for (let n = 1; n <= layers; n++) {
    const [a, b] = [`a${n - 1}`, `a${n}`];
    const other = `input ${type}[] o${n} in [-2, 2] = random(${size});`;
    const rows = random.between(1, 12);
    const [length, inputs, body] = random.pick([
      [size, other, `${b}[i] = (${a}[i] - o${n}[i]) * (${a}[i] + i % 3);`],
      [size, other, `${b}[i] = i % 2 == 0 ? ${a}[i] * o${n}[i] : 2 - ${a}[${size - 1} - i];`],
      [size, other, compares ? `${b}[i] = ${a}[i] == o${n}[i] ? i : ${a}[i];` : `${b}[i] = -${a}[i] * ${a}[i];`],
      [
        rows,
        `input int[][] w${n} in [-2, 2] = random(${rows}, ${size});`,
        `for (int j = 0; j < ${size}; j++) ${b}[i] += w${n}[i][j] * ${a}[j]; ${b}[i] *= ${b}[i] + 1;`,
      ],
      [
        rows,
        `input ${type}[][] m${n} in [0, 1] = random(${rows}, ${size});`,
        `for (int j = 0; j < ${size}; j++) ${b}[i] += m${n}[i][j] * ${a}[j];`,
      ],
      [
        size,
        "",
        `for (int k = -1; k <= 1; k++) if (i + k >= 0 && i + k < ${size}) ${b}[i] += (k == 0 ? -2 : 1) * ${a}[i + k];`,
      ],
      [size, "", `for (int j = 0; j <= i; j++) ${b}[i] += ${a}[j];`],
    ]);
    const loop = `for (int i = 0; i < ${length}; i++) { ${body} }`;
    lines.push(
      inputs,
      `${type}[] ${b} = new ${type}[${length}];`,
      random.oneIn(3) ? `tstart(); ${loop} tstop();` : loop,
    );
    size = length;
  }
  return `int main() {\n${lines.join("\n")}\nfor (int i = 0; i < ${size}; i++) print_batched(a${layers}[i], 2);\nprint(7);\n}`;
}
