/** A text that never changes and can be long, so that it stays in its store until a part of it is needed. */
export interface StoredText {
  /** No other text has this key. */
  key: string;
  bytes: number;
  /** Returns up to `length` of its bytes, or undefined once the text has been pruned. */
  load(start: number, length: number): Buffer | undefined;
}

export type TextPart = string | StoredText;

/** A text of up to this many bytes is read at once. */
export const SHORT_BYTES = 512;

/** Wraps a text that is in memory, because the disk has refused it so far. */
export function heldText(key: string, text: string): TextPart {
  const bytes = Buffer.byteLength(text);
  return bytes <= SHORT_BYTES
    ? text
    : { key, bytes, load: (start, length) => Buffer.from(text).subarray(start, start + length) };
}

export function wholeOf(part: TextPart): string {
  return typeof part === "string" ? part : (part.load(0, part.bytes)?.toString() ?? "");
}
