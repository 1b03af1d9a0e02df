import type { Meaning, Sized } from "../../common/meaning.ts";
import type { Label } from "../inputs/labels.ts";
import type { Typed } from "./tree.ts";

export interface Field {
  name: string;
  type: Type;
  /** A new struct has this in the field. */
  initial: Typed;
}

/** The program has given this a name. An enum is an `int` with labels. */
export interface NamedType {
  type: Type;
  labels?: Label[];
}

/** Scalar types are shared constants, so `===` compares them. */
export type Type = { name: string; sized?: Sized } & (
  | { kind: "plain" | "encrypted" }
  | { kind: "array"; element: Type }
  /** `fieldCount` takes in the fields of the structs inside it, which nest `depth` deep. */
  | { kind: "struct"; fields: Field[]; fieldCount: number; depth: number; isSecret: boolean }
  /** An expression has this once its error is reported. It fits everywhere, so that no error is reported twice. */
  | { kind: "unknown" }
);

export const BOOLEAN: Type = { kind: "plain", name: "boolean" };
export const INT: Type = { kind: "plain", name: "int" };
/** A literal past 32 bits has this type, and so has arithmetic on one. No variable has it. */
export const LONG: Type = { kind: "plain", name: "long" };
export const DOUBLE: Type = { kind: "plain", name: "double" };
export const ENC_INT: Type = { kind: "encrypted", name: "EncInt" };
export const ENC_DOUBLE: Type = { kind: "encrypted", name: "EncDouble" };
export const ENC_BOOL: Type = {
  kind: "encrypted",
  name: "EncBool",
  sized: { name: "EncBool", width: 1, signed: false, fraction: 0 },
};
export const UNKNOWN: Type = { kind: "unknown", name: "unknown" };

/** A report gives a fixed-point number as a double, which holds this many bits exactly. */
export const WIDEST_FIXED = 53;

const sizedTypes = new Map<string, Type>();

/** Only a signed type can have a fraction. */
export function sizedType(width: number, signed: boolean, fraction = 0): Type & { sized: Sized } {
  const name =
    fraction > 0 ? `EncFixed<${width - fraction}, ${fraction}>` : `${signed ? "EncInt" : "EncUint"}<${width}>`;
  if (!sizedTypes.has(name))
    sizedTypes.set(name, { kind: "encrypted", name, sized: { name, width, signed, fraction } });
  return sizedTypes.get(name) as Type & { sized: Sized };
}

export function arrayOf(element: Type, dimensions = 1): Type {
  if (element === UNKNOWN || dimensions === 0) return element;
  return arrayOf({ kind: "array", name: `${element.name}[]`, element }, dimensions - 1);
}

/** What an array of any dimension is made of. */
export function scalarOfType(type: Type): Type {
  return type.kind === "array" ? scalarOfType(type.element) : type;
}

export function isSecret(type: Type): boolean {
  const scalar = scalarOfType(type);
  return scalar.kind === "struct" ? scalar.isSecret : scalar.kind === "encrypted";
}

/** An array or a struct has parts, and its value is a list of theirs. */
export function hasParts(type: Type): boolean {
  return type.kind === "array" || type.kind === "struct";
}

/** Gives the type of an array's element, or of a struct's field. */
export function partOf(type: Type, position: number): Type {
  return type.kind === "array" ? type.element : type.kind === "struct" ? type.fields[position].type : UNKNOWN;
}

export function isSameType(a: Type, b: Type): boolean {
  return scalarOfType(a) === scalarOfType(b) && dimensionsOf(a) === dimensionsOf(b);
}

export function dimensionsOf(type: Type): number {
  return type.kind === "array" ? 1 + dimensionsOf(type.element) : 0;
}

export function isFixed(type: Type): boolean {
  return (type.sized?.fraction ?? 0) > 0;
}

export function isReal(type: Type): boolean {
  return type === DOUBLE || type === ENC_DOUBLE || isFixed(type);
}

/** As in C, arithmetic on a truth value counts with it, and does not wrap in one bit. */
export function promoted(type: Type): Type {
  return type === ENC_BOOL ? ENC_INT : type === BOOLEAN ? INT : type;
}

function widerOf(a: Type, b: Type, integers: Meaning): Type {
  if (a === ENC_BOOL || b === ENC_BOOL) return a === ENC_BOOL ? b : a;
  if (!a.sized || !b.sized) {
    const sized = a.sized ? a : b;
    return isFixed(sized) || (sized.sized?.width ?? 0) > (integers.kind === "word" ? integers.bits : 64)
      ? sized
      : ENC_INT;
  }
  const fraction = Math.max(a.sized.fraction, b.sized.fraction);
  if (fraction === 0)
    return a.sized.width > b.sized.width || (a.sized.width === b.sized.width && !a.sized.signed) ? a : b;
  const whole = Math.max(...[a.sized, b.sized].map((each) => each.width - each.fraction + Number(!each.signed)));
  return sizedType(Math.min(whole + fraction, WIDEST_FIXED), true, fraction);
}

/** The type in which two scalars meet. Undefined for a double and an encrypted integer, except on reals. */
export function commonType(a: Type, b: Type, integers: Meaning): Type | undefined {
  const has = (type: Type): boolean => a === type || b === type;
  if (has(UNKNOWN)) return UNKNOWN;
  if (a.kind === "plain" && b.kind === "plain") return [DOUBLE, LONG].find(has) ?? INT;
  if (has(ENC_DOUBLE) || (has(DOUBLE) && integers.kind === "real")) return ENC_DOUBLE;
  if (a.kind === b.kind) return a === b ? a : widerOf(a, b, integers);
  const encrypted = a.kind === "encrypted" ? a : b;
  if (has(DOUBLE) && !isReal(encrypted)) return undefined;
  return has(BOOLEAN) ? encrypted : promoted(encrypted);
}

export function noRounding(to: Type): string {
  return `An EncDouble cannot become ${to.name}: CKKS cannot drop a fraction. Keep it as an EncDouble, or compare it, as in \`x > 0.5\`.`;
}

/** Why a value of one type cannot be stored as another, or undefined if it can. */
export function storingFault(from: Type, to: Type): string | undefined {
  if (from === UNKNOWN || to === UNKNOWN) return undefined;
  if (to.kind === "array") {
    if (from.kind === "array") return storingFault(from.element, to.element);
    return `An array of type ${to.name} cannot hold one value. Write \`{…}\` or \`new ${to.element.name}[n]\`.`;
  }
  if (to.kind === "struct" || scalarOfType(from).kind === "struct") {
    const wayOut = to.kind === "struct" ? "Give its fields as `{…}`." : "Pick a field with `.`.";
    return from === to ? undefined : `This is of type ${from.name}, and cannot be stored as ${to.name}. ${wayOut}`;
  }
  if (from.kind === "array") {
    if (to.kind === "plain") return `This is an array, and a plain ${to.name} holds one value. Pick one with \`[i]\`.`;
    if (from.element.kind === "plain") return storingFault(from.element, to);
    return `The slots of one ciphertext are filled from plain values. For several ciphertexts, use ${to.name}[].`;
  }
  if (from.kind === "encrypted" && to.kind === "plain") {
    return `An encrypted value cannot be stored in a plain ${to.name}: that would need the secret key. Declare the variable as ${from.name}.`;
  }
  if (!isReal(from) || isReal(to)) return undefined;
  if (from === ENC_DOUBLE) return noRounding(to);
  const reals = to.kind === "plain" ? "double" : "EncDouble or EncFixed<I, F>";
  return `Storing this ${from.name} as ${to.name} would lose its fraction. Use ${reals} for real numbers, or cast it with \`(${to.name})\`.`;
}
