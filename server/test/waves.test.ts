/** How a plan on bits is cut into waves. No engine runs here. */

import { expect, test } from "vitest";
import { compile, familyOf, operandsAt, operationCosts, sectionsOf } from "#dsl";
import { sizedProgram } from "../../dsl/test/generated.ts";
import { WaveBatcher } from "../../wasm/runtime/wave-batcher.ts";
import { waveShapeOf } from "../../wasm/runtime/wave-shape.ts";

/** Follows the batches, and checks that each operation comes once, after its operands and within one section. */
function wavesOf(request, threads, runtime = "native") {
  const { plan, backend, circuit } = compile(request, { runtime }).compiled;
  const [{ operations }, family, sections] = [plan, familyOf(backend), sectionsOf(circuit)];
  const { resultStarts, opcodes, nodes } = operations;
  const resultsOf = (index) =>
    Array.from({ length: resultStarts[index + 1] - resultStarts[index] }, (_, i) => resultStarts[index] + i);
  const made = new Set(
    [...opcodes.keys()].filter((index) => operandsAt(operations, index).length === 0).flatMap(resultsOf),
  );
  const [alive, reads] = [new Set(made), new Map()];
  for (const value of operations.operands) reads.set(value, (reads.get(value) ?? 0) + 1);
  const shape = waveShapeOf(backend, plan.header, runtime, threads);
  const batcher = new WaveBatcher(plan, operationCosts(plan, family, runtime), sections, family, shape);
  const [waves, faults] = [[], []];
  let peak = 0;
  for (let { lanes } = batcher.nextBatch(0); lanes.length > 0; { lanes } = batcher.nextBatch(0)) {
    const [all, isFree] = [lanes.flat(), family.blindRotations(opcodes[lanes[0][0]]) === 0];
    const own = new Set();
    for (const index of all) {
      for (const value of operandsAt(operations, index)) {
        if (!made.has(value) && !(isFree && lanes.length === 1 && own.has(value))) faults.push(`${index} is early`);
        if (reads.set(value, reads.get(value) - 1).get(value) === 0) alive.delete(value);
      }
      if (sections[nodes[index]] !== sections[nodes[all[0]]]) faults.push(`${index} is in another section`);
      for (const value of resultsOf(index)) {
        if (made.has(value) || own.has(value)) faults.push(`${index} comes twice`);
        own.add(value);
        if (reads.has(value)) alive.add(value);
      }
    }
    for (const value of own) made.add(value);
    peak = Math.max(peak, alive.size);
    if (!isFree) waves.push(lanes.map(({ length }) => length));
  }
  expect(faults).toEqual([]);
  expect(made.size).toBe(resultStarts.at(-1));
  return { waves, peak, steps: waves.reduce((sum, lanes) => sum + Math.max(...lanes), 0) };
}

/** As written, each `&` is one bootstrap. */
const gates = (body) => ({
  source: `int main() { ${body} }`,
  backend: "tfhe-shortint",
  options: { wordSize: 1, opt: 0 },
});
const chain = (length) => `{ EncInt a = 1, b = 1; for (int i = 0; i < ${length}; i++) a = a & b; print(a); }`;
const times = (count, body) => `for (int n = 0; n < ${count}; n++) ${body}`;

test.each([1, 2, 5])("waves for %i threads hold each operation once, after all that it reads", (threads) => {
  for (let seed = 0; seed < 6; seed++) {
    const { waves } = wavesOf(
      { source: sizedProgram(seed), backend: seed % 2 ? "tfhe-shortint" : "tfhe-boolean" },
      threads,
    );
    expect(Math.max(0, ...waves.map(({ length }) => length))).toBeLessThanOrEqual(threads);
  }
});

test("a timed region's work is in waves of its own", () => {
  const { waves } = wavesOf(gates(`${chain(2)} tstart(); ${chain(3)} tstop(); ${chain(1)}`), 2);
  expect(waves).toEqual(Array(6).fill([1]));
});

test("a long chain starts at once, and the short work that is written before it fills the other thread", () => {
  expect(wavesOf(gates(`${times(40, chain(1))} ${chain(40)}`), 2).steps).toBe(40);
});

test("three equal chains keep two threads busy to the end", () => {
  expect(wavesOf(gates(times(3, chain(20))), 2).steps).toBe(30);
});

test("chains run side by side however far apart they are written", () => {
  expect(wavesOf(gates(times(2, chain(10_000))), 2).steps).toBe(10_000);
});

test("where there is plenty, each thread takes eight lookups in step", () => {
  expect(wavesOf(gates(times(32, chain(2))), 2).waves).toEqual(Array(4).fill([8, 8]));
});

test("working ahead keeps a bounded number of ciphertexts alive", () => {
  // One thread follows the chain, and the other could make every term long before it is needed.
  const body = `EncInt a = 1, b = 1, c = 1; ${times(6000, "a = a & (b & c);")} print(a);`;
  const { peak, steps } = wavesOf(gates(body), 16);
  expect(peak).toBeLessThan(2100);
  expect(steps).toBe(6001);
});

test("a card gets each wave as one lane, filled from the whole plan", () => {
  const { waves } = wavesOf(gates(times(100, chain(200))), 2, "gpu");
  expect(waves).toEqual(Array(200).fill([100]));
  expect(wavesOf(gates(times(8192, chain(1))), 2, "gpu").waves).toEqual([[4096], [4096]]);
});
