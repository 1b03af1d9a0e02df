/** A large file of inputs is stored once for its document, and not with each keystroke and each run. */

import { digestOf } from "#dsl";

/** The page lets nobody type in inputs that are longer than this, so a longer text changes seldom. */
const LONG = 100_000;

export class LongTexts {
  private readonly digests = new Map<string, string>();

  /** Gives JSON in which each long text is only named, and those texts by their names. */
  pack(value: unknown): { json: string; texts: Map<string, string> } {
    const texts = new Map<string, string>();
    const json = JSON.stringify(value, (key, each: unknown) => {
      if (typeof each !== "string" || each.length <= LONG || key === "source") return each;
      const longText = this.digests.get(each) ?? digestOf(each);
      this.digests.set(each, longText);
      texts.set(longText, each);
      return { longText };
    });
    return { json, texts };
  }

  unpack(json: string, texts: Map<string, string>): unknown {
    for (const [digest, text] of texts) this.digests.set(text, digest);
    return JSON.parse(json, (_, each) => texts.get(each?.longText) ?? each);
  }
}
