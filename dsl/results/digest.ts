import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Report } from "../schemas/report.ts";

/** JSON with the keys in order, so that equal values give equal text. Stored ids and attestations depend on it. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) =>
    each && typeof each === "object" && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}

/** What an attestation vouches for: the request and everything that was measured. */
export function attestedText({ attestation: _, fromStore: __, ...measured }: Report): string {
  return canonicalJson(measured);
}

/** A page asks its server about this, and so need not send the report. */
export function reportDigest(report: Report): string {
  return bytesToHex(sha256(utf8ToBytes(attestedText(report))));
}
