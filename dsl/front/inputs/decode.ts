import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/**
 * This is the web's own "decode": UTF-8, unless a byte-order mark says UTF-16. A byte that is not UTF-8 becomes
 * U+FFFD, which does no harm in a column that is not read.
 */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
