import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile } from "#dsl";
import {
  checkedStudy,
  comparisonsOf,
  figuresOf,
  judge,
  noResults,
  pointsOf,
  readStudyFile,
  STUDIES,
  STUDY_FORMATS,
  sameParametersFor,
  tableOf,
} from "#studies";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const POWERS = JSON.parse(fixture("study-1.json"));

test("every experiment of the five papers has a study, and a finding with a check", () => {
  const experiments = Object.entries({ G: 6, J: 3, V: 2, F: 3, O: 5 }).flatMap(([paper, count]) =>
    Array.from({ length: count }, (_, i) => `${paper}${i + 1}`),
  );
  const checked = STUDIES.flatMap(({ covers, findings }) =>
    covers.filter((name) => findings.some(({ experiment, checks }) => experiment === name && checks.length > 0)),
  );
  expect([...new Set(checked)]).toEqual(experiments);
});

test.each(STUDIES.map((study) => [study.id, study]))(
  "%s is a valid file, and its small size compiles for a tab",
  (_, study) => {
    expect(readStudyFile(JSON.stringify(study)).study).toEqual(study);
    const points = pointsOf(study, "small").flat();
    expect(points.some(({ request }) => !request.backend.startsWith("openfhe"))).toBe(true);
    const refused = points.filter(({ request }) => compile(request, { runtime: "wasm" }).summary.status !== "ok");
    expect(refused.map(({ at }) => at)).toEqual([]);
  },
);

test("the manual's example is the first format's fixture", () => {
  const manual = readFileSync(new URL("../../docs/writing-studies.md", import.meta.url), "utf8");
  expect(JSON.parse(/```json\n(.*?)```/s.exec(manual)[1])).toEqual(POWERS);
});

test("results of the first format open whole", () => {
  const { results } = readStudyFile(fixture("study-results-1.json"));
  expect(results.samples).toEqual(JSON.parse(fixture("study-results-1.json")).samples);
  expect(judge(results).map(({ verdict }) => verdict)).toEqual(["holds"]);
});

describe("a file", () => {
  const withPart = (change) =>
    JSON.stringify({ ...POWERS, parts: { Squarings: { ...POWERS.parts.Squarings, ...change } } });

  test("may have a byte-order mark and CRLF", () => {
    expect(readStudyFile(`\uFEFF${fixture("study-1.json").replaceAll("\n", "\r\n")}`).study).toEqual(
      checkedStudy(POWERS),
    );
  });

  test.each([
    ["{,}", "It is not JSON"],
    ["{\0", "It is not UTF-8 text."],
    [JSON.stringify({ format: 2, new: 1 }), "newer format"],
    [JSON.stringify({ format: "1" }), "At format: Write the number 1, without quotes."],
    [withPart({ measure: ["speed"] }), "At parts › Squarings › measure › 0: A measure is one of totalMs,"],
    [withPart({ program: "pwr" }), "In the part “Squarings”: `pwr` is not among the study's programs."],
    [withPart({ sweep: { backend: ["seal"] } }), "There is no backend `seal`."],
    [withPart({ sweep: { backend: ["clear"], N: [1], ringDegree: [1000] } }), "ringDegree is a power of two"],
    [withPart({ across: "n" }), "has no axis `n`."],
    [
      withPart({
        sweep: {
          backend: ["clear"],
          ...Object.fromEntries([..."ABCDEFGHIJKLN"].map((axis) => [axis, [1, 2, 3, 4, 5]])),
        },
      }),
      "limit of 1000 points",
    ],
  ])("says what is wrong with it (%#)", (text, message) => {
    expect(() => readStudyFile(text)).toThrow(message);
  });
});

describe("a verdict", () => {
  const TIMES = {
    "seal-bgv": { 1: [10, 11, 30], 4: [40] },
    "lattigo-bgv": { 1: [22], 4: [20] },
    "seal-ckks": { 1: [1] },
  };

  function resultsWith(check, os = "Linux", factor = 1) {
    const findings = [{ claim: "", checks: [{ part: "Squarings", measure: "evaluateMs", ...check }] }];
    const samples = Object.entries(TIMES).flatMap(([backend, byN]) =>
      Object.entries(byN).flatMap(([N, times]) =>
        times.map((ms, round) => ({
          part: "Squarings",
          at: { backend, N: Number(N) },
          round,
          status: "ok",
          runMs: ms,
          os,
          values: { evaluateMs: factor * ms },
        })),
      ),
    );
    return {
      ...noResults(checkedStudy({ ...POWERS, findings }), "small", "native", { cpu: "=1+1", os }),
      isComplete: true,
      samples,
    };
  }

  const libraries = { of: { library: "seal" }, to: { library: "lattigo" }, atMost: 1 };

  test.each([
    [libraries, "does not hold", "SEAL against Lattigo: 0.5× to 2×; at most 1× in 1 of 2, with 1 inside the spread."],
    [{ ...libraries, share: 0.5 }, "holds", "in 1 of 2"],
    [{ ...libraries, where: { N: "least" } }, "holds", "0.5×; at most 1× in 1 of 1"],
    [{ of: { N: "most" }, to: { N: 1 }, where: { backend: "seal-bgv" }, atLeast: 3 }, "holds", "3.64×"],
    [{ of: { scheme: "ckks" }, to: { scheme: "bgv" }, atMost: 0.1 }, "holds", "in 1 of 1"],
    [{ of: { backend: "seal-ckks" }, to: { backend: "any" }, atMost: 0.1 }, "holds", "in 2 of 2"],
    [
      { published: [[{ scheme: "ckks" }, 4000]], atLeast: 1, atMost: 1 },
      "does not hold",
      "0.00025×; exactly 1× in 0 of 1.",
    ],
    [{ of: { N: 4 }, atMost: 30 }, "does not hold", "20 ms to 40 ms; at most 30 ms in 1 of 2."],
    [{ published: [[{ backend: "seal-bgv", N: 4 }, 80]], atLeast: 0.5 }, "holds", "against the paper's: 0.5×"],
    [{ of: { library: "openfhe" }, atMost: 1 }, "not testable here", "not measured."],
  ])("comes from the medians of like points (%#)", (check, verdict, sentence) => {
    expect(judge(resultsWith(check))).toMatchObject([{ verdict, ours: [expect.stringContaining(sentence)] }]);
  });

  const growth = { of: { N: 4 }, to: { N: 1 }, where: { backend: "seal-bgv" } };

  // The growth is 40 / 11, and its repeats allow anything from 40 / 30 to 40 / 10.
  test.each([
    [{ ...growth, atLeast: 1.2 }, "holds", "holds"],
    [{ ...growth, atLeast: 3 }, "holds", "too close to call"],
    [{ ...growth, atLeast: 3.9 }, "does not hold", "too close to call"],
    [{ ...growth, atLeast: 25 }, "does not hold", "same direction, other size"],
    [{ ...growth, atMost: 1.2 }, "does not hold", "same direction, other size"],
    [{ ...growth, atMost: 1 }, "does not hold", "reversed"],
    [{ ...growth, of: { N: 1 }, to: { N: 4 }, atLeast: 2 }, "does not hold", "reversed"],
    [libraries, "does not hold", "same direction, other size"],
    [{ of: { scheme: "ckks" }, atMost: 1.02 }, "holds", "too close to call"],
    [{ of: { library: "openfhe" }, atMost: 1 }, "not testable here", "not testable here"],
  ])("has a finer outcome beside it (%#)", (check, verdict, outcome) => {
    expect(judge(resultsWith(check))).toMatchObject([{ verdict, outcome }]);
  });

  test("has a plain sentence, and a chart with the paper's figure beside ours", () => {
    expect(judge(resultsWith(libraries))[0].summary).toBe(
      "Here the time for SEAL is 0.5× to 2× that for Lattigo, and the claim needs at most 1×, which 1 of 2 cases meets.",
    );
    const [{ rows }] = comparisonsOf([resultsWith({ published: [[{ N: 4 }, 80]], atLeast: 0.5 })]);
    expect(rows).toMatchObject([
      { name: "Lattigo BGV", ours: { median: 20 }, paper: 80 },
      { name: "SEAL BGV", ours: { median: 40 }, paper: 80 },
    ]);
  });

  test("on operating systems needs both, and another machine's times count in no other", () => {
    const systems = { of: { os: "Linux" }, to: { os: "Windows" }, atMost: 1 };
    const verdictWith = (check, others) => judge(resultsWith(check), others)[0].verdict;
    const slower = [resultsWith(systems, "Windows", 2)];
    expect([verdictWith(systems, []), verdictWith(systems, slower), verdictWith({ atMost: 40 }, slower)]).toEqual([
      "not testable here",
      "holds",
      "holds",
    ]);
    expect(tableOf(figuresOf([resultsWith(systems), ...slower])[0]).columns.at(-1).title).toBe("SEAL CKKS, machine 2");
  });

  test("leaves out a point that was wrong in any round", () => {
    const results = resultsWith({ of: { backend: "seal-ckks" }, atMost: 5 });
    results.samples.push({ ...results.samples.at(-1), round: 2, status: "wrong", values: {} });
    expect(judge(results)[0].verdict).toBe("not testable here");
    expect(tableOf(figuresOf([results])[0]).rows[0]).toEqual(["1", "11 ms ±91%", "22 ms", "wrong"]);
  });

  test("is exported with a file's text as text", () => {
    const results = resultsWith(libraries);
    results.samples[0].at.backend = "=cmd|<b>";
    expect(STUDY_FORMATS.csv.write([results])).toContain("'=cmd|<b>");
    expect(STUDY_FORMATS.markdown.write([results])).toContain("=cmd\\|\\<b\\>");
  });
});

test.each(["bfv", "bgv", "ckks"])("three libraries of %s get one ring and one chain", (scheme) => {
  const type = scheme === "ckks" ? "EncDouble" : "EncInt";
  const source = `int main() { ${type} x = 1; for (int i = 0; i < 4; i++) x = x * x; print(x); }`;
  const options = scheme === "ckks" ? {} : { modulus: 65537 };
  const requests = ["seal", "openfhe", "lattigo"].map((library) => ({
    source,
    backend: `${library}-${scheme}`,
    options,
  }));
  const params = sameParametersFor(requests, "native");
  const built = requests.map(
    (request) => compile({ ...request, options: { ...options, params } }, { runtime: "native" }).summary,
  );
  for (const { diagnostics, parameters } of built) {
    expect([diagnostics, parameters.ringDegree, parameters.securityBits]).toEqual([[], params.ringDegree, 128]);
    expect(parameters.modulusChain.slice(0, -(parameters.specialPrimes ?? 1))).toEqual(
      params.modulusChain.slice(0, -1),
    );
  }
  // On this ring there is room for several special primes, which SEAL alone cannot use.
  const roomy = requests.map((request) => ({
    ...request,
    options: { ...options, params: { ringDegree: 32768, depth: 9 } },
  }));
  const pinned = { ...options, params: sameParametersFor(roomy, "native") };
  const isHybrid = (request) =>
    compile({ ...request, options: pinned }, { runtime: "native" }).summary.parameters.specialPrimes > 1;
  expect(requests.map(isHybrid)).toEqual([false, true, true]);
});
