import { describe, expect, test } from "vitest";
import { bestBackendOf, requestFor, WORKLOADS } from "#catalogue";
import { BACKENDS, compile, planHash } from "#dsl";
import { exportProject, textOf } from "#export";

function exported(body, backend = "seal-bfv", options = {}, settings = {}) {
  const source = body.includes("main(") ? body : `int main() {\n${body}\n}`;
  const { summary, project } = exportProject({ source, backend, options }, { title: "test", ...settings });
  const files = Object.entries(project?.files ?? {});
  const text = (pattern) =>
    files
      .filter(([path]) => pattern.test(path))
      .map(([, lines]) => textOf(lines))
      .join("");
  return { source, summary, project, text, messages: summary.diagnostics.map(({ message }) => message).join("\n") };
}

describe("nothing but the client and inputs.json holds a secret", () => {
  const ways = {
    "a default": "input EncInt x = 7351; print(x * x);",
    "a stored value": "EncInt x; x = 7351; print(x * x);",
    "a list": "EncInt x = {1, 7351}; print(x * x);",
    "a comment": "EncInt x = 3;\nprint(x * x); // 7351\n/* 7351 */ print(x);",
    "a plain variable": "EncInt y = 2;\nint s = 7351; print(y * y);\nEncInt x = s;\nprint(x * y);",
    "a constant": "const int S = 7351; int main() { EncInt x = S; print(x * x); }",
    "an argument": "EncInt f(int v) { EncInt e = v; return e; }\nint main() {\nprint(f(7351) * f(2));\n}",
    "a branch": "EncInt c = 1, x = 2;\nif (c) x = 7351;\nprint(x);",
    "a loop's start": "EncInt x = 1;\nfor (EncInt k = 7351; false;) {} print(x * x);",
    "a fixed value": "input EncInt a = 1; EncInt b = 7351; print(a * b);",
  };
  test.each(Object.entries(ways))("%s", (_, body) => {
    for (const backend of ["seal-bgv", "tfhe-shortint"]) {
      const { text } = exported(body, backend);
      expect(text(/^client\//)).toContain("7351");
      expect(text(/^(?!client\/|inputs\.json)/)).not.toMatch(/\b7351\b/);
    }
  });

  test("but the computation's own numbers are quoted", () => {
    const { text } = exported(
      "input EncUint<4>[] a = {1, 2};\nfor (int i = 0; i < 2; i++) print(a[0] * 3);",
      "tfhe-boolean",
    );
    expect(text(/circuit/)).toContain("// line 2: input EncUint<4>[] a = {…};");
    expect(text(/circuit/)).toContain("// line 3: for (int i = 0; i < 2; i++) print(a[0] * 3);");
  });
});

test.each([
  ["input EncInt x = 5; print(x * x);", "seal-bfv", "| `x` | 1 | 0 to 7 | Assumed |"],
  ["input EncInt[] x = {-5, 8}; print(x[0] * x[1]);", "tfhe-boolean", "| `x` | 2 | -7 to 15 | Assumed |"],
  ["input EncInt x in [3, 9] = 5; print(x * x);", "seal-bfv", "| `x` | 1 | 3 to 9 | Declared |"],
  ["input EncInt<4> x = 2; print(x * x);", "tfhe-boolean", "| `x` | 1 | -8 to 7 | All that its type holds |"],
  ["input EncDouble x = 2.5; print(x * x);", "seal-ckks", "| `x` | 1 | 0 to 4 | Assumed |"],
  ["input EncDouble[] x = {2, 3}; print(1 / x[0] + 1 / x[1]);", "seal-ckks", "| `x` | 2 | 2 to 3 | Assumed |"],
  ["input EncInt[] x = {1, 4000000}; print(x[0] * x[0] * x[0] * x[1]);", "tfhe-boolean", "| `x` | 2 | Not known |"],
])("the range of the input in %s", (body, backend, row) => {
  const { text, summary } = exported(body, backend);
  expect(text(/README/)).toContain(row);
  expect(summary.diagnostics.map(({ severity }) => severity)).toEqual(
    row.includes("Assumed") ? ["note"] : row.includes("Not known") ? ["warning"] : [],
  );
});

test("the parameters hold for the assumed range, and not only for the example", () => {
  expect(exported("input EncInt x = 4; print(x * x * x);").summary.parameters.plainModulus).toBeGreaterThan(2 * 7 ** 3);
});

test.each(BACKENDS.slice(1).map(({ id }) => id))(
  "with declared ranges, %s exports the plan that it runs",
  (backend) => {
    const type = backend.endsWith("ckks") ? "EncDouble" : "EncInt";
    const { source, project, text } = exported(`input ${type} x in [0, 5] = 2; print(x * x + 1);`, backend);
    expect(project.planHash).toBe(planHash(compile({ source, backend }, { runtime: "native" }).compiled.plan));
    expect(text(/README/)).toContain("The security level is 128 bits");
    expect(text(/./)).not.toMatch(/\/\/ (if \w+( \w+)?|end)$|undefined|namespace engine/m);
  },
);

test.each([
  ["openfhe-cggi", 100],
  ["openfhe-fhew", 100],
  ["tfhe-boolean", 64],
  ["tfhe-shortint", 128],
])("the README of an export to %s gives the probability that a run fails", (backend, bits) => {
  const gates = "input EncBool[] a = random(9); for (int i = 0; i < 8; i++) print(a[i] & a[i + 1]);";
  const readme = exported(gates, backend).text(/README/);
  expect(readme).toContain(`a bootstrap wrong with a probability of at most 2^-${bits},`);
  expect(readme).toContain(`therefore wrong with a probability of at most 2^-${bits - 3}.`);
});

test("an insecure choice is labelled", () => {
  const params = { ringDegree: 1024, modulusChain: [50, 50], security: "none" };
  expect(exported("EncInt x = 2; print(x * x);", "seal-bfv", { params }).text(/README/)).toContain("are insecure");
});

test("values that are not declared take their variables' names, which no two share in any letter case", () => {
  const { text } = exported(
    "EncInt[] a = new EncInt[2]; a[0] = 3; a[1] = 4; EncInt A = {5, 6}; print(a[0] * a[1] * A);",
  );
  expect(JSON.parse(text(/inputs\.json/))).toEqual({ a: [3, 4], A_2: [5, 6] });
});

test("a name that is no identifier of the target language is changed", () => {
  const { text } = exported("EncInt größe = 2, 数 = 3, io = 4, NULL = 5, fn = 6;\nprint(größe * 数 * io * NULL * fn);");
  expect(text(/circuit\.cpp/).match(/\w+(?= = io\.input)/g)).toEqual(["groe", "value", "io_", "null", "fn_"]);
});

test("the project's name is safe in every build file", () => {
  expect(exported("print(1);", "seal-bfv", {}, { title: '1 Café") $(x)' }).project.name).toBe("cafe-x-seal-bfv");
});

test.each(WORKLOADS.map((workload) => [workload.id, workload]))(
  "%s exports a file with each of its values",
  (_, workload) => {
    const request = requestFor(workload, "small", bestBackendOf(workload, "small"));
    const { project, summary } = exportProject(request, { title: workload.id });
    const inputs = JSON.parse(textOf(project.files["inputs.json"]));
    const wanted = textOf(project.files["client/layout.txt"]).match(/(?<=^input )\S+ \d+/gm);
    expect(Object.entries(inputs).map(([name, values]) => `${name} ${[values].flat(3).length}`)).toEqual(wanted);
    if (!Object.keys(inputs).every((name) => summary.inputs.includes(name))) return;
    const expected = (options) =>
      compile({ ...request, backend: "clear", options }, { runtime: "native" }).compiled.expected;
    const given = { ...(typeof request.options.inputs === "object" && request.options.inputs) };
    expect(expected({ ...request.options, inputs: { ...given, ...inputs } })).toEqual(expected(request.options));
  },
);
