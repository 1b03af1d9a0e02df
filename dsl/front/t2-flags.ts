/** What the T2 compiler's flags choose. docs/t2.md has the differences that remain. */

import type { LibraryId } from "../backends/backends.ts";
import { Problems } from "../common/problem.ts";
import { tokenize } from "./syntax/lexer.ts";

/** The keys are T2's flags. PALISADE became OpenFHE. */
export const T2_LIBRARIES = {
  seal: { library: "seal", meaning: { modulus: "786433" } },
  palisade: { library: "openfhe", meaning: { modulus: "65537" } },
  lattigo: { library: "lattigo", meaning: { modulus: "65929217" } },
  tfhe: { library: "tfhe", meaning: { wordSize: 8 } },
} as const satisfies Record<string, { library: LibraryId; meaning: object }>;

export type T2Library = keyof typeof T2_LIBRARIES;

/** The scheme follows the program's types. `meaning` is T2's default, unless the program has its own. */
export function t2Choice(source: string, flag: T2Library): { backend: string; meaning: object } {
  const words = (tokenize(source, new Problems()) ?? []).map(({ text }) => text);
  const { library, meaning } = T2_LIBRARIES[flag];
  const isReal = words.includes("EncDouble");
  const hasPragma = words.some((word, i) => word === "pragma" && ["word_size", "modulus"].includes(words[i + 1]));
  const hasEncInt = words.some((word, i) => word === "EncInt" && words[i + 1] !== "<");
  return {
    backend: library === "tfhe" ? "tfhe-boolean" : `${library}-${isReal ? "ckks" : "bfv"}`,
    meaning: hasEncInt && !isReal && !hasPragma ? meaning : {},
  };
}
