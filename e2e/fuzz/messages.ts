/** Fuzzers of what one party gets from another: an interface, and the keys and ciphertexts that follow from it. */

import { deepStrictEqual } from "node:assert";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import {
  BadMessage,
  type OpenInterface,
  openInterface,
  openMessage,
  type SeededRandom,
  type ShapedKind,
  soundParameters,
} from "#dsl";
import { packageRoot } from "#engines";
import { receive } from "../../server/private/upload.ts";
import type { Fuzzer } from "./fuzzer.ts";
import { mutatedBytes, mutatedText } from "./mutations.ts";

const KINDS: ShapedKind[] = ["keys", "request", "request", "reply", "secret", "public"];

function fixture(name: string): Buffer {
  return readFileSync(join(packageRoot, "server", "test", "fixtures", name));
}

/** Anything but a refusal that names its cause is a fault. */
async function isAccepted(read: () => unknown): Promise<boolean> {
  try {
    await read();
    return true;
  } catch (error) {
    if (error instanceof BadMessage) return false;
    throw error;
  }
}

function changed(random: SeededRandom, bytes: Buffer): Uint8Array {
  const end = bytes.indexOf("\n") + 1;
  const [line, body] = [bytes.subarray(0, end), bytes.subarray(end)];
  return random.pick([
    () => mutatedBytes(random, bytes),
    () => Buffer.concat([line, mutatedBytes(random, body)]),
    () =>
      Buffer.concat([
        Buffer.from(mutatedText(random, `${line}`, [`${fixture("request-1.bin").subarray(0, 90)}`])),
        body,
      ]),
    () => bytes,
  ])();
}

/** The server reads a stream in whatever chunks the network makes of it. */
function upload(
  random: SeededRandom,
  kind: ShapedKind,
  bytes: Uint8Array,
  opened: OpenInterface,
  path: string,
): Promise<void> {
  const size = random.pick([7, 100, 4096]);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    Buffer.from(bytes.subarray(i * size, (i + 1) * size)),
  );
  const declared = random.oneIn(2) ? bytes.length : undefined;
  rmSync(path, { force: true });
  return receive(kind, { stream: Readable.from(chunks), declared }, opened, ({ saveTo }) => saveTo(path));
}

/** The server's reader and the evaluator's must agree, and the server must store what it was sent. */
export function messageFuzzer(): Fuzzer {
  const opened = openInterface(JSON.parse(`${fixture("interface-1.json")}`));
  const folder = mkdtempSync(join(tmpdir(), "fhe-fuzz-"));
  return {
    async attempt(random) {
      const [kind, path] = [random.pick(KINDS), join(folder, "upload")];
      const bytes = changed(random, fixture(`${random.oneIn(20) ? random.pick(KINDS) : kind}-1.bin`));
      const isWhole = await isAccepted(() => openMessage(kind, bytes, opened));
      if (kind === "reply") return isWhole;
      deepStrictEqual(await isAccepted(() => upload(random, kind, bytes, opened, path)), isWhole);
      if (isWhole) deepStrictEqual(readFileSync(path), Buffer.from(bytes));
      return isWhole;
    },
    close: () => rmSync(folder, { recursive: true }),
  };
}

export function interfaceTexts(): string[] {
  return [`${fixture("interface-1.json")}`, `${fixture("interface-1-owners.json")}`];
}

export function readInterface(text: string): unknown {
  let given: unknown;
  try {
    given = JSON.parse(text);
  } catch {
    // Text that is no JSON is refused as no interface.
  }
  return soundParameters(openInterface(given));
}
