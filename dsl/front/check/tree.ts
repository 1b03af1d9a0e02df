/** The checked program: names are resolved, and every expression has a type and every conversion a node. */

import type { Meaning } from "../../common/meaning.ts";
import type { Span } from "../../common/problem.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import type { Type } from "./types.ts";
import type { Widenings } from "./widening.ts";

export interface TypedLink {
  operator: BinaryOperator;
  /** What the value so far is converted to, before the operator applies. */
  operandType: Type;
  right: Typed;
  resultType: Type;
  /** From the start of the chain to the end of `right`. */
  span: Span;
}

/**
 * Why a value changes type. A plain value that is stored as encrypted becomes an input, and otherwise stays a public
 * constant. A cast may lose bits without a warning.
 */
export interface Occasion {
  stored?: boolean;
  cast?: boolean;
  /** It is the value of an `input`. In a private compilation nothing else is encrypted. */
  declared?: boolean;
}

export type Typed = { type: Type; span: Span } & (
  | { kind: "constant"; value: number | bigint }
  | { kind: "variable"; slot: number; name: string }
  /** The index is a double, or encrypted. After an encrypted one, `type` is encrypted even if the array is not. */
  | { kind: "element"; array: Typed; index: Typed }
  | { kind: "size"; array: Typed }
  | { kind: "unary"; operator: "-" | "~" | "!"; operand: Typed }
  | { kind: "chain"; first: Typed; links: TypedLink[] }
  | { kind: "conditional"; test: Typed; yes: Typed; no: Typed }
  | { kind: "list"; items: Typed[] }
  /** With no sizes, it is the zero of its type. */
  | { kind: "new"; sizes: Typed[] }
  | ({ kind: "convert"; operand: Typed } & Occasion)
  /** Only as the new value of a rotated variable. */
  | { kind: "rotate"; operand: Typed; steps: Typed; direction: 1 | -1 }
  | { kind: "call"; callee: CheckedFunction; args: Typed[] }
  | { kind: "builtin"; name: string; args: Typed[] }
  /** Its default is `data`, which is public and of any shape, or random numbers in the shape that `random` gives. */
  | { kind: "input"; name: string; range: Typed[] | undefined; data?: Typed | undefined; random?: Typed[] }
);

export type TypedOf<Kind> = Extract<Typed, { kind: Kind }>;
export type Place = TypedOf<"variable" | "element">;

export type Action = { span: Span } & (
  | { kind: "assign"; target: Place; value: Typed }
  | { kind: "evaluate"; value: Typed }
  | { kind: "print"; value: Typed; count?: Typed }
  | { kind: "timer"; starts: boolean }
  | { kind: "sequence"; body: Action[] }
  /** The variables that are declared inside it have the slots from `firstLocal` on. */
  | { kind: "if"; branches: { test: Typed; body: Action }[]; otherwise?: Action; firstLocal: number }
  | { kind: "loop"; test?: Typed; step?: Action; body: Action }
  | { kind: "jump"; to: "break" | "continue" }
  | { kind: "return"; value?: Typed | undefined; from: CheckedFunction }
);

export type ActionOf<Kind> = Extract<Action, { kind: Kind }>;

export interface CheckedFunction {
  name: string;
  span: Span;
  /** It is undefined for `void`. */
  result: Type | undefined;
  parameters: Type[];
  /** Its slots hold its result so far, whether it has returned, its parameters, and then its variables. */
  firstSlot: number;
  endSlot: number;
  body: Action;
}

export interface CheckedProgram {
  meaning: Meaning;
  /** The first mention of an encrypted type, if there is one. */
  encryptedAt: Span | undefined;
  variableCount: number;
  /** By slot: the globals come first. */
  globalTypes: Type[];
  globals: Action;
  main: CheckedFunction;
  /** The names of the `input` declarations. */
  inputs: string[];
  /** By name: the constants that were defined, and the `const int`s that are known without running anything. */
  constants: Record<string, number>;
  /** This checks the program again, with wider types for some of its operations. */
  widened(widenings: Widenings): CheckedProgram | undefined;
}
