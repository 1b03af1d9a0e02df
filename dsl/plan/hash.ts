import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Plan } from "./plan.ts";

export function withBigIntsAsText(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? value.toString() : value;
}

/** Equal for two runs that do the same work with the same parameters, whatever their inputs, names and layout. */
export function planHash({ header, operations, outputs }: Plan): string {
  // What the error stays within follows from the rest, and changes no work.
  const prints = outputs.map((output) => ({ ...output, error: undefined, relativeError: undefined }));
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify([header, prints], withBigIntsAsText)));
  for (const column of [operations.opcodes, operations.operands, operations.arguments]) {
    hash.update(new Uint8Array(column.buffer, column.byteOffset, column.byteLength));
  }
  return bytesToHex(hash.digest()).slice(0, 16);
}
