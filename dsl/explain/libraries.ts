import type { EncryptedBackend, LibraryId } from "../backends/backends.ts";

export const LIBRARY_FACTS: Record<LibraryId, { language: string; licence: string }> = {
  seal: { language: "C++", licence: "MIT" },
  openfhe: { language: "C++", licence: "BSD 2-Clause" },
  lattigo: { language: "Go", licence: "Apache 2.0" },
  tfhe: { language: "Rust", licence: "BSD 3-Clause Clear, patented" },
};

/** What a backend offers, as the playground uses it. */
export function featuresOf(backend: EncryptedBackend): string[] {
  if (backend.family !== "levelled")
    return [backend.family === "gates" ? "Boolean gates" : "table lookups", "any depth"];
  const numbers = backend.scheme === "ckks" ? "approximate reals" : "exact integers";
  return [numbers, "slots", backend.bootstrapping ? "bootstrapping on the server" : "limited depth"];
}
