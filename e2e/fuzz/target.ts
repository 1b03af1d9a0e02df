/** An engine under a fuzzer. It must answer each call, and live on. */

import type { EncryptedBackend, Runtime } from "#dsl";
import { Call, type Connection } from "#runtime";
import { nodeHost } from "../../server/engines/host.ts";
import { HANG_MS } from "./fuzzer.ts";

/** A changed call that asks for all the memory must not get it. */
const MEMORY_CAP_MIB = 4096;
/** Each import of larger keys would take as long as a hundred other cases. */
export const MOST_KEY_BYTES = 2 ** 24;
/** After one of these, whether it was accepted or not, an engine may have other keys or none. */
export const RESETTING = [
  Call.open,
  Call.keygen,
  Call.importKeys,
  Call.newSecret,
  Call.readSecret,
  Call.readEvaluationKeys,
  Call.readPublicKey,
];

export function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

/** Gives a call's number or a reply's status, or −1 if it is too short to have one. */
export function kindOf(message: Uint8Array): number {
  return message.length < 4 ? -1 : Buffer.from(message.subarray(0, 4)).readUInt32LE();
}

export class Target {
  private engine: Connection | undefined;

  constructor(
    private readonly backend: EncryptedBackend,
    private readonly runtime: Runtime,
  ) {}

  /** Makes the calls, with `changed` in place of the victim. Returns whether it was accepted, and throws on any fault. */
  async attempt(calls: Buffer[], victim: number, changed: Uint8Array): Promise<boolean> {
    try {
      for (const call of calls.slice(0, victim))
        if (!(await this.isAccepted(call))) throw new Error("it refused a valid call");
      const wasAccepted = await this.isAccepted(changed);
      // What it took in must not bring it down later either.
      if (wasAccepted) for (const call of calls.slice(victim + 1)) await this.isAccepted(call);
      return wasAccepted;
    } catch (error) {
      this.close();
      const at = changed.findIndex((byte, i) => byte !== calls[victim][i]) & ~3;
      const around = Buffer.from(changed.subarray(at, at + 8)).toString("hex");
      throw new Error(`Call ${kindOf(calls[victim])} had ${around} at byte ${at}, and ${(error as Error).message}`);
    }
  }

  close(): void {
    this.engine?.close();
    this.engine = undefined;
  }

  private async isAccepted(call: Uint8Array): Promise<boolean> {
    const { backend, runtime } = this;
    this.engine ??= await nodeHost(runtime).launch(backend.library, () => {}, undefined, { memoryCap: MEMORY_CAP_MIB });
    let timer: NodeJS.Timeout | undefined;
    const hang = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error("it gave no answer")), 3 * HANG_MS);
    });
    const reply = Buffer.from(
      await Promise.race([this.engine.call(Buffer.from(call)), hang]).finally(() => clearTimeout(timer)),
    );
    if (kindOf(reply) === 0) return true;
    if (kindOf(reply) !== 1 || reply.length <= 8 || reply.readUInt32LE(4) !== reply.length - 8)
      throw new Error(`its reply was no refusal with a message, and had status ${kindOf(reply)}`);
    return false;
  }
}
