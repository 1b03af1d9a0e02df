/** The C++ engines' keys and ciphertexts between parties, judged by the mathematics and by Node's own ChaCha20. */

import { createCipheriv } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { backendOf, bytesIn, compile, Opcode, shapesOf } from "#dsl";
import { Engine, laneOf } from "#runtime";
import { nodeHost } from "../engines/host.ts";

const widthOf = (modulus) => (modulus - 1n).toString(2).length;
const centred = (value, modulus) => Number(((((value + modulus / 2n) % modulus) + modulus) % modulus) - modulus / 2n);
const deviationOf = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

function split(bytes, shape) {
  let at = 0;
  return shape.map((block) => {
    at += bytesIn([block]);
    return Buffer.from(bytes.subarray(at - bytesIn([block]), at));
  });
}

function numbersIn(bytes, { count, modulus }) {
  const width = widthOf(modulus);
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, "0")).reduce((low, high) => high + low, "");
  const end = (i) => bits.length - i * width;
  return Array.from({ length: count }, (_, i) => BigInt(`0b${bits.slice(end(i + 1), end(i))}`));
}

/** Returns a function that draws the next numbers of a seed. */
function streamOf(seed) {
  const cipher = createCipheriv("chacha20", seed, Buffer.alloc(16));
  return (count, modulus) => {
    const [width, drawn] = [widthOf(modulus), []];
    const size = width > 32 ? 8 : 4;
    while (drawn.length < count) {
      const bytes = cipher.update(Buffer.alloc(size * (count - drawn.length)));
      for (let at = 0; at < bytes.length; at += size) {
        const number = BigInt.asUintN(width, size === 8 ? bytes.readBigUInt64LE(at) : BigInt(bytes.readUInt32LE(at)));
        if (number < modulus) drawn.push(number);
      }
    }
    return drawn;
  };
}

async function opened(id, source, runtime = "native") {
  const backend = backendOf(id);
  const { header } = compile({ source, backend: id }, { runtime: "native", isPrivate: true }).compiled.plan;
  const connection = await nodeHost(runtime).launch(backend.library, () => {});
  onTestFinished(() => connection.close());
  const engine = new Engine(connection);
  await engine.open(header, 1);
  return { engine, header, shapes: shapesOf(backend, header) };
}

async function signedSecret(engine, shapes) {
  return numbersIn(await engine.newSecret(), shapes.secretKey[0]).map((number) => (number === 2n ? -1n : number));
}

const GATE_PROGRAM = "input EncUint<1> a, b; int main() { print(a & b); }";
const RING_PROGRAM = `input EncInt x in [0, 9] = random(4), y in [0, 9] = random(4);
  int main() { EncInt z = x * y * x * y; rotate_left(z, 1); print_batched(z, 3); }`;

test.each(["native", "wasm"])(
  "a seeded BFV input of SEAL, %s, is zero under its secret with noise of 3.2",
  async (runtime) => {
    const { engine, shapes } = await opened("seal-bfv", RING_PROGRAM, runtime);
    const secret = await signedSecret(engine, shapes);
    for (const value of [-1n, 0n, 1n])
      expect(secret.filter((each) => each === value).length / secret.length).toBeCloseTo(1 / 3, 1);
    const [seed, ...blocks] = split((await engine.writeInputs([[0n]]))[0], shapes.input);
    const draw = streamOf(seed);
    const noises = shapes.input.slice(1, 3).map((block, prime) => {
      const [a, b] = [draw(block.count, block.modulus), numbersIn(blocks[prime], block)];
      // The ring's X^N is −1.
      const product = (i) => secret.reduce((sum, s, k) => sum + s * (k <= i ? a[i - k] : -a.at(i - k)), 0n);
      return b.slice(0, 300).map((body, i) => centred(body + product(i), block.modulus));
    });
    expect(noises[1]).toEqual(noises[0]);
    expect(Math.abs(deviationOf(noises[0]) - 3.2)).toBeLessThan(0.8);
  },
);

test("OpenFHE's seeded bits and key-switching samples have noise of 3.19", async () => {
  const { engine, shapes } = await opened("openfhe-cggi", GATE_PROGRAM);
  const secret = await signedSecret(engine, shapes);
  const phase = (body, draw, modulus) =>
    draw(secret.length, modulus).reduce((rest, mask, i) => rest - mask * secret[i], body);
  const inputs = (await engine.writeInputs(Array(600).fill([1n]))).map((bytes) => {
    const [seed, body] = split(bytes, shapes.input);
    return centred(phase(numbersIn(body, shapes.input[1])[0], streamOf(seed), 2048n) - 512n, 2048n);
  });
  expect(Math.abs(deviationOf(inputs) - 3.19)).toBeLessThan(0.6);

  const [first, , seed, bodies] = split(await engine.writeEvaluationKeys(), shapes.evaluationKeys);
  expect(seed).not.toEqual(first);
  const draw = streamOf(seed);
  // Each sample holds a coefficient of the ring's secret, which is −1, 0 or 1, times a digit.
  const samples = numbersIn(bodies.subarray(0, 1200), { count: 600, modulus: 32768n }).map((body, i) => {
    const [found, digit] = [phase(body, draw, 32768n), BigInt((Math.floor(i / 3) % 32) * 32 ** (i % 3))];
    return digit < 64n ? [] : Math.min(...[-1n, 0n, 1n].map((z) => Math.abs(centred(found - z * digit, 32768n))));
  });
  expect(Math.abs(deviationOf(samples.flat()) - 3.19)).toBeLessThan(0.7);
});

test("no two rows of an RGSW ciphertext from `keygen` share a mask, as they do from OpenFHE 1.4.2's own", async () => {
  const { engine } = await opened("openfhe-cggi", GATE_PROGRAM);
  await engine.keygen();
  const keys = await engine.exportKeys();
  // Four counts lead to the first ciphertext's six rows. A row is a count and two polynomials, each after its length.
  const [first, polynomial] = [16, 4 + 4 * 1024];
  const masks = Array.from({ length: 6 }, (_, row) => first + row * (4 + 2 * polynomial) + 4).map((at) =>
    Buffer.from(keys.subarray(at, at + polynomial)),
  );
  expect(masks.map((mask) => mask.readUInt32LE())).toEqual(Array(6).fill(1024));
  expect(new Set(masks.map((mask) => mask.toString("hex"))).size).toBe(6);
});

describe.each(["seal-bfv", "seal-bgv", "openfhe-bfv", "openfhe-bgv"])("%s", (id) => {
  const slots = [1n, 2n, 3n, 4n];
  const operation = (opcode, operands, result, integers = []) => ({
    opcode,
    operands,
    results: [result],
    integers,
    reals: [1],
  });

  test("an input has no more noise than `encrypt` gives, and no seed comes twice", async () => {
    const { engine, shapes } = await opened(id, RING_PROGRAM);
    await engine.keygen();
    await engine.encrypt([{ value: 0, slots }]);
    const usual = await engine.probe(0);
    const secret = await engine.newSecret();
    const [[seeded], publicKey] = [await engine.writeInputs([slots]), await engine.writePublicKey()];
    const keys = [await engine.writeEvaluationKeys(), await engine.writeEvaluationKeys()];
    const seeds = [...keys.flatMap((bytes) => split(bytes, shapes.evaluationKeys)), seeded, publicKey]
      .filter((bytes) => bytes.length === 32 || bytes === seeded || bytes === publicKey)
      .map((bytes) => `${[...bytes.subarray(0, 32)]}`);
    expect(seeds.length).toBeGreaterThanOrEqual(6);
    expect(new Set(seeds).size).toBe(seeds.length);

    await engine.readPublicKey(publicKey);
    await engine.readInputs([
      { value: 1, isShared: false, bytes: seeded },
      { value: 2, isShared: true, bytes: (await engine.writeInputs([slots]))[0] },
    ]);
    await expect(engine.writeEvaluationKeys()).rejects.toThrow(/no secret key/);
    await engine.readSecret(secret);
    expect(await engine.probe(1)).toBeGreaterThan(usual);
    expect(Math.abs((await engine.probe(2)) - usual)).toBeLessThanOrEqual(1);
  });

  test("keys that were read pass to another engine, and a reply is checked as it leaves and arrives", async () => {
    const [{ engine, header: planned }, { engine: first }, { engine: second }] = await Promise.all(
      [0, 1, 2].map(() => opened(id, RING_PROGRAM)),
    );
    // One product leaves room for a reply after the first drop of primes.
    const header = { ...planned, ring: { ...planned.ring, levels: planned.ring.levels.slice(0, 2) } };
    const shapes = shapesOf(backendOf(id), header);
    await engine.newSecret();
    await first.readEvaluationKeys(await engine.writeEvaluationKeys());
    await first.readInputs([{ value: 0, isShared: false, bytes: (await engine.writeInputs([slots]))[0] }]);
    await second.importKeys(await first.exportKeys());
    await second.importCiphertext(0, await first.exportCiphertext(0));
    const [step] = header.keys.rotations;
    await second.evaluate([
      laneOf([
        operation(Opcode.multiply, [0, 0], 1),
        operation(Opcode.relinearize, [1], 2),
        operation(Opcode.rotate, [2], 3, [BigInt(step)]),
        operation(Opcode.rescale, [3], 4, [BigInt(header.ring.levels.at(-1).primes)]),
      ]),
    ]);
    await expect(second.writeOutputs([1])).rejects.toThrow(/relinearised/);
    const [reply] = await second.writeOutputs([4]);
    expect(reply.length).toBe(bytesIn(shapes.output));
    const squares = Array.from({ length: header.slots }, (_, i) => slots[(((i + step) % 4) + 4) % 4] ** 2n);
    expect(await engine.decryptOutputs(header, [reply])).toEqual([squares]);

    const decrypting = (bytes) => engine.decryptOutputs(header, [bytes]);
    const factorBytes = bytesIn(shapes.output.slice(0, 1));
    await expect(decrypting(Buffer.from(reply).fill(0, 0, factorBytes))).rejects.toThrow(/factor/);
    await expect(decrypting(Buffer.concat([reply, Buffer.alloc(1)]))).rejects.toThrow(/too long/);
    await expect(decrypting(reply.subarray(0, -1))).rejects.toThrow(/too short/);
    await expect(decrypting(Buffer.from(reply).fill(255, reply.length - 16))).rejects.toThrow(/out of range/);
  });
});

test("an engine that bootstraps CKKS refuses the calls between parties", async () => {
  const { engine, header } = await opened("seal-ckks", RING_PROGRAM.replaceAll("EncInt", "EncDouble"));
  await engine.open({ ...header, keys: { ...header.keys, bootstrapping: true } }, 1);
  await expect(engine.newSecret()).rejects.toThrow(/bootstraps CKKS/);
  await expect(engine.readEvaluationKeys(new Uint8Array())).rejects.toThrow(/bootstraps CKKS/);
});

test("OpenFHE refuses to bootstrap with a prime that the plan has, and lives on", async () => {
  const { engine, header } = await opened("openfhe-ckks", RING_PROGRAM.replaceAll("EncInt", "EncDouble"));
  // The second is the first prime above the scale that suits the ring, where those for bootstrapping start.
  const primes = [87960938414081n, 1099511922689n];
  const levels = [{ primes: 2, scale: 2 ** 40 }];
  const ring = { ringDegree: 8192, plainModulus: 0n, primes, specialPrimes: [36028797018652673n], levels };
  const keys = { ...header.keys, bootstrapping: true };
  await expect(engine.open({ ...header, ring, keys }, 1)).rejects.toThrow(/a prime that the plan has taken/);
  expect((await engine.open(header, 1)).ringDegree).toBe(header.ring.ringDegree);
});
