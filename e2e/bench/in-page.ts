/** What the benchmarks run inside Chromium. */

import type initialize from "node-seal";
import { concludeWorkload } from "#catalogue";
import type { CompileRequest, Report } from "#dsl";
import { Keyring, run } from "#runtime";
import { browserHost } from "../../web/workers/browser-host.ts";

export interface Products {
  ringDegree: number;
  modulusChain: number[];
  modulus: number;
  count: number;
}

/** Milliseconds for each multiplication with its relinearisation, in a new instance, as the playground's runs have. */
async function nodeSeal({ ringDegree, modulusChain, modulus, count }: Products): Promise<number> {
  const seal = await (
    (await import(new URL("node-seal/index_throws.js", location.href).href)).default as typeof initialize
  )();
  const parameters = new seal.EncryptionParameters(seal.SchemeType.bfv);
  parameters.setPolyModulusDegree(ringDegree);
  parameters.setCoeffModulus(seal.CoeffModulus.Create(ringDegree, Int32Array.from(modulusChain)));
  parameters.setPlainModulus(new seal.Modulus(BigInt(modulus)));
  const context = new seal.SEALContext(parameters, false, seal.SecLevelType.tc128);
  const keys = new seal.KeyGenerator(context);
  const [relinearization, evaluator] = [keys.createRelinKeys(), new seal.Evaluator(context)];
  const [a, b] = [3n, 5n].map((value) => {
    const [plain, encrypted] = [new seal.Plaintext(), new seal.Ciphertext()];
    new seal.BatchEncoder(context).encode(new BigUint64Array(ringDegree).fill(value), plain);
    new seal.Encryptor(context, keys.createPublicKey()).encrypt(plain, encrypted);
    return encrypted;
  });
  const [product, start] = [new seal.Ciphertext(), performance.now()];
  for (let i = 0; i < count; i++) {
    evaluator.multiply(a, b, product);
    evaluator.relinearizeInplace(product, relinearization);
  }
  return (performance.now() - start) / count;
}

const keyring = new Keyring();

function startEngine(): Worker {
  return new Worker("bench/engine.js", { type: "module" });
}

/** `startMs` is from the request to the first encryption. */
async function playground(request: CompileRequest, reusesKeys: boolean): Promise<Report & { startMs: number }> {
  const start = performance.now();
  let startMs = Number.NaN;
  const report = await run(request, browserHost({ base: location.href, availability: [] }, startEngine), {
    keyring: reusesKeys ? keyring : undefined,
    conclude: (...ran) => concludeWorkload(request.source, ...ran),
    onEvent(event) {
      if (event.type === "phase" && event.phase === "encrypt") startMs = performance.now() - start;
    },
  });
  return { ...report, startMs };
}

const benchmarks = { nodeSeal, playground };
Object.assign(globalThis, { benchmarks });

export type InPage = { benchmarks: typeof benchmarks };
