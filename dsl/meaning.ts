/** What an encrypted value is. It belongs to the program, never to the backend, so every backend prints the same. */
export type Meaning =
  { kind: "exact" } | { kind: "word"; bits: number } | { kind: "residue"; modulus: bigint } | { kind: "real" };

/** An integer is a bigint and a real is a number. */
export type Scalar = bigint | number;

/** What integers are reduced by, if they wrap. */
export function modulusOf(meaning: Meaning): bigint | undefined {
  if (meaning.kind === "word") return 1n << BigInt(meaning.bits);
  return meaning.kind === "residue" ? meaning.modulus : undefined;
}
