import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { attestedText, type Report } from "#dsl";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Takes the same time however much of a guess is right. */
export function isSameSecret(given: string, known: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(known)));
}

/** Vouches for things with the server's key, so that nothing need be stored to know them again. */
export class Signer {
  constructor(private readonly key: Buffer) {}

  sign(purpose: "cancel" | "cookie" | "report" | "room", subject: string): string {
    return createHmac("sha256", this.key).update(`${purpose} ${subject}`).digest("hex").slice(0, 32);
  }

  /** A page that has a report finds the same digest with `reportDigest`. */
  attested(report: Report): Report {
    return { ...report, attestation: this.sign("report", sha256(attestedText(report))) };
  }
}
