/** Scalar types are shared constants, so `===` compares them. */
export type Type =
  | { kind: "plain"; name: "boolean" | "int" | "long" | "double" }
  | { kind: "encrypted"; name: "EncInt" | "EncDouble" }
  | { kind: "array"; name: string; element: Type }
  /** Of an expression whose error has been reported. It fits everywhere, so that no error is reported twice. */
  | { kind: "unknown"; name: string };

export const BOOLEAN: Type = { kind: "plain", name: "boolean" };
export const INT: Type = { kind: "plain", name: "int" };
/** Of a literal past 32 bits and of arithmetic on one. No variable has it. */
export const LONG: Type = { kind: "plain", name: "long" };
export const DOUBLE: Type = { kind: "plain", name: "double" };
export const ENC_INT: Type = { kind: "encrypted", name: "EncInt" };
export const ENC_DOUBLE: Type = { kind: "encrypted", name: "EncDouble" };
export const UNKNOWN: Type = { kind: "unknown", name: "unknown" };

const NAMED = [BOOLEAN, INT, DOUBLE, ENC_INT, ENC_DOUBLE];
export const TYPE_NAMES: readonly string[] = NAMED.map((type) => type.name);

export function typeNamed(name: string): Type | undefined {
  return NAMED.find((type) => type.name === name);
}

export function arrayOf(element: Type): Type {
  return element === UNKNOWN ? UNKNOWN : { kind: "array", name: `${element.name}[]`, element };
}

export function isReal(type: Type): boolean {
  return type === DOUBLE || type === ENC_DOUBLE;
}

/** The type in which two scalars meet. Undefined for a double and an EncInt. */
export function commonType(a: Type, b: Type): Type | undefined {
  const has = (type: Type): boolean => a === type || b === type;
  if (has(UNKNOWN)) return UNKNOWN;
  if (has(ENC_INT)) return has(DOUBLE) ? undefined : ENC_INT;
  return [ENC_DOUBLE, DOUBLE, LONG].find(has) ?? INT;
}

/** Why a value of one type cannot be stored as another, or undefined if it can. */
export function storingFault(from: Type, to: Type): string | undefined {
  if (from === UNKNOWN || to === UNKNOWN) return undefined;
  if (to.kind === "array") {
    if (from.kind === "array") return storingFault(from.element, to.element);
    return `An array of type ${to.name} cannot hold one value. Write \`{…}\` or \`new ${to.element.name}[n]\`.`;
  }
  if (from.kind === "array") {
    if (to.kind === "plain") return `This is an array, and a plain ${to.name} holds one value. Pick one with \`[i]\`.`;
    if (from.element.kind === "plain") return storingFault(from.element, to);
    return `The slots of one ciphertext are filled from plain values. For several ciphertexts, use ${to.name}[].`;
  }
  if (from.kind === "encrypted" && to.kind === "plain") {
    return `An encrypted value cannot be stored in a plain ${to.name}: that would need the secret key. Declare the variable as ${from.name}.`;
  }
  if (from === DOUBLE && !isReal(to)) {
    return `A double cannot be stored in an ${to === ENC_INT ? "EncInt. Use EncDouble" : "integer. Use double"} for real numbers.`;
  }
  return undefined;
}
