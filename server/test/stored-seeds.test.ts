/** A stored input holds a seed in place of its mask, so a library that drew another mask from it would lose the input. */

import { expect, test } from "vitest";
import { backendOf, bytesIn, shapesOf } from "#dsl";
import stored from "./fixtures/seeded-inputs-1.json" with { type: "json" };
import { numbered, openedEngine } from "./opened-engine.ts";

const RING = {
  ringDegree: 1024,
  plainModulus: 12289n,
  primes: [58847233n],
  specialPrimes: [],
  levels: [{ primes: 1, scale: 1, productScale: 1 }],
};

test.each(Object.entries(stored))(
  "%s decrypts a stored input with its stored secret",
  async (id, { secret, input }) => {
    const [backend, keys] = [backendOf(id), { relinearization: false, rotations: [], bootstrapping: false }];
    const header = { backend: id, scheme: backend.scheme, slots: 1, keys, ring: RING };
    const engine = await openedEngine(header);
    await engine.readEvaluationKeys(new Uint8Array(bytesIn(shapesOf(backend, header).evaluationKeys)));
    await engine.readInputs(numbered([Buffer.from(input, "base64")]));
    await engine.readSecret(Buffer.from(secret, "base64"));
    const [{ slots }] = await engine.decrypt([0]);
    // A wrong mask gives the right bit half the time, but not with little noise.
    expect([slots, (await engine.probe(0)) > 5]).toEqual([[1n], true]);
  },
);
