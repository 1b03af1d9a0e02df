import { expect, test } from "vitest";
import { compile, ENCRYPTED_BACKENDS, totalMs } from "../index.ts";

const main = (body) => `int main() { ${body} }`;
const summaryOf = (source, backend, target, options) =>
  compile({ source, backend, options }, { runtime: "native", ...target }).summary;
const only = (...libraries) => ({ ready: libraries.map((library) => ({ library })) });

const PRODUCT = main("input EncInt a in [0, 9] = 6, b in [0, 9] = 7; print(a * b);");
const QUOTIENT = main("input EncUint<16> a = 600, b = 7; print(a / b);");
const REAL = main("input EncDouble x in [1, 2] = 1.5; print(x * x);");

test.each([PRODUCT, QUOTIENT, REAL, main("input EncUint<2> a = 1, b = 2; print(a < b);")])(
  "auto has the least estimate of all backends for %s",
  (source) => {
    const [auto, all] = [
      summaryOf(source, "auto"),
      ENCRYPTED_BACKENDS.map(({ id }) => summaryOf(source, id, { suggests: false })),
    ];
    const least = Math.min(...all.filter(({ status }) => status === "ok").map(({ estimate }) => totalMs(estimate)));
    expect([totalMs(auto.estimate), auto.counts]).toEqual([least, summaryOf(source, auto.backend).counts]);
    expect(auto.diagnostics.at(-1)).toEqual({
      severity: "note",
      message: expect.stringMatching(/has the least estimated time, .* Next is /),
    });
  },
);

test("auto takes only what is ready, by its own calibration", () => {
  expect(summaryOf(PRODUCT, "auto", only("tfhe")).backend).toMatch(/^tfhe-/);
  const ready = (slow) => ({
    ready: ["seal", "lattigo"].map((library) => ({ library, slowdown: library === slow ? 1000 : 1 })),
  });
  expect(["seal", "lattigo"].map((slow) => summaryOf(REAL, "auto", ready(slow)).backend)).toEqual([
    "lattigo-ckks",
    "seal-ckks",
  ]);
  expect(summaryOf(REAL, "auto", only("seal")).diagnostics.at(-1).message).toMatch(/SEAL CKKS, the only backend/);
});

test("auto keeps to a pinned parameter, and to several owners", () => {
  const compared = main("input EncUint<8> a = 6, b = 7; print(a < b);");
  expect(summaryOf(compared, "auto", {}, { params: { ringDegree: 32768 } }).parameters.ringDegree).toBe(32768);
  expect(summaryOf(compared, "auto", { owners: { al: ["a"] } }).backend).toMatch(/-b[fg]v$/);
});

test.each([
  [main("print(y);"), {}, "invalid", /`y`/],
  [REAL, only("tfhe"), "unsupported", /No backend that is ready here/],
  [main("input EncUint<64> a = 600, b = 7; print(a / b);"), only("seal"), "unsupported", /can run it: .*tfhe-shortint/],
])("auto says why %s cannot run", (source, target, status, cause) => {
  const summary = summaryOf(source, "auto", target);
  expect([
    summary.status,
    summary.backend,
    summary.diagnostics.find(({ severity }) => severity === "error").message,
  ]).toEqual([status, undefined, expect.stringMatching(cause)]);
});
