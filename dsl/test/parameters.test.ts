import { describe, expect, test } from "vitest";
import { BACKENDS, totalMs } from "#dsl";
import { compiled, messagesOf, summaryOf } from "./programs.ts";

/** Bossuat et al., 2024, for ring degrees from 1024. */
const TABLE = {
  128: [26, 53, 106, 214, 430, 868, 1747, 3523],
  192: [0, 36, 73, 147, 297, 597, 1199, 2411],
  256: [0, 27, 56, 114, 230, 462, 929, 1866],
};

const squarings = (depth, scheme = "bfv") =>
  `${scheme === "ckks" ? "EncDouble" : "EncInt"} x = 1;\nfor (int i = 0; i < ${depth}; i++)\nx = x * x;\nprint(x);`;
const optionsFor = (scheme, params) => ({ ...(scheme !== "ckks" && { modulus: 257 }), params });

describe.each(BACKENDS.filter(({ family }) => family === "levelled"))("$id", ({ id, scheme }) => {
  const planned = (depth, params = {}) => compiled(squarings(depth, scheme), optionsFor(scheme, params), id);

  test.each([128, 192, 256])("stays inside the table at %i bits, on the smallest ring that it can", (security) => {
    for (const depth of [0, 1, 3, 9]) {
      const { ringDegree, modulusBits, securityBits } = planned(depth, { security }).parameters;
      expect(modulusBits).toBeLessThanOrEqual(TABLE[security][Math.log2(ringDegree) - 10]);
      expect(securityBits).toBe(security);
      if (ringDegree === 1024) continue;
      const halved = summaryOf(
        squarings(depth, scheme),
        optionsFor(scheme, { security, ringDegree: ringDegree / 2 }),
        id,
      );
      expect(halved.status === "unsupported" || /pinned parameters/.test(messagesOf(halved, "warning").join())).toBe(
        true,
      );
    }
  });

  test("flags too small a depth at the line where it runs out", () => {
    expect(messagesOf(planned(6, { depth: 2 }), "warning")).toEqual([
      expect.stringMatching(/^3: With the pinned parameters.*can be run/),
    ]);
  });

  test("takes a pinned chain as it is, and labels it when it is insecure", () => {
    const result = planned(1, { ringDegree: 2048, modulusChain: [45, 45, 50] });
    expect(result.parameters).toMatchObject({
      ringDegree: 2048,
      modulusChain: [45, 45, 50],
      securityBits: 0,
      insecure: true,
    });
    expect(messagesOf(result, "warning").join()).toMatch(/is insecure/);
  });

  test("finds the secure ring for a pinned chain", () => {
    expect(planned(1, { modulusChain: [45, 45, 50] }).parameters).toMatchObject({ ringDegree: 8192, insecure: false });
  });
});

test("long sums and large constants count as noise, though they add no depth", () => {
  const bits = (body) =>
    compiled(`EncInt x = 1; ${body} print(x);`, { modulus: 65537 }, "seal-bfv").parameters.modulusBits;
  expect(bits("for (int i = 0; i < 60; i++) x += x;")).toBeGreaterThanOrEqual(bits("") + 55);
  expect(bits("for (int i = 0; i < 4; i++) x = x * 30000 + 1;")).toBeGreaterThanOrEqual(bits("") + 55);
});

test("multiplying by one ciphertext again and again counts as more noise than by different ones", () => {
  const bits = (body) =>
    compiled(
      `EncInt x = 1, y = 1; for (int i = 0; i < 8; i++) { ${body} } print(x);`,
      { modulus: 17, opt: 0 },
      "seal-bfv",
    ).parameters.modulusBits;
  expect(bits("x = x * (y + i);")).toBeGreaterThan(bits("y = 1; x = x * y;") + 6);
});

test("the CKKS scale follows the precision, and the modulus the magnitudes", () => {
  const parameters = (value, params) =>
    compiled(`EncDouble x = ${value}; print(x * x);`, { params }, "seal-ckks").parameters;
  expect(parameters(1, {}).precisionBits).toBe(20);
  expect(parameters(1, { precision: 30 }).scaleBits).toBeGreaterThanOrEqual(parameters(1, {}).scaleBits + 10);
  expect(parameters(1, { scale: 40 }).scaleBits).toBe(40);
  expect(parameters("1e5", { scale: 40 }).modulusBits).toBeGreaterThan(parameters(1, { scale: 40 }).modulusBits + 30);
  // Numbers that are far from 1 are held over a power of two, and need no more than 1 does.
  for (const value of ["1e9", "1e-9"])
    expect(parameters(value, {}).modulusBits).toBeLessThanOrEqual(parameters(1, {}).modulusBits + 8);
});

test("an exact integer gets the smallest prime or word that holds it", () => {
  const parameters = (backend) => compiled("EncInt a = 5; print(a * -10);", {}, backend).parameters;
  expect(parameters("seal-bfv")).toMatchObject({ plainModulus: 101, sizedFromValues: true });
  expect(parameters("lattigo-bfv").plainModulus).toBe(113);
  expect(parameters("tfhe-boolean").wordSize).toBe(7);
});

test("a program that no secure ring holds is refused with its depth, and with the backends that could run it", () => {
  const text = "EncInt x = 1, y = 1; for (int i = 0; i < 300; i++) x = x * y; print(x);";
  expect(messagesOf(summaryOf(text, { opt: 0 }, "seal-bgv"))).toEqual([
    expect.stringMatching(/needs depth 300.*tfhe-boolean, tfhe-shortint/),
  ]);
  const real = summaryOf(text.replace("EncInt", "EncDouble"), { opt: 0, params: { precision: 12 } }, "lattigo-ckks", {
    runtime: "wasm",
  });
  expect(messagesOf(real)).toEqual([
    expect.stringMatching(/needs depth 300.*On the server.*openfhe-ckks, lattigo-ckks/),
  ]);
});

test("bootstrapping can be pinned on or off", () => {
  const summary = (depth, bootstrap, backend = "lattigo-ckks") =>
    summaryOf(
      `EncDouble x = 1; for (int i = 0; i < ${depth}; i++) x = x * 0.99; print(x);`,
      { opt: 0, params: { bootstrap } },
      backend,
    );
  expect([undefined, "on"].map((bootstrap) => summary(8, bootstrap).counts.bootstraps)).toEqual([0, 1]);
  expect(summary(50, undefined).parameters.ringDegree).toBe(65536);
  expect(summary(50, "off")).toMatchObject({ parameters: { ringDegree: 131072 }, counts: { bootstraps: 0 } });
  expect(messagesOf(summary(8, "on", "seal-ckks"))).toEqual([
    expect.stringMatching(/has no bootstrapping.*openfhe-ckks, lattigo-ckks/),
  ]);
});

test.each([
  ["openfhe-bfv", [57, 40, 57], /of one size/],
  ["openfhe-bfv", [14, 20], /not among the smallest/],
  ["openfhe-bgv", [50, 40], /to be the largest/],
  ["openfhe-bgv", [60, 60], /at most 57 bits/],
  ["lattigo-bfv", new Array(34).fill(40), /at most 32 primes/],
  ["seal-bfv", [50], /needs a second prime/],
])("%s refuses the chain %j, which its library would get wrong", (backend, modulusChain, message) => {
  expect(messagesOf(summaryOf(squarings(1), optionsFor("bfv", { modulusChain }), backend))).toEqual([
    expect.stringMatching(message),
  ]);
});

describe.each(BACKENDS.filter(({ family }) => family !== "clear"))("the estimate on $id", ({ id, scheme, family }) => {
  test.each(["native", "wasm"])("grows with the work and with the calibration, in %s", (runtime) => {
    const options = family === "levelled" ? optionsFor(scheme, {}) : { wordSize: 8, opt: 0 };
    const estimate = (depth, slowdown) =>
      compiled(squarings(depth, scheme), options, id, { runtime, slowdown }).estimate;
    expect(estimate(1).evaluateMs).toBeGreaterThan(0);
    expect(estimate(4).evaluateMs).toBeGreaterThan(3 * estimate(1).evaluateMs);
    expect(totalMs(estimate(4, 2))).toBeCloseTo(2 * totalMs(estimate(4)));
    expect([estimate(1).calibrated, estimate(1, 2).calibrated]).toEqual([false, true]);
  });
});
