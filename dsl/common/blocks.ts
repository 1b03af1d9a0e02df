/**
 * Whatever one party sends another is a fixed sequence of blocks, so its length and its range can be checked without
 * its library. docs/engines.md gives the sequence for each kind of key and ciphertext.
 */

import { bitLength } from "./modular.ts";

/** Each number takes the bits of `modulus − 1`, lowest first. Zero bits fill the block's last byte. */
export interface Block {
  count: number;
  modulus: bigint;
}

export type Shape = readonly Block[];

/** The shapes of all that a client and an evaluator of one plan store or send. */
export interface Shapes {
  secretKey: Shape;
  evaluationKeys: Shape;
  /** This is one ciphertext of a request, as the secret key encrypts it. */
  input: Shape;
  /** This is one ciphertext of a reply. */
  output: Shape;
  /** A scheme that takes inputs from several owners has a public key, and this is one ciphertext under it. */
  shared?: { publicKey: Shape; input: Shape };
}

/** The random half of a key or a ciphertext is sent as the seed that it grows from. */
export function seedOf(bytes: number): Block {
  return { count: bytes, modulus: 256n };
}

function widthOf({ modulus }: Block): number {
  return bitLength(modulus - 1n);
}

export function bytesIn(shape: Shape): number {
  return shape.reduce((sum, block) => sum + Math.ceil((block.count * widthOf(block)) / 8), 0);
}

/** A multiple of 8 numbers ends on a byte, so a long block can be cut after this many. */
const PIECE = 2 ** 15;

/** Gives the bytes of a shape, so many `times` over, as shapes that are each worth one read and quick to check. */
export function* inPieces(shape: Shape, times: number): Generator<Shape> {
  let [piece, size] = [[] as Block[], 0];
  for (let time = 0; time < times; time++) {
    for (const block of shape) {
      for (let done = 0; done < block.count; done += PIECE) {
        const count = Math.min(PIECE, block.count - done);
        piece.push(count === block.count ? block : { ...block, count });
        size += count;
        if (size < PIECE) continue;
        yield piece;
        [piece, size] = [[], 0];
      }
    }
  }
  if (piece.length > 0) yield piece;
}

/** Reads at most 24 bits. */
function bitsAt(bytes: Uint8Array, first: number, length: number): number {
  const at = Math.floor(first / 8);
  const word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  return (word >>> (first % 8)) & ((1 << length) - 1);
}

function fitsBlock(bytes: Uint8Array, block: Block): boolean {
  const [{ count, modulus }, width] = [block, widthOf(block)];
  if (bitsAt(bytes, count * width, 8 * bytes.length - count * width) !== 0) return false;
  if (modulus === 1n << BigInt(width)) return true;
  // A number is compared with the largest one 24 bits at a time, from the top. The first step nearly always decides.
  const steps: { shift: number; length: number; most: number }[] = [];
  for (let top = width; top > 0; top -= 24) {
    const [shift, length] = [Math.max(top - 24, 0), Math.min(top, 24)];
    steps.push({ shift, length, most: Number(BigInt.asUintN(length, (modulus - 1n) >> BigInt(shift))) });
  }
  for (let first = 0; first < count * width; first += width) {
    for (const { shift, length, most } of steps) {
      const bits = bitsAt(bytes, first + shift, length);
      if (bits > most) return false;
      if (bits < most) break;
    }
  }
  return true;
}

/** Tells whether every number is below its modulus, in bytes that have the shape's length. */
export function isInRange(bytes: Uint8Array, shape: Shape): boolean {
  let at = 0;
  return shape.every((block) => {
    const start = at;
    at += bytesIn([block]);
    return fitsBlock(bytes.subarray(start, at), block);
  });
}
