/** Sends long stored texts a piece at a time, so that a client who stops reading holds a piece and not the text. */

import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";
import { LRUCache } from "lru-cache";
import type { StoredText, TextPart } from "../store/texts.ts";

const PIECE_BYTES = 2 ** 16;
const CACHE_BYTES = 2 ** 23;
const CACHE_MS = 10_000;

/**
 * SQLite goes through a whole value to give any part of it, so a text is read in at most this many stretches. Reading
 * it whole would leave its size in garbage for every reader who then stalls.
 */
const [MOST_STRETCHES, FEWEST_PIECES] = [16, 8];

/** The stretches that were read last are kept, for all readers. */
const recent = new LRUCache<string, Buffer[]>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ length }) => Math.min(length * PIECE_BYTES, CACHE_BYTES),
  ttl: CACHE_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

function readPieces({ load }: StoredText, first: number, count: number): Buffer[] {
  const bytes = load(first * PIECE_BYTES, count * PIECE_BYTES);
  if (!bytes) throw new Error("The text was pruned while it was being sent.");
  // Each piece is a copy, because a view in a stalled socket would keep the whole stretch alive.
  return Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, i) =>
    Buffer.from(bytes.subarray(i * PIECE_BYTES, (i + 1) * PIECE_BYTES)),
  );
}

/** This is apart from the generator, whose frame would hold on to the stretch while its reader stalls. */
function pieceOf(text: StoredText, index: number): Buffer {
  if (text.bytes <= PIECE_BYTES) return readPieces(text, 0, 1)[0];
  const count = Math.max(FEWEST_PIECES, Math.ceil(text.bytes / PIECE_BYTES / MOST_STRETCHES));
  const first = index - (index % count);
  const key = `${text.key} ${first}`;
  const pieces = recent.get(key) ?? readPieces(text, first, count);
  recent.set(key, pieces);
  return pieces[index - first];
}

/** Neighbouring strings go together, as one piece. */
export function* piecesOf(parts: TextPart[]): Generator<string | Buffer> {
  let joined = "";
  for (const part of parts) {
    if (typeof part === "string") {
      joined += part;
      continue;
    }
    if (joined) yield joined;
    joined = "";
    for (let index = 0; index * PIECE_BYTES < part.bytes; index++) yield pieceOf(part, index);
  }
  if (joined) yield joined;
}

export function sendJson(reply: FastifyReply, parts: TextPart[]): FastifyReply {
  // A text is tried before the headers go, so that a store which cannot give it leads to a refusal.
  for (const part of parts) if (typeof part !== "string") pieceOf(part, 0);
  const sizes = parts.map((part) => (typeof part === "string" ? Buffer.byteLength(part) : part.bytes));
  const length = sizes.reduce((sum, size) => sum + size);
  return reply
    .headers({ "content-type": "application/json; charset=utf-8", "content-length": length })
    .send(Readable.from(piecesOf(parts), { objectMode: false }));
}
