import { expect, test } from "vitest";
import { asksForRange, BROWSER_LIMITS, compile, disclose, isPastNodeLimit, pointsToServer } from "#dsl";

const SMALL = { ...BROWSER_LIMITS, nodes: 1000 };

function waysOutOf({ diagnostics }) {
  const ways = {
    range: asksForRange(diagnostics),
    server: pointsToServer(diagnostics),
    nodes: isPastNodeLimit(diagnostics, SMALL),
  };
  return Object.keys(ways).filter((name) => ways[name]);
}

function inTab(body, backend, options = {}, limits = {}) {
  return compile({ source: `int main() { ${body} }`, backend, options }, { runtime: "wasm", limits }).summary;
}

test("a secret without a range is known by its refusal", () => {
  const request = { source: "input EncInt a = 3; int main() { print(a * a); }", backend: "seal-bfv" };
  expect(waysOutOf(disclose(request, { runtime: "native" }).summary)).toEqual(["range"]);
});

test("what only the server can run is known by its refusal", () => {
  const square = "EncInt a = 3; print(a * a);";
  expect(waysOutOf(inTab(square, "seal-bfv", {}, { memoryBytes: 1 }))).toEqual(["server"]);
  const deep = "EncDouble x = 1; for (int i = 0; i < 60; i++) x = x * x; print(x);";
  expect(waysOutOf(inTab(deep, "lattigo-ckks", { params: { bootstrap: "on" } }))).toEqual(["server"]);
});

test("a circuit with too many nodes is known by its refusal", () => {
  const long = "EncInt a = 1, b = 2; for (int i = 0; i < 1000; i++) { a += b; b -= a; } print(a);";
  expect(waysOutOf(inTab(long, "seal-bfv", {}, SMALL))).toEqual(["nodes"]);
});

test("a mistake in the program has no such way out", () => {
  const summary = inTab("print(missing);", "seal-bfv");
  expect([summary.status, waysOutOf(summary)]).toEqual(["invalid", []]);
});
