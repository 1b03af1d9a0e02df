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

/** Statements on words of any width, with the tables, indices, swaps and flags that have their own ways on digits. */
export function wordProgram(seed) {
  const random = new SeededRandom(seed);
  const types = Array.from({ length: random.between(1, 3) }, () => {
    const [kind, width] = [
      random.pick(["EncInt", "EncUint", "EncUint"]),
      random.pick([2, 3, 4, 4, 5, 7, 8, 8, 13, 16, 24, 33]),
    ];
    const top = 2 ** (width - Number(kind === "EncInt"));
    return { name: `${kind}<${width}>`, width, least: kind === "EncInt" ? -top : 0, most: top - 1 };
  });
  const names = Array.from({ length: random.between(1, 4) }, (_, i) => `x${i}`);
  const lines = names.map((name) => {
    const { name: type, least, most } = random.pick(types);
    const from = random.oneIn(2) ? 0 : random.between(least, most);
    const ends = random.oneIn(3) ? [from, Math.min(most, from + random.pick([1, 2, 9, 15, 40]))] : [least, most];
    return `input ${type} ${name} in [${ends}] = random();`;
  });
  const list = (length, each) => Array.from({ length }, (_, i) => each(i));
  const [size, element] = [random.pick([3, 5, 8, 16, 21]), random.pick(types)];
  lines.push(`input ${element.name}[] held = random(${size});`);
  lines.push(`int[] table = {${list(random.pick([16, 40]), () => random.between(-3, 200))}};`);
  function term(depth) {
    if (depth === 0) return random.oneIn(8) ? `held[${random.between(0, size - 1)}]` : random.pick(names);
    const type = random.pick(types);
    const [a, b] = [depth - 1, random.between(0, depth - 1)].map((each) => `(${type.name}) ${term(each)}`);
    const k = random.oneIn(2) ? random.between(1, Math.min(9, type.most)) : random.between(type.least, type.most) || 1;
    const [other, places] = [random.oneIn(3) ? k : b, random.between(0, type.width - 1)];
    const test = `${a} ${random.pick(["<", "<=", ">", "==", "!="])} ${other}`;
    return `(${random.pick([
      `${a} ${random.pick(["+", "-", "*", "/", "%", "&", "|", "^"])} ${other}`,
      `${a} ${random.pick(["+", "-", "*", "&", "^"])} ${other}`,
      `${a} ${random.pick(["<<", ">>"])} ${random.oneIn(4) ? `((EncUint<2>) ${b})` : places}`,
      `${random.pick(["~", "-"])}${a}`,
      `${random.pick(["min", "max"])}(${a}, ${other})`,
      `${test} ? ${a} : ${random.pick([b, k, `~${a}`, `${a} ^ ${k}`, `${a} + 1`])}`,
      `${a} & 1 ? (${a} >> 1) ^ ${k} : ${a} >> 1`,
      `${test} ${random.pick(["&&", "||"])} ${b}`,
      `${a} * ${a} + ${b} * ${k}`,
      `popcount(${a})`,
      `rotl(${a}, ${places}) ^ ${a} ^ ${b}`,
      `table[(EncUint<${random.pick([3, 4, 6])}>) ${a}]`,
      `held[(EncUint<${random.pick([2, 5])}>) ${a}]`,
    ])})`;
  }
  for (let i = 0, count = random.between(1, 6); i < count; i++) {
    const [{ name }, y, x] = [random.pick(types), `y${i}`, random.pick(names)];
    const each = (statement) => `for (int i = 0; i < ${size}; i++) { ${statement} }`;
    const more = random.pick([
      ...list(4, () => ""),
      each(`if (${x} == ${random.pick([1, 1, 5])} * i) ${y} = (${name}) ${random.pick(["held[i]", "table[i % 16]"])};`),
      each(
        `${y} ${random.pick(["+", "^", "|"])}= ${x} == i ? (${name}) held[i] : ${random.pick(["0", `(${name}) ${x}`])};`,
      ),
      each(`${y} += (${name}) (held[i] ${random.pick(["*", ">", "!="])} ${random.pick([x, "held[0]", "1"])});`),
      each(`${element.name} low = min(held[i], held[0]); held[0] = max(held[i], held[0]); held[i] = low;`),
      each(
        `if (${y} > (${name}) held[i]) { ${name} t = ${y}; ${y} = (${name}) held[i]; held[i] = (${element.name}) t; }`,
      ),
    ]);
    lines.push(`${name} ${y} = (${name}) ${term(random.between(1, 3))}; ${more}`);
    if (i === count - 1 || random.oneIn(2)) lines.push(`print(${y});`);
    names.push(y);
  }
  return `int main() {\n${lines.join("\n")}\n}`;
}
