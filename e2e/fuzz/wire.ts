/** Fuzzes an engine with the calls of a real run, of which one is changed. It must answer each, and live on. */

import { type EncryptedBackend, isVerified, type Runtime, type SeededRandom } from "#dsl";
import { Call, type Connection, run } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import type { Fuzzer } from "./fuzzer.ts";
import { mutatedBytes } from "./mutations.ts";
import { kindOf, MOST_KEY_BYTES, RESETTING, Target, words } from "./target.ts";

function sourceFor({ family, scheme }: EncryptedBackend): string {
  if (family !== "levelled") return "int main() { EncUint<2> a = 1, b = 2; print(a + b); print(a == b ? a : ~b); }";
  const [type, list] = scheme === "ckks" ? ["EncDouble", "{0.5, 1, 2, 3}"] : ["EncInt", "{1, 2, 3, 4}"];
  return `int main() { ${type} a = ${list}, b = 2, c = (a * a - b) * 3 + 1;
    ${type} d = a; rotate_left(a, 1); rotate_left(d, 2); print_batched(-c * b + a + d, 4); }`;
}

/** The project reads OpenFHE's keys and ciphertexts itself. The other libraries read their own, which stay whole. */
function mutatedCall(random: SeededRandom, call: Buffer, { library }: EncryptedBackend): Uint8Array {
  const framing = { [Call.importKeys]: 8, [Call.importCiphertext]: 12 }[kindOf(call)];
  if (library === "openfhe" || !framing) return mutatedBytes(random, call);
  return Buffer.concat([mutatedBytes(random, call.subarray(0, framing)), call.subarray(framing)]);
}

/** The calls of a verified run, with a ciphertext exported and imported again after the first encryption. */
async function recorded(backend: EncryptedBackend, runtime: Runtime): Promise<{ calls: Buffer[]; keys?: Buffer }> {
  const [host, recording] = [nodeHost(runtime), { calls: [] } as { calls: Buffer[]; keys?: Buffer }];
  const recorder = (engine: Connection): Connection => ({
    close: () => engine.close(),
    async call(request) {
      const call = Buffer.from(request);
      recording.calls.push(call);
      const reply = Buffer.from(await engine.call(request));
      if (kindOf(call) === Call.keygen && reply.readDoubleLE(4) <= MOST_KEY_BYTES)
        recording.keys = Buffer.concat([
          words(Call.importKeys),
          (await engine.call(words(Call.exportKeys))).subarray(4),
        ]);
      if (kindOf(call) === Call.encrypt && !recording.calls.some((each) => kindOf(each) === Call.importCiphertext)) {
        const id = call.readUInt32LE(8);
        const exported = await engine.call(words(Call.exportCiphertext, id));
        recording.calls.push(Buffer.concat([words(Call.importCiphertext, id), exported.subarray(4)]));
      }
      return reply;
    },
  });
  const request = { source: sourceFor(backend), backend: backend.id, options: { threads: 1 } };
  const report = await run(request, { ...host, launch: async (...args) => recorder(await host.launch(...args)) });
  if (!isVerified(report)) throw new Error(`The run to fuzz was ${report.status}: ${report.diagnostics[0]?.message}`);
  return recording;
}

export async function wireFuzzer(backend: EncryptedBackend, runtime: Runtime): Promise<Fuzzer> {
  const { calls, keys } = await recorded(backend, runtime);
  const setUp = calls.slice(0, calls.findIndex((call) => kindOf(call) === Call.keygen) + 1);
  const work = calls.slice(setUp.length);
  const afterEncrypting = work.findLastIndex((call) => kindOf(call) === Call.encrypt) + 1;
  const target = new Target(backend, runtime);
  let isSetUp = false;

  /** New keys take seconds on the bit-level schemes, so few cases disturb them. */
  function callsFor(random: SeededRandom): [calls: Buffer[], victim: number] {
    if (random.oneIn(keys ? 4 : 50)) return [[...setUp, ...work], 0];
    if (keys && random.oneIn(8)) return [work.toSpliced(afterEncrypting, 0, keys), afterEncrypting];
    const evaluations = work.flatMap((call, i) => (kindOf(call) === Call.evaluate ? [i] : []));
    return [work, random.oneIn(2) ? random.pick(evaluations) : random.between(0, work.length - 1)];
  }

  async function attempt(random: SeededRandom): Promise<boolean> {
    const [sequence, victim] = callsFor(random);
    const changed = mutatedCall(random, sequence[victim], backend);
    const before = isSetUp ? [] : setUp;
    isSetUp = false;
    const wasAccepted = await target.attempt([...before, ...sequence], before.length + victim, changed);
    isSetUp = sequence === work && !RESETTING.includes(kindOf(changed));
    return wasAccepted;
  }

  return { attempt, close: () => target.close() };
}
