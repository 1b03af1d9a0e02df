import { expect, test } from "vitest";
import { backendOf } from "#dsl";
import { fuzz } from "../../e2e/fuzz/fuzzer.ts";
import { partyFuzzer } from "../../e2e/fuzz/parties.ts";
import { wireFuzzer } from "../../e2e/fuzz/wire.ts";

test.each([
  ["seal-bfv", "native", 300],
  ["seal-ckks", "wasm", 120],
  ["openfhe-bfv", "native", 80],
  ["openfhe-ckks", "native", 80],
  ["openfhe-cggi", "native", 10],
  ["lattigo-bgv", "native", 80],
  ["tfhe-shortint", "native", 25],
])("%s, %s, answers every changed call and lives on", async (id, runtime, count) => {
  const { accepted, faults } = await fuzz(await wireFuzzer(backendOf(id), runtime), 0, (done) => done < count);
  expect(faults).toEqual([]);
  expect(accepted).toBeLessThan(count);
});

test.each([
  ["seal-bgv", "native", 100],
  ["seal-ckks", "wasm", 20],
  ["openfhe-bfv", "native", 60],
  ["openfhe-cggi", "native", 10],
  ["lattigo-bgv", "native", 60],
  ["tfhe-shortint", "native", 10],
])("%s, %s, answers every changed call between parties and lives on", async (id, runtime, count) => {
  const { accepted, faults } = await fuzz(await partyFuzzer(backendOf(id), runtime), 0, (done) => done < count);
  expect(faults).toEqual([]);
  expect(accepted).toBeLessThan(count);
});
