import { describe, expect, test } from "vitest";
import { loopProgram } from "./generated.ts";
import { expectPrintsAtLastLevel, expectRightAnswers, fillingsOf, INTEGER_BACKENDS, REAL_BACKENDS } from "./private.ts";
import { compiled, messagesOf, summaryOf } from "./programs.ts";

const PRIVATE = { isPrivate: true };
const typeOn = (backend) => (backend.endsWith("ckks") ? "EncDouble" : "EncInt");

describe("a reply", () => {
  test.each([...INTEGER_BACKENDS, ...REAL_BACKENDS])(
    "on %s is at the last level, which has no prime to spare",
    (backend) => {
      const source = `input ${typeOn(backend)} x in [0, 3], y in [0, 3];
      int main() { ${typeOn(backend)} unread = x * x * x * x * y * y; print(x); print(x * y); print(x * x * y + 1); }`;
      for (const opt of [0, 1, 2]) {
        const result = compiled(source, { opt }, backend, PRIVATE);
        expectPrintsAtLastLevel(result.plan);
        expectRightAnswers(result);
        const { levels, primes } = result.plan.header.ring;
        const fewer = primes.slice(0, levels.at(-1).primes - 1).reduce((product, prime) => product * Number(prime), 1);
        // The largest print is 28, and an encoder wants three bits above that. At `opt` 0, `unread` has to fit too.
        expect(fewer).toBeLessThan(backend.endsWith("ckks") ? 8 * (opt ? 28 : 729) * levels.at(-1).scale : 2);
      }
    },
  );

  test("is never bootstrapped", () => {
    const deep = "input EncDouble x in [0, 1]; int main() { for (int i = 0; i < 120; i++) x *= x; print(x); }";
    for (const params of [{}, { bootstrap: "on" }])
      expect(messagesOf(summaryOf(deep, { params }, "lattigo-ckks", PRIVATE))[0]).toContain("too large to send");
  });
});

describe("owners", () => {
  const SUMS = `input EncInt[] a in [0, 9] = random(20), b in [0, 9] = random(20), c in [0, 9] = random(20);
    input int rate = 2;
    int main() { EncInt sum; for (int i = 0; i < 20; i++) sum += (a[i] + b[i]) * rate + c[i] * a[i]; print(sum); }`;

  test("never share a ciphertext, in a plan that is still packed", () => {
    const owners = { ann: ["a"], bo: ["b"] };
    const result = compiled(SUMS, {}, "seal-bfv", { owners });
    expect(result.owners).toEqual(owners);
    expect(result.plan.header.slots).toBeGreaterThan(1);
    expectRightAnswers(result);
    for (const { values } of fillingsOf(result))
      expect(new Set(values.filter((place) => place >= 0).map((place) => Math.floor(place / 20))).size).toBe(1);
  });

  test.each([1, 2, 3, 4, 5, 6])("leave seeded program %i right", (seed) => {
    const result = compiled(loopProgram(seed, "EncDouble"), {}, "lattigo-ckks", { owners: { ann: ["a0"] } });
    const [size] = result.secrets[0].shape;
    expectRightAnswers(result);
    for (const { values } of fillingsOf(result))
      expect(new Set(values.filter((place) => place >= 0).map((place) => place < size)).size).toBe(1);
  });

  test.each([
    [{ ann: ["d"] }, "seal-bfv", "there is no such input. The encrypted inputs are `a`, `b`, `c`."],
    [{ ann: ["rate"] }, "seal-bfv", "which is public"],
    [{ ann: ["a"], bo: ["a"] }, "seal-bfv", "`bo` is given `a`, and so is `ann`"],
    [{ ann: [] }, "seal-bfv", "`ann` has no input"],
    [{ ann: ["a"] }, "tfhe-shortint", "Use a BFV, BGV or CKKS backend."],
  ])("%j are refused on %s", (owners, backend, message) => {
    expect(messagesOf(summaryOf(SUMS, {}, backend, { owners }))[0]).toContain(message);
  });
});
