/** The interface is the JSON that a client gets. It holds no operation, constant, plain input or source text. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { z } from "zod";
import { ENCRYPTED_BACKENDS, type EncryptedBackend } from "../backends/backends.ts";
import type { Compiled } from "../compile/compile.ts";
import type { Secret } from "../front/unroll/secrets.ts";
import { withBigIntsAsText } from "../plan/hash.ts";
import { PLAN_FORMAT, type Plan, type PlanHeader } from "../plan/plan.ts";
import { reportedNumber } from "../schemas/report.ts";
import { explain } from "../schemas/request.ts";
import { layoutOf } from "./layout.ts";

const INTERFACE_FORMAT = 1;

const count = z.int().nonnegative();
/** JSON has no integers past 2^53, so those are decimal strings. */
const digits = z.string().regex(/^-?\d{1,40}$/);
const long = digits.transform(BigInt);
const sized = z.object({ name: z.string(), width: count, signed: z.boolean(), fraction: count });

const ring = z.object({
  ringDegree: count,
  plainModulus: long,
  primes: z.array(long),
  specialPrimes: z.array(long),
  digitPrimes: count.optional(),
  levels: z.array(z.object({ primes: count, scale: z.number(), productScale: z.number() })).min(1),
});

const parameters = z.object({
  encoding: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("residue"), signed: z.boolean() }),
    z.object({ kind: z.literal("bits"), signed: z.boolean(), width: count }),
    z.object({ kind: z.literal("real"), precisionBits: z.number() }),
  ]),
  slots: count,
  ring: ring.optional(),
  keys: z.object({ relinearization: z.boolean(), rotations: z.array(z.int()), bootstrapping: z.boolean() }),
});

const end = z.union([z.number(), long]);
const secret = z.object({
  name: z.string(),
  type: z.string(),
  sized: sized.optional(),
  isReal: z.boolean(),
  shape: z.array(count),
  range: z.tuple([end, end]),
});

/** A print without `words` is of a public value, which comes with the reply. */
const print = z.object({
  line: count,
  count,
  words: z.array(z.array(z.int())).optional(),
  type: sized.optional(),
  slot: count.optional(),
  exponent: z.int().optional(),
  error: z.number().optional(),
  relativeError: z.number().optional(),
});

const interfaceSchema = z.object({
  kind: z.literal("interface"),
  format: z.literal(INTERFACE_FORMAT),
  backend: z.string(),
  parameters,
  inputs: z.array(secret),
  ciphertexts: z.array(z.object({ values: z.array(z.int()), bit: count.optional(), exponent: z.int().optional() })),
  prints: z.array(print),
});

export type Interface = z.input<typeof interfaceSchema>;

export interface OpenInterface extends Omit<z.output<typeof interfaceSchema>, "backend"> {
  backend: EncryptedBackend;
  header: PlanHeader;
  /** Every message names the interface that it belongs to by this. */
  hash: string;
}

export function interfaceOf(compiled: Compiled, plan: Plan, secrets: Secret[]): Interface {
  const { header, ciphertexts, prints } = layoutOf(compiled, plan);
  const { format: _format, backend, scheme: _scheme, ...parameters } = header;
  const whole = {
    kind: "interface",
    format: INTERFACE_FORMAT,
    backend,
    parameters,
    inputs: secrets.map(({ typeName: type, range, ...rest }) => ({ ...rest, type, range: range.map(reportedNumber) })),
    ciphertexts: Array.from({ length: ciphertexts.length }, (_, place) => ciphertexts.at(place)),
    prints: prints.map((each) =>
      "known" in each
        ? { line: each.line, count: each.count }
        : { ...each, error: each.error && Math.min(each.error, Number.MAX_VALUE) },
    ),
  };
  return JSON.parse(JSON.stringify(whole, withBigIntsAsText));
}

/** Checks an interface that may have come from anywhere. */
export function openInterface(given: unknown): OpenInterface {
  const { kind, format } = (given ?? {}) as Record<string, unknown>;
  if (kind !== "interface") throw new Error("This is not an interface. Pass the `interface` that `compile` returns.");
  if (Number(format) > INTERFACE_FORMAT)
    throw new Error("This interface is from a newer playground. Update this one to use it.");
  const { data, error } = interfaceSchema.safeParse(given);
  if (error) throw new Error(`This interface is damaged. ${explain(error)[0]}`);
  const backend = ENCRYPTED_BACKENDS.find(({ id }) => id === data.backend);
  if (!backend || (backend.family === "levelled") !== (data.parameters.ring !== undefined))
    throw new Error(`This interface has no parameters for a backend of this playground. It names ${data.backend}.`);
  const header = { format: PLAN_FORMAT, backend: backend.id, scheme: backend.scheme, ...data.parameters } as PlanHeader;
  // The schema has put the fields in its own order, so the hash does not depend on how the JSON was stored.
  const hash = bytesToHex(sha256(utf8ToBytes(JSON.stringify(data, withBigIntsAsText)))).slice(0, 16);
  return { ...data, backend, header, hash };
}
