import { describe, expect, test } from "vitest";
import { parameterFacts } from "#dsl";
import { compiled, messagesOf, summaryOf } from "./programs.ts";

const squarings = (backend, depth) =>
  `${backend.endsWith("ckks") ? "EncDouble" : "EncInt"} x = 1; for (int i = 0; i < ${depth}; i++) x = x * x; print(x);`;
const optionsFor = (backend, params) => ({ ...(!backend.endsWith("ckks") && { modulus: 65537 }), params });
const bitsOf = (primes) => primes.reduce((sum, prime) => sum + Math.log2(Number(prime)), 0);

const HYBRID = ["openfhe", "lattigo"].flatMap((library) => ["bfv", "bgv", "ckks"].map((each) => `${library}-${each}`));

describe.each(HYBRID)("%s", (backend) => {
  const planned = (depth, params = {}) => compiled(squarings(backend, depth), optionsFor(backend, params), backend);

  test("spends spare modulus on fewer digits, and never takes a larger ring for them", () => {
    const pairs = [3, 6, 9, 13, 16].map((depth) => [planned(depth), planned(depth, { keySwitchDigits: 63 })]);
    for (const [chosen, single] of pairs) {
      expect(single.plan.header.ring.specialPrimes).toHaveLength(1);
      expect(chosen.parameters).toMatchObject({ ringDegree: single.parameters.ringDegree, securityBits: 128 });
      expect(messagesOf(chosen, "warning")).toEqual([]);
    }
    const [chosen, single] = pairs.findLast(([{ parameters }]) => parameters.specialPrimes > 1);
    expect(chosen.estimate.evaluateMs).toBeLessThan(single.estimate.evaluateMs);
    expect(chosen.estimate.keygenMs).toBeLessThan(single.estimate.keygenMs);
  });

  test.each([1, 2, 3, 4])("with at most %i digits has the special primes that its library would make", (most) => {
    const { plan, parameters } = planned(12, { keySwitchDigits: most });
    const { primes, specialPrimes, digitPrimes } = plan.header.ring;
    expect(parameters).toMatchObject({ insecure: false, specialPrimes: specialPrimes.length });
    expect(parameters.keySwitchDigits).toBeLessThanOrEqual(most);
    expect(new Set([...primes, ...specialPrimes]).size).toBe(primes.length + specialPrimes.length);
    if (backend.startsWith("lattigo")) return expect(specialPrimes).toHaveLength(digitPrimes);
    // OpenFHE is told the number of digits and the size of a special prime, and works out the rest.
    expect(digitPrimes).toBe(Math.ceil(primes.length / parameters.keySwitchDigits));
    const digits = primes.flatMap((_, at) => (at % digitPrimes ? [] : [bitsOf(primes.slice(at, at + digitPrimes))]));
    const size = specialPrimes[0].toString(2).length;
    expect(specialPrimes).toHaveLength(Math.ceil(Math.ceil(Math.max(...digits)) / size));
  });

  test("keeps a pinned chain as it is, and replaces only its last prime when digits are asked for", () => {
    const pinned = { ringDegree: 32768, modulusChain: new Array(9).fill(50) };
    expect(planned(3, pinned).parameters.modulusChain).toEqual(pinned.modulusChain);
    for (const keySwitchDigits of ["auto", 2]) {
      const { modulusChain, specialPrimes } = planned(3, { ...pinned, keySwitchDigits }).parameters;
      expect(specialPrimes).toBeGreaterThan(1);
      expect(modulusChain.slice(0, -specialPrimes)).toEqual(pinned.modulusChain.slice(0, -1));
    }
  });

  test("says so when the pinned ring has no room for the pinned digits", () => {
    const params = { ringDegree: 16384, keySwitchDigits: 1 };
    const depth = backend.endsWith("bfv") ? 9 : 6;
    expect(messagesOf(summaryOf(squarings(backend, depth), optionsFor(backend, params), backend))).toEqual([
      expect.stringMatching(
        /keySwitchDigits=1 the modulus needs \d+ bits, and ring degree 16384 allows 430\. Use more/,
      ),
    ]);
    const chain = { ...params, modulusChain: new Array(7).fill(50) };
    expect(planned(3, chain).parameters.insecure).toBe(true);
  });
});

test("SEAL has one special prime, and says that it ignores pinned digits", () => {
  const result = compiled(squarings("seal-bgv", 12), optionsFor("seal-bgv", { keySwitchDigits: 2 }), "seal-bgv");
  expect(result.plan.header.ring.specialPrimes).toHaveLength(1);
  expect(messagesOf(result, "warning").join()).toMatch(/has no keySwitchDigits to pin/);
});

test.each(["seal-bfv", "openfhe-bfv", "lattigo-bfv"])(
  "%s drops spent primes, unless it does not optimise",
  (backend) => {
    const rescales = (opt) => compiled(squarings(backend, 9), { modulus: 65537, opt }, backend).counts.rescales;
    expect(rescales(0)).toBe(0);
    expect(rescales(1)).toBeGreaterThan(2);
  },
);

test("a run on bits may fail as often as all its bootstraps together", () => {
  const gates = "input EncBool[] a = random(1025); for (int i = 0; i < 1024; i++) print(a[i] ^ a[i + 1]);";
  const { parameters } = compiled(gates, {}, "openfhe-cggi");
  expect(parameters).toMatchObject({ parameterSet: "LPF_STD128", log2FailureProbability: -90 });
  expect(parameterFacts(parameters)).toContainEqual(["Chance of a wrong run", "at most 2^-90"]);
});
