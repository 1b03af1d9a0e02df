/**
 * A message starts with a line such as `fhe-playground request 1 INTERFACE KEYS`: its kind, its format, and what it
 * belongs to, so that a mix-up is refused by name. Its parts follow, each after its 32-bit length.
 */

const MESSAGE_FORMAT = 1;
const LONGEST_LINE = 128;

const NOUNS = { plan: "a plan", keys: "a set of evaluation keys", request: "a request", reply: "a reply" };
export type MessageKind = keyof typeof NOUNS;

export interface Belonging {
  /** This is the hash of the interface. */
  interface: string;
  /** This is the name that a client draws for its keys. A plan belongs to no keys. */
  keys?: string | undefined;
}

export function writeMessage(kind: MessageKind, belonging: Belonging, parts: Uint8Array[]): Uint8Array {
  const line = `fhe-playground ${kind} ${MESSAGE_FORMAT} ${belonging.interface} ${belonging.keys ?? "-"}\n`;
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + 4 + part.length, line.length + 4));
  const view = new DataView(bytes.buffer);
  new TextEncoder().encodeInto(line, bytes);
  view.setUint32(line.length, parts.length, true);
  let at = line.length + 4;
  for (const part of parts) {
    view.setUint32(at, part.length, true);
    bytes.set(part, at + 4);
    at += 4 + part.length;
  }
  return bytes;
}

function partsOf(kind: MessageKind, bytes: Uint8Array): Uint8Array[] {
  const [view, parts] = [new DataView(bytes.buffer, bytes.byteOffset, bytes.length), [] as Uint8Array[]];
  let at = 4;
  for (; at + 4 <= bytes.length && parts.length < view.getUint32(0, true); at += 4 + view.getUint32(at, true))
    parts.push(bytes.subarray(at + 4, at + 4 + view.getUint32(at, true)));
  if (at === bytes.length && parts.length === view.getUint32(0, true)) return parts;
  throw new Error(`This is ${NOUNS[kind]} that was cut short or damaged. Send it again.`);
}

/** Throws unless the message is of this kind, and belongs to what is `expected`. */
export function readMessage(
  kind: MessageKind,
  bytes: Uint8Array,
  expected: Partial<Belonging> = {},
): Required<Belonging> & { parts: Uint8Array[] } {
  if (!(bytes instanceof Uint8Array)) throw new Error(`This is not ${NOUNS[kind]}, which is a Uint8Array.`);
  const start = new TextDecoder().decode(bytes.subarray(0, LONGEST_LINE));
  const [line, found, format, hash, keys] = /^fhe-playground (\w+) (\d+) (\w+) ([\w-]+)\n/.exec(start) ?? [];
  if (!line || !Object.hasOwn(NOUNS, found)) throw new Error(`This is not ${NOUNS[kind]} of FHE Playground.`);
  if (found !== kind) throw new Error(`This is ${NOUNS[found as MessageKind]}, where ${NOUNS[kind]} is needed.`);
  if (Number(format) > MESSAGE_FORMAT)
    throw new Error(`This is ${NOUNS[kind]} from a newer playground. Update this one to use it.`);
  if (expected.interface && hash !== expected.interface)
    throw new Error(`This is ${NOUNS[kind]} for another program. Both sides must use what one \`compile\` returned.`);
  if (expected.keys && keys !== expected.keys)
    throw new Error(
      `This is ${NOUNS[kind]} under another client's keys. Use the keys of the client that encrypted it.`,
    );
  // Node reads a file into a Buffer, whose `slice` and `toString` are not those of a Uint8Array.
  const body = new Uint8Array(bytes.buffer, bytes.byteOffset + line.length, bytes.length - line.length);
  return { interface: hash, keys, parts: partsOf(kind, body) };
}

export function jsonPart(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function jsonIn(part: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(part));
}
