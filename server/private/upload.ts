/** Checks keys or a request as they arrive, on their way to the disk. It holds one small piece at a time. */

import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import type { Readable } from "node:stream";
import {
  type BodyShape,
  bodyBytesOf,
  bodyShapeOf,
  bytesIn,
  type Envelope,
  firstLine,
  inPieces,
  keysHashFrom,
  LONGEST_LINE,
  type OpenInterface,
  readEnvelope,
  requireInRange,
  requireKeysHash,
  requireLength,
  type ShapedKind,
} from "#dsl";

/** Reads so many bytes at a time. Giving up leaves the connection open, so that the refusal can be sent on it. */
class PieceReader {
  private readonly chunks: AsyncIterator<Buffer>;
  private left: Buffer = Buffer.alloc(0);

  constructor(stream: Readable) {
    this.chunks = stream.iterator({ destroyOnReturn: false });
  }

  /** Gives fewer only at the end. */
  async peek(count: number): Promise<Buffer> {
    const parts = [this.left];
    for (let size = this.left.length; size < count; size += parts[parts.length - 1].length) {
      const { value, done } = await this.chunks.next();
      if (done) break;
      parts.push(value);
    }
    if (parts.length > 1) this.left = Buffer.concat(parts);
    return this.left.subarray(0, count);
  }

  async take(count: number): Promise<Buffer> {
    const bytes = await this.peek(count);
    this.left = this.left.subarray(bytes.length);
    return bytes;
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }
}

export interface Upload {
  envelope: Envelope;
  /** This is its whole size, which follows from its first line and the interface. */
  bytes: number;
  /** Reads the rest into a file. It throws a `BadMessage` at the first fault. */
  saveTo(path: string): Promise<void>;
}

async function copyBody(
  kind: ShapedKind,
  reader: PieceReader,
  envelope: Envelope,
  shape: BodyShape,
  path: string,
): Promise<void> {
  const [file, hash] = [await open(path, "wx", 0o600), createHash("sha256")];
  try {
    await file.writeFile(firstLine(kind, envelope));
    let done = 0;
    for (const piece of inPieces(shape.each, shape.count)) {
      const bytes = await reader.take(bytesIn(piece));
      done += bytes.length;
      if (bytes.length < bytesIn(piece)) break;
      requireInRange(kind, bytes, piece);
      if (kind === "keys") hash.update(bytes);
      await file.writeFile(bytes);
    }
    requireLength(kind, done + (await reader.peek(1)).length, shape);
    if (kind === "keys") requireKeysHash(keysHashFrom(hash.digest("hex")), envelope);
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * Reads the first line, and hands the upload to `keep` if that fits the interface and the length that the sender
 * `declared`. Whatever is not read is then thrown away as it comes.
 */
export async function receive<Result>(
  kind: ShapedKind,
  { stream, declared }: { stream: Readable; declared: number | undefined },
  opened: OpenInterface,
  keep: (upload: Upload) => Promise<Result>,
): Promise<Result> {
  const reader = new PieceReader(stream);
  try {
    const { body: _, ...envelope } = readEnvelope(kind, await reader.peek(LONGEST_LINE), { interface: opened.hash });
    const [shape, line] = [bodyShapeOf(kind, opened, envelope), await reader.take(firstLine(kind, envelope).length)];
    if (declared !== undefined) requireLength(kind, declared - line.length, shape);
    const saveTo = (path: string): Promise<void> => copyBody(kind, reader, envelope, shape, path);
    return await keep({ envelope, bytes: line.length + bodyBytesOf(shape), saveTo });
  } finally {
    await reader.close();
    stream.resume();
  }
}
