/** A plan as the bytes that an evaluator gets: a checksum, the lengths of its parts, its interface and prints, and its operations. */

import { sha256 } from "@noble/hashes/sha2.js";
import type { Operations, Plan, PlanOutput } from "../plan/plan.ts";
import { reportedNumber } from "../schemas/report.ts";
import { type Interface, type OpenInterface, openInterface } from "./interface.ts";
import { readEnvelope, refuseMessage, writeMessage } from "./messages.ts";

/** `nodes` is left out, since it only points into the source. */
const COLUMNS = {
  opcodes: Uint8Array,
  operandStarts: Int32Array,
  operands: Int32Array,
  argumentStarts: Int32Array,
  arguments: Float64Array,
  resultStarts: Int32Array,
};
const NAMES = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

interface Preamble {
  interface: Interface;
  /** By print: the values that it decrypts, or its public value as a report would give it. */
  prints: (number[][] | number | string)[];
  /** Rotations of one value go to the library together. */
  hoists: boolean;
}

export interface OpenPlan {
  plan: Plan;
  interface: OpenInterface;
  hoists: boolean;
  /** These are the values of the public prints, in their order. */
  known: (number | string)[];
}

const CHECKSUM_BYTES = 32;

export function writePlan({ operations, outputs }: Plan, itsInterface: Interface, hoists: boolean): Uint8Array {
  const prints = outputs.map((output) => ("known" in output ? reportedNumber(output.known) : output.words));
  const parts = [
    new TextEncoder().encode(JSON.stringify({ interface: itsInterface, prints, hoists } satisfies Preamble)),
    ...NAMES.map((name) => operations[name]).map(
      (column) => new Uint8Array(column.buffer, column.byteOffset, column.byteLength),
    ),
  ];
  const body = [new Uint8Array(Uint32Array.from(parts, ({ length }) => length).buffer), ...parts];
  const checksum = body.reduce((hash, part) => hash.update(part), sha256.create()).digest();
  return writeMessage("plan", { interface: openInterface(itsInterface).hash, keys: "-" }, [checksum, ...body]);
}

/** The checksum finds damage, and not forgery: a plan is code, and must come from a compiler that is trusted. */
function partsOf(bytes: Uint8Array): Uint8Array[] {
  const { body } = readEnvelope("plan", bytes);
  if (`${body.subarray(0, CHECKSUM_BYTES)}` !== `${sha256(body.subarray(CHECKSUM_BYTES))}`)
    refuseMessage("plan", "that is cut short or damaged. Compile the program again.");
  let at = CHECKSUM_BYTES + 4 * (1 + NAMES.length);
  return Array.from(new Uint32Array(body.slice(CHECKSUM_BYTES, at).buffer), (length) => {
    at += length;
    return body.subarray(at - length, at);
  });
}

export function readPlan(bytes: Uint8Array): OpenPlan {
  const parts = partsOf(bytes);
  const { interface: stored, prints, hoists } = JSON.parse(new TextDecoder().decode(parts[0])) as Preamble;
  const opened = openInterface(stored);
  // A copy starts its own buffer, as a typed array needs for its alignment.
  const columns = NAMES.map((name, i) => [name, new COLUMNS[name](new Uint8Array(parts[i + 1]).buffer)]);
  const operations = { ...Object.fromEntries(columns), nodes: new Int32Array(parts[1].length) } as Operations;
  const outputs = prints.map(
    (words, print): PlanOutput => ({
      count: opened.prints[print].count,
      words: Array.isArray(words) ? words : [],
    }),
  );
  const known = prints.filter((each) => typeof each !== "object");
  return { plan: { header: opened.header, operations, outputs }, interface: opened, hoists, known };
}
