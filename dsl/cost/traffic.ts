/** What a plan sends over the network, and the time that this counts for when plans are compared. */

import type { EncryptedBackend } from "../backends/backends.ts";
import { bytesIn } from "../common/blocks.ts";
import { Opcode, type Plan, wiresOf } from "../plan/plan.ts";
import { shapesOf } from "../plan/shapes.ts";

/** A private run's link has this speed in Mbit/s, unless another is given. */
export const DEFAULT_NETWORK = 100;

/** Keys are made and sent once and then kept, so a request is charged this share of them. */
export const KEY_SHARE = 1 / 10;

export function sendingMs(bytes: number, network: number): number {
  return (8 * bytes) / (1000 * network);
}

/** Gives the bytes that one request is charged. Each of `owners` fetches the public key, and encrypts under it. */
export function chargedBytes(plan: Plan, backend: EncryptedBackend, owners: number): number {
  const { evaluationKeys, input, output, shared } = shapesOf(backend, plan.header);
  const inputs = plan.operations.opcodes.filter((opcode) => opcode === Opcode.input).length;
  const request =
    shared && owners > 0
      ? owners * bytesIn(shared.publicKey) + inputs * bytesIn(shared.input)
      : inputs * bytesIn(input);
  return KEY_SHARE * bytesIn(evaluationKeys) + request + new Set(plan.outputs.flatMap(wiresOf)).size * bytesIn(output);
}
