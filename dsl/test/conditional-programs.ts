/** Seeded loops over rows with encrypted conditions, as people write them. */

import { SeededRandom } from "#dsl";

function declarations(random, rows) {
  const type = random.pick(["EncInt", "EncInt", "EncInt<7>", "EncUint<6>"]);
  const least = type.includes("Uint") ? random.pick([0, 2]) : random.pick([0, 0, -3, -20, 2]);
  const most = least + random.pick([2, 3, 9, 30]);
  const number = () => random.between(Math.max(least - 1, type.includes("Uint") ? 0 : -99), most + 1);
  const inputs = `input ${type}[] x in [${least}, ${most}] = random(${rows}), y in [${least}, ${most}] = random(${rows});
input ${type}[] f in [0, 1] = random(${rows}), g in [0, 2] = random(${rows});`;
  return { type, number, inputs };
}

function condition(random, number, depth) {
  if (depth === 0) {
    const operator = random.pick(["<", "<=", ">", ">=", "==", "!="]);
    const [k, group] = [number(), random.between(0, 2)];
    const tests = [
      `x[i] ${operator} ${k}`,
      `x[i] ${operator} y[i]`,
      `x[i] + y[i] ${operator} ${k}`,
      `g[i] == ${group}`,
    ];
    return `(${random.pick([...tests, "f[i] == 1", "f[i] == 0", "(x[i] & 1) == 1"])})`;
  }
  const [a, b] = [condition(random, number, depth - 1), condition(random, number, 0)];
  return random.pick([`(${a} && ${b})`, `(${a} || ${b})`, `(!${a} && ${b})`]);
}

/** The variables start as known zeros, or as numbers that the client encrypts. */
export function conditionalProgram(seed) {
  const random = new SeededRandom(seed);
  const rows = random.between(4, 14);
  const { type, number, inputs } = declarations(random, rows);
  const [c, d] = [random.between(0, 1), 0].map((depth) => condition(random, number, depth));
  const [beats, best] = random.pick([
    [">", "max"],
    [">=", "max"],
    ["<", "min"],
    ["<=", "min"],
  ]);
  const [v, other] = [random.pick(["x[i]", "x[i]", "(x[i] + y[i])"]), best === "max" ? "min" : "max"];
  const body = random.pick([
    `if ${c} a++; else b += x[i];`,
    `if ${c} { if ${d} a -= y[i]; else a += 2; b++; } else if ${d} w++;`,
    `if ${c} { t[g[i]] += x[i]; a++; }`,
    `if ${c} u[g[i]][f[i]]++;`,
    `if ${c} a = 1; if ${d} b = y[i]; else w = i;`,
    `a = a || ${c}; if (!${d}) b = 0; w += x[i] ? 2 : 1;`,
    `if (${v} ${beats} a) { a = ${v}; w = i; b = y[i]; }`,
    `if (${v} ${beats} a) { b = a; a = ${v}; w = i; } else if (${v} ${beats} b) b = ${v};`,
    `b = ${best}(b, ${other}(a, ${v})); w = ${v} ${beats} a ? i : w; a = ${best}(a, ${v});`,
    `if (${c} && ${v} ${beats} a) { a = ${v}; w = i; }`,
    `if ${c} a = ${best}(${v}, a); if ${d} if (y[i] ${beats} b) { b = y[i]; w = i; }`,
    `if (i == 0) { w = arg${best}(x); a = ${best}(${best}(y[0], y[1]), ${best}(y[2], y[3])); }`,
  ]);
  const start = () => random.pick(["", ` = ${number()}`, " = x[0]"]);
  return `int main() {
${inputs}
${type} a${start()}, b${start()}, w${random.pick(["", " = 0"])};
${type}[] t = new ${type}[3];
${type}[][] u = new ${type}[3][2];
for (int i = ${random.pick([0, 0, 1])}; i < ${rows}; i++) { ${body} }
${random.pick(["print(a); print(b);", "print(a); print(b);", "print(b);"])} print(w); print(t); print(u);
}`;
}

/** Gives one sum under a condition, in each of the ways to spell it. */
export function spellings(seed) {
  const random = new SeededRandom(seed);
  const { type, number, inputs } = declarations(random, 24);
  const c = condition(random, number, random.between(0, 1));
  const [v, sign] = [random.pick(["1", "3", "y[i]"]), random.pick(["+", "+", "-"])];
  return [
    `if ${c} s ${sign}= ${v};`,
    `if (!${c}) {} else s = s ${sign} ${v};`,
    `s = ${c} ? s ${sign} ${v} : s;`,
    `s ${sign}= ${c} ? (${type}) ${v} : (${type}) 0;`,
    `s ${sign}= (${type}) ${c} * ${v};`,
  ].map((body) => `${inputs}\n${type} s; for (int i = 0; i < 24; i++) ${body} print(s);`);
}
