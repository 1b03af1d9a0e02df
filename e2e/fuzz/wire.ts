/** Fuzzes an engine with the calls of a real run, of which one is changed. It must answer each, and live on. */

import { type EncryptedBackend, isVerified, type Runtime, type SeededRandom } from "#dsl";
import { type Connection, run } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import { type Fuzzer, HANG_MS } from "./fuzzer.ts";
import { mutatedBytes } from "./mutations.ts";

/** docs/engines.md numbers the calls. */
const [OPEN, KEYGEN, ENCRYPT, EVALUATE] = [0, 1, 2, 3];
const [EXPORT_KEYS, IMPORT_KEYS, EXPORT_CIPHERTEXT, IMPORT_CIPHERTEXT] = [7, 8, 9, 10];
/** A changed call that asks for all the memory must not get it. */
const MEMORY_CAP_MIB = 4096;
/** Each import of larger keys would take as long as a hundred other cases. */
const MOST_KEY_BYTES = 2 ** 24;

function sourceFor({ family, scheme }: EncryptedBackend): string {
  if (family !== "levelled") return "int main() { EncUint<2> a = 1, b = 2; print(a + b); print(a == b ? a : ~b); }";
  const [type, list] = scheme === "ckks" ? ["EncDouble", "{0.5, 1, 2, 3}"] : ["EncInt", "{1, 2, 3, 4}"];
  return `int main() { ${type} a = ${list}, b = 2, c = (a * a - b) * 3 + 1;
    ${type} d = a; rotate_left(a, 1); rotate_left(d, 2); print_batched(-c * b + a + d, 4); }`;
}

function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

const kindOf = (message: Uint8Array): number => Buffer.from(message.subarray(0, 4)).readUInt32LE();

/** The project reads OpenFHE's keys and ciphertexts itself. The other libraries read their own, which stay whole. */
function mutatedCall(random: SeededRandom, call: Buffer, { library }: EncryptedBackend): Uint8Array {
  const framing = { [IMPORT_KEYS]: 8, [IMPORT_CIPHERTEXT]: 12 }[kindOf(call)];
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
      if (kindOf(call) === KEYGEN && reply.readDoubleLE(4) <= MOST_KEY_BYTES)
        recording.keys = Buffer.concat([words(IMPORT_KEYS), (await engine.call(words(EXPORT_KEYS))).subarray(4)]);
      if (kindOf(call) === ENCRYPT && !recording.calls.some((each) => kindOf(each) === IMPORT_CIPHERTEXT)) {
        const id = call.readUInt32LE(8);
        const exported = await engine.call(words(EXPORT_CIPHERTEXT, id));
        recording.calls.push(Buffer.concat([words(IMPORT_CIPHERTEXT, id), exported.subarray(4)]));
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
  const setUp = calls.slice(0, calls.findIndex((call) => kindOf(call) === KEYGEN) + 1);
  const work = calls.slice(setUp.length);
  const afterEncrypting = work.findLastIndex((call) => kindOf(call) === ENCRYPT) + 1;
  let [engine, isSetUp]: [Connection | undefined, boolean] = [undefined, false];

  async function isAccepted(call: Uint8Array): Promise<boolean> {
    engine ??= await nodeHost(runtime).launch(backend.library, () => {}, undefined, { memoryCap: MEMORY_CAP_MIB });
    let timer: NodeJS.Timeout | undefined;
    const hang = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error("it gave no answer")), 3 * HANG_MS);
    });
    const reply = Buffer.from(
      await Promise.race([engine.call(Buffer.from(call)), hang]).finally(() => clearTimeout(timer)),
    );
    if (kindOf(reply) === 0) return true;
    if (kindOf(reply) !== 1 || reply.length <= 8 || reply.readUInt32LE(4) !== reply.length - 8)
      throw new Error(`its reply was no refusal with a message, and had status ${kindOf(reply)}`);
    return false;
  }

  function close(): void {
    engine?.close();
    [engine, isSetUp] = [undefined, false];
  }

  /** New keys take seconds on the bit-level schemes, so few cases disturb them. */
  function callsFor(random: SeededRandom): [calls: Buffer[], victim: number] {
    if (random.oneIn(keys ? 4 : 50)) return [[...setUp, ...work], 0];
    if (keys && random.oneIn(8)) return [work.toSpliced(afterEncrypting, 0, keys), afterEncrypting];
    const evaluations = work.flatMap((call, i) => (kindOf(call) === EVALUATE ? [i] : []));
    return [work, random.oneIn(2) ? random.pick(evaluations) : random.between(0, work.length - 1)];
  }

  async function attempt(random: SeededRandom): Promise<boolean> {
    const [sequence, victim] = callsFor(random);
    const changed = mutatedCall(random, sequence[victim], backend);
    try {
      if (!isSetUp) for (const call of setUp) if (!(await isAccepted(call))) throw new Error("it refused a valid call");
      for (const call of sequence.slice(0, victim))
        if (!(await isAccepted(call))) throw new Error("it refused a valid call");
      const wasAccepted = await isAccepted(changed);
      // What it took in must not bring it down later either.
      if (wasAccepted) for (const call of sequence.slice(victim + 1)) await isAccepted(call);
      isSetUp = sequence === work && !(changed.length >= 4 && [OPEN, IMPORT_KEYS].includes(kindOf(changed)));
      return wasAccepted;
    } catch (error) {
      close();
      const at = changed.findIndex((byte, i) => byte !== sequence[victim][i]) & ~3;
      const around = Buffer.from(changed.subarray(at, at + 8)).toString("hex");
      throw new Error(`Call ${kindOf(sequence[victim])} had ${around} at byte ${at}, and ${(error as Error).message}`);
    }
  }

  return { attempt, close };
}
