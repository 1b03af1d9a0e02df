/** Fuzzes an engine with the calls of each party to a private run, of which one is changed or out of place. */

import {
  compile,
  type EncryptedBackend,
  inputOperations,
  type Plan,
  plaintextOf,
  type Runtime,
  type SeededRandom,
  shapesOf,
} from "#dsl";
import { Call, Pool, Scheduler } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Fuzzer } from "./fuzzer.ts";
import { mutatedBytes } from "./mutations.ts";
import { kindOf, MOST_KEY_BYTES, RESETTING, Target } from "./target.ts";

function planFor({ id, family, scheme }: EncryptedBackend): Plan {
  const type = scheme === "ckks" ? "EncDouble" : "EncInt";
  const source =
    family === "levelled"
      ? `input ${type} a in [0, 3] = random(4), b in [0, 3] = random(4);
         int main() { ${type} c = a * b + 1; rotate_left(c, 1); print_batched(c, 3); }`
      : "input EncUint<1> a, b; int main() { print(a & b); }";
  const { compiled } = compile({ source, backend: id }, { runtime: "native", isPrivate: true });
  if (!compiled?.plan) throw new Error(`The program to fuzz did not compile for ${id}.`);
  return compiled.plan;
}

/** One engine plays every party in turn, so this gives `open` and then the calls of them all. */
async function recorded(backend: EncryptedBackend, runtime: Runtime): Promise<Buffer[]> {
  const [plan, calls] = [planFor(backend), [] as Buffer[]];
  const pool = new Pool(async () => {
    const connection = await nodeHost(runtime).launch(backend.library, () => {});
    return {
      close: () => connection.close(),
      call(request) {
        calls.push(Buffer.from(request));
        return connection.call(request);
      },
    };
  });
  try {
    await pool.startClient();
    const [engine, operations] = [pool.client, inputOperations(plan)];
    const one = backend.scheme === "ckks" ? 1 : 1n;
    const given = backend.family === "levelled" ? [one, one, one, one] : one;
    const plaintexts = operations.map((index) => plaintextOf(plan, index, [given, given]));
    await engine.open(plan.header, 1);
    const secret = await engine.newSecret();
    const [keys, inputs] = [await engine.writeEvaluationKeys(), await engine.writeInputs(plaintexts)];
    const isShared = shapesOf(backend, plan.header).shared !== undefined;
    if (isShared) {
      await engine.readPublicKey(await engine.writePublicKey());
      [inputs[0]] = await engine.writeInputs(plaintexts.slice(0, 1));
    }
    await engine.readEvaluationKeys(keys);
    for (const [i, bytes] of inputs.entries())
      await engine.readInputs([
        { value: plan.operations.resultStarts[operations[i]], isShared: isShared && i === 0, bytes },
      ]);
    const outputs: Uint8Array[] = [];
    const deliver = async (references: number[]): Promise<void> => {
      outputs.push(...(await engine.writeOutputs(references)));
    };
    const job = { plan, backend, runtime, threads: 1, hoists: true, sections: new Int32Array(1e3) };
    await new Scheduler(pool, job, { now: () => 0, progress() {}, deliver }).run();
    await engine.readSecret(secret);
    await engine.decryptOutputs(plan.header, outputs);
    await engine.writeInputs(plaintexts);
    return calls;
  } finally {
    pool.close();
  }
}

/** Calls 8 and 10 hand their bytes to a library's own reader, which is never given a stranger's. */
function mutatedCall(random: SeededRandom, call: Buffer): Uint8Array {
  const changed = mutatedBytes(random, call);
  return [Call.importKeys, Call.importCiphertext].includes(kindOf(changed)) ? mutatedCall(random, call) : changed;
}

export async function partyFuzzer(backend: EncryptedBackend, runtime: Runtime): Promise<Fuzzer> {
  const [open, ...calls] = await recorded(backend, runtime);
  const hasLargeKeys = calls.some((call) => kindOf(call) === Call.readEvaluationKeys && call.length > MOST_KEY_BYTES);
  const isSlow = (call: Buffer): boolean =>
    hasLargeKeys && [Call.writeEvaluationKeys, Call.readEvaluationKeys].includes(kindOf(call));
  // A party's calls start with the one that gives it a key.
  const parties: Buffer[][] = [];
  for (const call of calls) {
    if (RESETTING.includes(kindOf(call))) parties.push([call]);
    else if (!isSlow(call)) parties[parties.length - 1].push(call);
  }
  // Each party has an engine, so that an evaluator can keep its large keys from one case to the next.
  const targets = parties.map(() => new Target(backend, runtime));
  const hasKeys = parties.map(() => false);

  async function attempt(random: SeededRandom): Promise<boolean> {
    const party = random.between(0, parties.length - 1);
    const whole = [open, ...parties[party]];
    const sparesKeys = isSlow(whole[1]) && !random.oneIn(20);
    const victim = random.between(sparesKeys ? 2 : 0, whole.length - 1);
    const changed = random.oneIn(8)
      ? random.pick(calls.filter((call) => !isSlow(call)))
      : mutatedCall(random, whole[victim]);
    const skipped = sparesKeys && hasKeys[party] ? 2 : 0;
    hasKeys[party] = false;
    const wasAccepted = await targets[party].attempt(whole.slice(skipped), victim - skipped, changed);
    hasKeys[party] = sparesKeys && !RESETTING.includes(kindOf(changed));
    return wasAccepted;
  }

  return {
    attempt,
    close() {
      for (const target of targets) target.close();
    },
  };
}
