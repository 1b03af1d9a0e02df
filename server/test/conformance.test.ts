/** Every backend in the table, in every runtime, with real encryption. */

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  BACKENDS,
  compile,
  immediatesOf,
  isVerified,
  Opcode,
  operandsAt,
  plaintextOf,
  printedValues,
  reportSchema,
} from "#dsl";
import { recipeFor } from "#engines";
import { Engine, laneOf, lastUse, run } from "#runtime";
import { quickPrograms } from "#workloads";
import { nodeHost } from "../engines/host.ts";

const SECURITY_PAGE = readFileSync(new URL("../../docs/security.md", import.meta.url), "utf8");

const main = (body) => `int main() { ${body} }`;

const CANCELLATIONS = "print(x - x); print(x * 0); print(x * y - y * x);";
const ROTATIONS = `rotate_left(x, 3); print_batched(x, 5); rotate_right(x, 4); print_batched(x, 6); rotate_left(x, 0);
  rotate_left(x, -1); y = x * y; rotate_left(y, 2); print_batched(y, 5);`;

/** Packed, it has public lists to add and to multiply by, and several rotations of one value. */
const layers = (
  type,
) => `input ${type}[][] x in [0, 1] = random(60, 48); input int[][] v in [-2, 2] = random(60, 48), w in [-2, 2] = random(40, 60);
  ${type}[] h = new ${type}[60];
  for (int i = 0; i < 60; i++) { for (int j = 0; j < 48; j++) h[i] += v[i][j] * (x[i][j] * x[i][j]); h[i] *= h[i] + i; }
  for (int i = 0; i < 40; i++) { ${type} y; for (int j = 0; j < 60; j++) y += w[i][j] * h[j]; print(y - i); }`;
const SUMS_OF_PRODUCTS = "print(x * y + x); print(y - x * x); print(3 * (y * y) - x * (y + 1) - y);";

const INTEGER_CASES = [
  ["packed layers", layers("EncInt"), {}],
  ["sums of products, before they are relinearised", `EncInt x = 6, y = -7; ${SUMS_OF_PRODUCTS}`, {}],
  ["signed values", "EncInt x = -7, y = 12; print(x); print(3 - x * y); print(-x * -2 + y); print(x * x * x - y);", {}],
  ["cancellations", `EncInt x = 6, y = 7; ${CANCELLATIONS}`, { opt: 0 }],
  ["rotations", `EncInt x = {1, -2, 3, 4, 5}, y = 3; ${ROTATIONS}`, {}],
  ["a whole row", "EncInt x = {1, 2, 3}; rotate_left(x, 2); print_batched(x + 1, 8192);", { modulus: 65537 }],
  [
    "the modulus's edges",
    "EncInt x = 16, y = 8; print(x + 1); print(y); print(y + 1); print(x * x); print(x - x);",
    { modulus: 17 },
  ],
  [
    "comparisons",
    "EncInt x = 4, y = 6; print(x < y); print(y < x); print(x == y); print(x != y ? 9 : 3);",
    { modulus: 17 },
  ],
  ["a plaintext modulus past 2^53", "EncInt x = 94906267; print(x * x); print(-x * x + 1);", {}],
  ["words", "EncInt x = 5, y = 3; print(x + y); print(x ^ y); print(x > y ? x >> 1 : ~y);", { wordSize: 3 }],
  ["words in slots", "EncInt x = {1, 2, 3}, y = 1; rotate_left(x, 1); print_batched(x + y, 3);", { wordSize: 2 }],
  ["sums of slots", "EncInt x = {1, -2, 3}; print_batched(sum_slots(x, 3), 5); print(sum_slots(x + 1, 2));", {}],
  ["sized types", "EncFixed<2, 1> x = -1.5; EncUint<2> n = 3; print(x * 0.5); print(n > 1); print((EncInt<2>) n);", {}],
  ["256-bit security", "EncInt x = 3; print(x * x);", { params: { security: 256 } }],
];
const REAL_CASES = [
  ["packed layers", layers("EncDouble"), { params: { precision: 8 } }],
  ["sums of products, before they are relinearised", `EncDouble x = 1.5, y = -7; ${SUMS_OF_PRODUCTS}`, {}],
  [
    "mixed levels and scales",
    "EncDouble x = 1.5; print(x * x * x + x); print(0.3 * x * x - x / 7 + 2.25); print(-3 * x);",
    {},
  ],
  ["cancellations", `EncDouble x = 6, y = -0.5; ${CANCELLATIONS}`, { opt: 0 }],
  ["rotations", `EncDouble x = {1, -2, 3.5, 4, 5}, y = 0.5; ${ROTATIONS}`, {}],
  ["large and small magnitudes", "EncDouble x = 1e9, y = 1e-6; print(x * x + 1e18); print(x * y); print(y * y);", {}],
  [
    "40 bits of precision",
    "EncDouble x = {0.1, -0.7}; print_batched(x * x * 0.3 + x, 2);",
    { params: { precision: 40 } },
  ],
  [
    "sums of slots",
    "EncDouble x = {1, -2, 3}; print_batched(sum_slots(x, 3), 5); print(sum_slots(x * x + 1, 2) * x);",
    {},
  ],
  [
    "polynomials",
    "EncDouble x = {-3, 0.5}; print_batched(sigmoid(x), 2); print(1 / (x + 5));",
    { params: { approximation: 8 } },
  ],
  ["a small pinned scale", "EncDouble x = 100; print(x * x * x);", { params: { scale: 30, precision: 14 } }],
];
/** Keys take seconds here, so one program has every operation. */
const BIT_CASES = [
  [
    "every gate, slot by slot",
    `EncInt x = {0, 1, 0, 1}, y = {0, 0, 1, 1}, z = {1, 0, 0, 1};
     print_batched(x & y, 4); print_batched(x | y, 4); print_batched(x ^ y, 4); print_batched(~x, 4);
     print_batched(x ? y : z, 4); print(x - x); print(x * x); rotate_left(y, 3); print_batched(y, 4);
     EncUint<2> a = 3, b = 2; print(a + b); print(a < b); print(a == b); print(a != 0 || b != 0);`,
    { wordSize: 1 },
  ],
];

const targets = BACKENDS.filter(({ library }) => library).flatMap((backend) =>
  ["native", "wasm"].map((runtime) => ({ ...backend, runtime })),
);

describe.each(targets)("$id, $runtime", ({ id, library, family, scheme, runtime }) => {
  const [host, recipe] = [nodeHost(runtime), recipeFor({ library, runtime })];
  const check = test.skipIf(typeof recipe === "string");
  const isReal = scheme === "ckks";
  const [type, modulus] = isReal ? ["EncDouble", undefined] : ["EncInt", 257];

  async function verified(request) {
    const report = await run({ ...request, backend: id }, host);
    expect(report.status, `${request.source}\n${JSON.stringify(report.diagnostics)}`).toBe("ok");
    expect(isVerified(report)).toBe(true);
    return report;
  }

  check.each(family !== "levelled" ? BIT_CASES : isReal ? REAL_CASES : INTEGER_CASES)(
    "%s",
    async (title, body, options) => {
      const report = await verified({ source: main(body), options });
      if (title.startsWith("packed")) expect(report.parameters.slots).toBeGreaterThan(1);
      expect(reportSchema.parse(JSON.parse(JSON.stringify(report)))).toEqual(report);
      expect(report.parameters).toMatchObject({ securityBits: options.params?.security ?? 128, insecure: false });
      expect(SECURITY_PAGE).toContain(`\n| ${report.environment.library.replace(" ", " | ")} |`);
      expect(Math.min(report.sizes.inputBytes, report.sizes.outputBytes, report.timings.keygenMs)).toBeGreaterThan(0);
    },
  );

  if (family === "levelled") {
    const deep = main(`${type} x = {1, 0, -1, 1}; for (int i = 0; i < 5; i++) { ${type} y = x; rotate_left(y, 1);
      x = x * y + 1; x = x * ${isReal ? "0.5" : "3"}; } ${isReal ? "" : "print(sum_slots(x, 3));"} print_batched(x, 3);`);
    const options = { probe: true, ...(isReal ? {} : { modulus: 65537 }) };

    check.each(library === "seal" ? [] : [2, 3])(
      "switches keys in %i digits, within the predicted noise",
      async (digits) => {
        const params = { ringDegree: 4096, security: "none", keySwitchDigits: digits };
        const { parameters, noise } = await verified({ source: deep, options: { ...options, params } });
        expect(parameters.keySwitchDigits).toBeLessThanOrEqual(digits);
        expect(parameters.specialPrimes).toBeGreaterThan(1);
        expect(noise.filter(({ measuredBits, predictedBits }) => measuredBits < predictedBits - 1)).toEqual([]);
      },
    );

    if (scheme === "bfv")
      check("drops the primes that the noise has covered, and goes on with constants and masks", async () => {
        const { counts, sizes } = await verified({ source: deep, options: { modulus: 65537 } });
        expect(counts.rescales).toBeGreaterThan(1);
        expect(sizes.outputBytes).toBeLessThan(2 * sizes.inputBytes);
      });
  }

  // FHEW's keys take over a gigabyte, and go through the same code as CGGI's.
  test.skipIf(typeof recipe === "string" || scheme === "fhew")(
    "a second engine evaluates without the secret key",
    async () => {
      const source = main(`${type} x = 1, y = 1; print(x * y);`);
      const options = family === "levelled" ? { modulus } : { wordSize: 1 };
      const { plan, circuit } = compile({ source, backend: id, options }, { runtime }).compiled;
      const connections = [await host.launch(library, () => {}), await host.launch(library, () => {})];
      try {
        const [client, evaluator] = connections.map((connection) => new Engine(connection));
        for (const engine of [client, evaluator]) await engine.open(plan.header, 1);
        await client.keygen();
        await evaluator.importKeys(await client.exportKeys());
        await client.encrypt([0, 1].map((value) => ({ value, slots: plaintextOf(plan, value, circuit.inputs) })));
        const [x, y] = [await client.exportCiphertext(0), await client.exportCiphertext(1)];
        expect(Buffer.compare(x, y), "equal values must encrypt differently").not.toBe(0);
        for (const [value, bytes] of [x, y].entries()) await evaluator.importCiphertext(value, bytes);

        const last = plan.operations.opcodes.length - 1;
        for (let index = 2; index <= last; index++) {
          const operands = Array.from(operandsAt(plan.operations, index), lastUse);
          await evaluator.evaluate([
            laneOf([
              { opcode: plan.operations.opcodes[index], operands, results: [index], ...immediatesOf(plan, index) },
            ]),
          ]);
        }
        expect((await evaluator.usage()).liveValues).toBe(1);
        await expect(evaluator.decrypt([last])).rejects.toThrow(/no secret key/);
        await client.importCiphertext(last, await evaluator.exportCiphertext(last));
        const [{ slots }] = await client.decrypt([lastUse(last)]);
        expect(Number(printedValues(plan, plan.outputs[0], () => slots)[0])).toBeCloseTo(1, 5);

        // Faults are replies, and the engine lives on.
        await expect(client.decrypt([last])).rejects.toThrow(/no ciphertext/);
        await expect(client.importCiphertext(9, x.subarray(0, 20))).rejects.toThrow();
        await expect(
          client.evaluate([laneOf([{ opcode: Opcode.input, operands: [0], results: [9], integers: [], reals: [] }])]),
        ).rejects.toThrow(/operation/);
        await client.free([0, 1]);
        expect((await client.usage()).liveValues).toBe(0);
        if (family !== "levelled") return;
        const unsuitable = { ...plan.header, ring: { ...plan.header.ring, primes: [1000003n] } };
        await expect(client.open(unsuitable, 1), "the library's message, without its source path").rejects.toThrow(
          /^[^/]/,
        );
      } finally {
        for (const connection of connections) connection.close();
      }
    },
  );

  if (family !== "levelled") return;
  const squarings = main(`${type} x = ${isReal ? 1.01 : 3}; for (int i = 0; i < 4; i++) { x = x * x; print(x); }`);

  check("automatic parameters hold for random programs", async () => {
    for (const { source, options } of quickPrograms(id, runtime === "native" ? 12 : 3))
      await verified({ source, options });
  });

  check("the measured noise is no worse than predicted, and not far better", async () => {
    const { noise, counts } = await verified({ source: squarings, options: { modulus, probe: true } });
    expect(noise).toHaveLength(counts.operations + counts.inputs);
    for (const { predictedBits, measuredBits } of noise) {
      // SEAL rounds its budget down to whole bits.
      expect(measuredBits).toBeGreaterThan(predictedBits - 1);
      expect(measuredBits).toBeLessThan(predictedBits + 24);
    }
  });

  check.skipIf(runtime === "wasm")("one factor many times over stays within the prediction", async () => {
    const source = main(`${type} x = 1, y = 1; for (int i = 0; i < 7; i++) x = x * y; print(x);`);
    await verified({ source, options: { modulus, opt: 0, repeat: 5 } });
  });

  check("too small a pinned depth is flagged, runs, and fails as predicted", async () => {
    const report = await run({ source: squarings, backend: id, options: { modulus, params: { depth: 1 } } }, host);
    // SEAL alone notices that a CKKS scale has outgrown the modulus, and throws.
    expect(report.status, JSON.stringify(report.diagnostics)).toBe(id === "seal-ckks" ? "failed" : "wrong");
    expect(report.outputs[0].matches).toBe(true);
    expect(report.diagnostics.map(({ message }) => message).join()).toMatch(
      /runs out at this.*too small, as predicted/,
    );
  });

  check("an insecure choice runs, and is labelled from what the library built", async () => {
    const params = { ringDegree: 1024, security: "none" };
    const report = await verified({ source: squarings, options: { modulus, params } });
    expect(report.parameters).toMatchObject({ ringDegree: 1024, securityBits: 0, insecure: true });
  });
});
