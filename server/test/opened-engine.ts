import { onTestFinished } from "vitest";
import { backendOf } from "#dsl";
import { Engine, laneOf } from "#runtime";
import { nodeHost } from "../engines/host.ts";

/** Starts an engine with a plan's parameters and no keys, for the length of one test. */
export async function openedEngine(header, runtime = "native") {
  const connection = await nodeHost(runtime).launch(backendOf(header.backend).library, () => {});
  onTestFinished(() => connection.close());
  const engine = new Engine(connection);
  await engine.open(header, 1);
  return engine;
}

/** Each step is an opcode, its operands, its result and its integers. */
export function evaluateSteps(engine, ...steps) {
  const operationOf = ([opcode, operands, result, integers = []]) => ({
    opcode,
    operands,
    results: [result],
    integers: integers.map(BigInt),
    reals: [],
  });
  return engine.evaluate([laneOf(steps.map(operationOf))]);
}

export function numbered(ciphertexts, isShared = false) {
  return ciphertexts.map((bytes, value) => ({ value, isShared, bytes }));
}
