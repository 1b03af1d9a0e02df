import type { BitScheme, LevelledScheme } from "../backends/backends.ts";
import type { Scalar, Sized } from "../common/meaning.ts";

export const PLAN_FORMAT = 1;

/** Engines know these by number, so a new one goes at the end. docs/engines.md says what each does. */
export enum Opcode {
  add,
  subtract,
  negate,
  multiply,
  relinearize,
  /** Arguments: the words of the integer, from the highest. */
  addInteger,
  multiplyInteger,
  /** Argument: the real. */
  addReal,
  /** Arguments: the real, and the level. */
  multiplyReal,
  /** Arguments: the level, and a factor for each slot. */
  multiplySlots,
  /** Argument: the level reached. */
  rescale,
  dropPrimes,
  /** Argument: the slot that moves to slot 0. */
  rotate,
  bootstrap,
  not,
  and,
  or,
  xor,
  mux,
  /** Arguments: a constant, and a coefficient for each operand. */
  combine,
  /**
   * Arguments: as for `combine`, then the number of tables, then their entries. One result for each table.
   * With one table the index can be negative, and then reads it from its end, negated.
   */
  lookup,
  /** Arguments: an addend for each slot. */
  addSlots,
  /**
   * Arguments: the first slot kept, and the slot after the last. The others become zero. For CKKS, the level too. An
   * engine gets it as `multiplySlots`.
   */
  multiplyMask,
  /**
   * Done by the client. Arguments: the circuit's input, a slot or WHOLE, and a bit or WHOLE. A real can
   * have a fourth, e, and is then encrypted as its value over 2^e. A digit has a fourth and a fifth, s and w: it is
   * the w bits from that bit up, times 2^s.
   */
  input,
}

export const WHOLE = -1;

/** A wire is a value's index, or one of these public bits. */
export const FALSE = -1;
export const TRUE = -2;
/** In a print, this bit is a higher one of the ciphertext before it, which holds a digit of several bits. */
export const WITHIN_DIGIT = -3;
/** In a print, this bit is the same as the one below it. */
export const SIGN_COPY = -4;
/** Listings and exports write those four like this. */
export const WIRE_SIGNS: Record<number, string> = { [FALSE]: "0", [TRUE]: "1", [WITHIN_DIGIT]: "^", [SIGN_COPY]: "=" };

/** Flat arrays. Operation i has the operands from operandStarts[i] up to operandStarts[i + 1], and so on. */
export interface Operations {
  opcodes: Uint8Array;
  /** The circuit node that each serves. They are in the order of their timed regions. */
  nodes: Int32Array;
  operandStarts: Int32Array;
  operands: Int32Array;
  argumentStarts: Int32Array;
  arguments: Float64Array;
  /** Values are numbered in the order they are made. In a levelled or gate plan, operation i makes value i. */
  resultStarts: Int32Array;
}

/** How a client reads a real. */
export interface RealReading {
  /** The printed number is the decrypted one times 2^exponent. */
  exponent?: number;
  /** That number is off by at most `error`, or by `relativeError` times the largest in its print if that is more. */
  error?: number;
  relativeError?: number;
  /** It is an integer, so it is rounded to one. */
  isInteger?: true | undefined;
}

/**
 * One print. A word is the wires of one number, lowest bit first, or the one wire of a residue or a real. There is a
 * word for each printed slot, or one word whose ciphertexts hold all the slots. With `slot`, only that one is read.
 */
export type PlanOutput =
  | ({ count: number; words: number[][]; type?: Sized | undefined; slot?: number | undefined } & RealReading)
  | { count: number; known: Scalar };

/** What the passes rewrite. */
export interface Body {
  operations: Operations;
  outputs: PlanOutput[];
  /** When it is inspected: the body after each pass that led to this one. */
  history?: { pass: string; body: Body }[];
}

/** How a number of the program becomes plaintexts. Signed ones come back centred, or in two's complement. */
export type Encoding =
  | { kind: "residue"; signed: boolean }
  | { kind: "bits"; signed: boolean; width: number }
  | { kind: "real"; precisionBits: number };

export interface Level {
  /** How many primes, from the first, a ciphertext at this level has. */
  primes: number;
  /** A CKKS value at this level has this scale. */
  scale: number;
  /** A product has this scale until it is rescaled. It is the square, but for the step before a bootstrap. */
  productScale: number;
}

export interface Ring {
  ringDegree: number;
  /** It is zero for CKKS. */
  plainModulus: bigint;
  primes: bigint[];
  /** These serve key switching. A plan that switches no keys may have none. */
  specialPrimes: bigint[];
  /** How many of `primes` make one digit in key switching, where that is more than one. */
  digitPrimes?: number | undefined;
  /** Inputs are at level 0. */
  levels: Level[];
}

interface CommonHeader {
  format: typeof PLAN_FORMAT;
  backend: string;
  encoding: Encoding;
  /** One plaintext has this many slots. They repeat to fill the ring's row. */
  slots: number;
  /** So many records share each ciphertext, where that is more than one. batches.ts says how. */
  batchSize?: number | undefined;
  keys: { relinearization: boolean; rotations: number[]; bootstrapping: boolean };
}

export interface LevelledHeader extends CommonHeader {
  scheme: LevelledScheme;
  ring: Ring;
  /** A plan with several plaintext moduli has a ring for each of the others. moduli.ts says how they work together. */
  otherRings?: Ring[] | undefined;
}

/** It names no ring, since the library has fixed parameter sets. */
export interface BitHeader extends CommonHeader {
  scheme: BitScheme;
  /** Left out, it is the backend's own. */
  parameterSet?: string | undefined;
}

export type PlanHeader = LevelledHeader | BitHeader;

/** A plan holds no input's value, so it can be shown to the evaluator. */
export interface Plan<Header extends PlanHeader = PlanHeader> extends Body {
  header: Header;
}

export function isLevelled(header: PlanHeader): header is LevelledHeader {
  return "ring" in header;
}

/** This is for code that only a levelled plan can reach, such as the encoding of a residue. */
export function ringOf(header: PlanHeader): Ring {
  if (isLevelled(header)) return header.ring;
  throw new Error(`a plan for ${header.backend} has no ring`);
}

/** Copying a few numbers is quicker than making a view of them. */
function copied(column: ArrayLike<number>, start: number, end: number): number[] {
  const values = new Array<number>(end - start);
  for (let at = start; at < end; at++) values[at - start] = column[at];
  return values;
}

/** A fresh ciphertext in an engine is two polynomials, with eight bytes for each prime of each coefficient. */
export function ciphertextBytesOf({ ringDegree, primes }: Ring): number {
  return 16 * ringDegree * primes.length;
}

export function operandsAt({ operandStarts, operands }: Operations, index: number): number[] {
  return copied(operands, operandStarts[index], operandStarts[index + 1]);
}

export function operandAt({ operandStarts, operands }: Operations, index: number, position = 0): number {
  return operands[operandStarts[index] + position];
}

export function argumentsAt(operations: Operations, index: number): number[] {
  return copied(operations.arguments, operations.argumentStarts[index], operations.argumentStarts[index + 1]);
}

export function argumentAt(operations: Operations, index: number, position = 0): number {
  return operations.arguments[operations.argumentStarts[index] + position];
}

/** Whether two operations rotate one value, so that the library can share work between them. */
export function areSiblings(operations: Operations, a: number, b: number): boolean {
  const rotate = (index: number): boolean => operations.opcodes[index] === Opcode.rotate;
  return rotate(a) && rotate(b) && operandAt(operations, a) === operandAt(operations, b);
}

export function valueCount({ opcodes, resultStarts }: Operations): number {
  return resultStarts[opcodes.length];
}

/** Gives an integer as words of 32 bits, of which the first has the sign. One of up to 64 bits takes two. */
export function splitInteger(value: bigint): number[] {
  const high = value >> 32n;
  return [
    ...(high === BigInt.asIntN(32, high) ? [Number(high)] : splitInteger(high)),
    Number(BigInt.asUintN(32, value)),
  ];
}

export function integerAt(operations: Operations, index: number): bigint {
  return argumentsAt(operations, index).reduce((high, word) => (high << 32n) + BigInt(word), 0n);
}

/** The values that a print decrypts, each once. */
export function wiresOf(output: PlanOutput): number[] {
  return "words" in output ? [...new Set([...new Set(output.words)].flat())].filter((wire) => wire >= 0) : [];
}

/** Gives the values that some print decrypts, which are the ciphertexts of the reply, in its order. */
export function outputWires({ outputs }: Pick<Body, "outputs">): Set<number> {
  return new Set(outputs.flatMap(wiresOf));
}
