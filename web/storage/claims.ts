/** A tab claims the documents that it opens, so that two tabs never write over each other's work. */

import { newId } from "./records.ts";
import type { Storage } from "./web-storage.ts";

export interface Claims {
  /** Returns whether the document is this tab's to change. */
  claim(documentId: string): boolean;
  releaseAll(): void;
}

/** A tab that crashes leaves its claims behind. Editing one of those documents then makes a copy, which loses nothing. */
export function createClaims({ readStored, store, forget }: Storage): Claims {
  const [tab, keys] = [newId(), new Set<string>()];
  return {
    claim(documentId) {
      const key = `fhe-playground.claim.${documentId}`;
      const holder = readStored("localStorage", key);
      if (holder !== undefined) return holder === tab;
      store("localStorage", key, tab);
      keys.add(key);
      return true;
    },
    releaseAll() {
      for (const key of keys) forget("localStorage", key);
      keys.clear();
    },
  };
}
