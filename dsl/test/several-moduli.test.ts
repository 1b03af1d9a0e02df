/** Exact integers past one plaintext modulus. Plans are judged by this file's own arithmetic on bigints. */

import { expect, test } from "vitest";
import { interfaceOf, openInterface, SeededRandom, soundParameters } from "#dsl";
import { expectNoPartialResults, expectPrintsAtLastLevel, INTEGER_BACKENDS } from "./private.ts";
import { compiled, messagesOf, planPrints, prints, summaryOf } from "./programs.ts";

const total = (values) => values.reduce((sum, value) => sum + value, 0n);
const PRODUCT = "input EncInt a in [0, 3037000499] = 3000000019, b in [0, 3037000499] = 2999999929; print(a * b);";

/** Each takes `rows` values of up to `most`, with the largest `most` that keeps every step within `limit`. */
const KINDS = {
  products: {
    most: (limit) => limit ** (1 / 2),
    body: () => "for (int i = 1; i < x.size; i++) print(x[i - 1] * x[i]);",
    answer: (x) => x.slice(1).map((value, i) => value * x[i]),
  },
  variance: {
    most: (limit, rows) => (limit / 2) ** (1 / 2) / rows,
    body: (type) => `${type} s, q; for (int i = 0; i < x.size; i++) { s += x[i]; q += x[i] * x[i]; }
      print(q); print(s * s - x.size * q);`,
    answer: (x) => [total(x.map((v) => v * v)), total(x) ** 2n - BigInt(x.length) * total(x.map((v) => v * v))],
  },
  weights: {
    most: (limit, rows) => limit / rows ** 2 / 2e9,
    body: (type) =>
      `${type} s = -5; for (int i = 0; i < x.size; i++) s -= x[i] * (2000000000 - i) * (i + 1); print(s);`,
    answer: (x) => [-5n - total(x.map((v, i) => v * BigInt(2000000000 - i) * BigInt(i + 1)))],
  },
  powers: {
    most: (limit) => limit ** (1 / 5) - 4,
    body: (type) => `${type} p = x[0]; for (int i = 1; i < 5; i++) p *= x[0] - i; print(p); print(~p); print(-x[1]);`,
    answer: ([a, b]) => {
      const falling = a * (a - 1n) * (a - 2n) * (a - 3n) * (a - 4n);
      return [falling, -falling - 1n, -b];
    },
  },
};

function drawn(random, kind, type, bits) {
  const rows = random.pick([2, 7, 64, 150]);
  const most = BigInt(Math.floor(0.99 * KINDS[kind].most(2 ** bits, rows)));
  const anyValue = () => (most * BigInt(random.between(-(2 ** 30), 2 ** 30))) / 2n ** 30n;
  const x = Array.from({ length: rows }, (_, i) => (i < 2 ? random.pick([most, -most]) : anyValue()));
  const isRanged = type !== "EncInt" || random.oneIn(2);
  const source = `input ${type}[] x ${isRanged ? `in [${-most}, ${most}]` : ""} = {${x}}; ${KINDS[kind].body(type)}`;
  return { source, x, isRanged };
}

test.each(Object.keys(KINDS))("%s come out exactly, at any size and however they are planned", (kind) => {
  const random = new SeededRandom(kind.length);
  for (const backend of INTEGER_BACKENDS) {
    for (const [type, bits] of [
      ["EncInt", 63],
      ["EncInt", random.between(48, 62)],
      random.pick([
        ["EncInt<64>", 63],
        ["EncInt<128>", 127],
        ["EncInt<256>", random.between(129, 255)],
      ]),
    ]) {
      const { source, x, isRanged } = drawn(random, kind, type, bits);
      const [options, isPrivate] = [
        { opt: random.between(Number(type !== "EncInt"), 2), inputs: { x: x.map(String) } },
        isRanged && random.oneIn(2),
      ];
      const result = compiled(source, isPrivate ? { opt: options.opt } : options, backend, { isPrivate });
      // A private compilation has stand-ins for the secrets.
      const given = isPrivate ? result.written.inputs.flat() : x;
      expect(planPrints(result).flat(), `${backend}: ${source}`).toEqual(KINDS[kind].answer(given.slice(0, x.length)));
      expect(result.prediction.fault).toBeUndefined();
      expect(result.parameters).toMatchObject({ encoding: "residue", securityBits: 128 });
      if (!isPrivate) continue;
      expectPrintsAtLastLevel(result.plan);
      expectNoPartialResults(result);
    }
  }
});

test("each prime that BGV drops is 1 modulo the plaintext modulus of its own ring", () => {
  const { header } = compiled("EncInt x = 15; EncInt y = x * x; y *= y; y *= y; print(y * y);", {}, "seal-bgv").plan;
  expect(header.otherRings.length).toBeGreaterThan(0);
  for (const { primes, plainModulus, levels } of [header.ring, ...header.otherRings]) {
    const dropped = primes.slice(levels.at(-1).primes);
    expect(dropped.length).toBeGreaterThan(0);
    expect(dropped.map((prime) => prime % plainModulus)).toEqual(dropped.map(() => 1n));
  }
});

test("one modulus is kept unless several are much quicker", () => {
  const moduliOf = (text, options) => compiled(text, options, "seal-bgv").parameters.plainModuli;
  const power = "EncInt x = 7; EncInt y = x * x; y *= y; y *= y; print(y * y);";
  expect(moduliOf("EncInt a = 100000, b = 300000; print(a * b);")).toBeUndefined();
  expect(moduliOf(power).length).toBeGreaterThan(1);
  expect(moduliOf(power, { opt: 0 })).toBeUndefined();
});

test.each(["seal-bfv", "openfhe-bgv"])("on %s a room's moduli and rings do not depend on who comes", (backend) => {
  const source = `input EncInt[] pay in [0, 1000000000];
    EncInt q; for (int i = 0; i < pay.size; i++) q += pay[i] * pay[i]; print(q);`;
  for (const present of [1, 4, 9]) {
    const result = compiled(source, {}, backend, { room: { capacity: 9, present } });
    const [own, full] = [result, result.opened].map(({ plan: { header } }) =>
      [header.ring, ...header.otherRings].map(({ levels: _, ...ring }) => ring),
    );
    expect(own).toEqual(full);
    expect(planPrints(result)).toEqual([[total(result.written.inputs.flat().map((pay) => pay * pay))]]);
  }
});

test("a client checks every ring of an interface", () => {
  const honest = JSON.stringify(interfaceOf(compiled(PRODUCT, {}, "seal-bfv", { isPrivate: true })));
  const checking = (change) => () => {
    const given = JSON.parse(honest);
    change(given.parameters.otherRings.at(-1), given.parameters.ring);
    return soundParameters(openInterface(given));
  };
  expect(checking(() => {})().plainModuli.length).toBeGreaterThan(1);
  expect(checking((last) => Object.assign(last, { ringDegree: 1024 }))).toThrow(/fall short of 128-bit/);
  expect(checking((last) => last.primes.fill("12289"))).toThrow(/not distinct primes that suit/);
  expect(checking((last, { plainModulus }) => Object.assign(last, { plainModulus }))).toThrow(
    /moduli are not distinct/,
  );
});

test("sized integers are residues only where they cannot wrap", () => {
  const text = (type) => `input EncUint<32> a = 4294967295, b = 4294967291; input EncBool on = true;
    print(on ? (${type}) a * b : 0);`;
  const exact = compiled(text("EncUint<64>"), {}, "lattigo-bgv");
  expect([exact.parameters.encoding, planPrints(exact)]).toEqual(["residue", [[4294967295n * 4294967291n]]]);
  expect(exact.parameters.sizedFromValues).toBe(false);
  const sum = "input EncUint<64> a = 4294967295; EncUint<64> total = 3; total += a * a; print(total);";
  expect(compiled(sum, {}, "seal-bfv").parameters).toMatchObject({ encoding: "residue", sizedFromValues: true });
  const open = "input EncUint<32> a = 1, b = 2; print(a + b);";
  for (const target of [{ isPrivate: true }, { isReused: true }])
    expect(compiled(open, {}, "seal-bfv", target).parameters.encoding).toBe("bits");
  expect(planPrints(compiled(open, { inputs: { a: 4294967295 } }, "seal-bfv"))).toEqual([[1n]]);
  const wrapping = compiled("input EncUint<4> a = 15, b = 11; print(a * b);", {}, "lattigo-bgv");
  expect([wrapping.parameters.encoding, planPrints(wrapping)]).toEqual(["bits", [[(15n * 11n) % 16n]]]);
});

test("a filtered sum past 64 bits is packed, and its comparisons are right modulo every prime", () => {
  const rows = Array.from({ length: 60 }, (_, i) => [(i * 37) % 128, 2n ** 39n - 1n - 18_000_000_000n * BigInt(i)]);
  const text = `input EncUint<7>[] age = {${rows.map(([age]) => age)}}; input EncInt<40>[] x = {${rows.map(([, x]) => x)}};
    EncInt<128> q; for (int i = 0; i < x.size; i++) if (age[i] >= 65) q -= (EncInt<80>) x[i] * x[i]; print(q);`;
  const result = compiled(text, {}, "seal-bgv");
  expect(result.parameters.plainModuli.length).toBeGreaterThan(1);
  expect(planPrints(result)).toEqual([[-total(rows.filter(([age]) => age >= 65).map(([, x]) => x * x))]]);
});

test("a negative literal between 63 and 64 bits keeps its sign", () => {
  expect(prints("EncInt<128> x = -12913379647079454720; print(x);")).toBe("-12913379647079454720");
});

test("a modulus that the program names is never split", () => {
  const [message] = messagesOf(summaryOf("EncInt a = 3; print(a * a);", { modulus: `${2n ** 61n - 1n}` }, "seal-bfv"));
  expect(message).toMatch(/plaintext modulus of 61 bits.*Use smaller numbers/);
});
