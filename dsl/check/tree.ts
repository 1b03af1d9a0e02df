/** The checked program: names are resolved, and every expression has a type and every conversion a node. */

import type { Meaning } from "../meaning.ts";
import type { Span } from "../problem.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import type { Type } from "./types.ts";

export interface TypedLink {
  operator: BinaryOperator;
  /** What the value so far is converted to, before the operator applies. */
  operandType: Type;
  right: Typed;
  resultType: Type;
  /** From the start of the chain to the end of `right`. */
  span: Span;
}

export type Typed = { type: Type; span: Span } & (
  | { kind: "constant"; value: number | bigint }
  | { kind: "variable"; slot: number; name: string }
  | { kind: "element"; array: Typed; index: Typed }
  | { kind: "size"; array: Typed }
  | { kind: "unary"; operator: "-" | "~" | "!"; operand: Typed }
  | { kind: "chain"; first: Typed; links: TypedLink[] }
  | { kind: "conditional"; test: Typed; yes: Typed; no: Typed }
  | { kind: "list"; items: Typed[] }
  | { kind: "new"; size: Typed }
  /** A plain value that is stored as encrypted becomes an input. As an operand it stays a public constant. */
  | { kind: "convert"; operand: Typed; stored: boolean }
  /** Only as the new value of a rotated variable. */
  | { kind: "rotate"; operand: Typed; steps: Typed; direction: 1 | -1 }
);

export type TypedOf<Kind> = Extract<Typed, { kind: Kind }>;
export type Place = TypedOf<"variable" | "element">;

export type Action = { span: Span } & (
  | { kind: "assign"; target: Place; value: Typed }
  | { kind: "print"; value: Typed; count?: Typed }
  | { kind: "timer"; starts: boolean }
  | { kind: "sequence"; body: Action[] }
  | { kind: "if"; branches: { test: Typed; body: Action }[]; otherwise?: Action }
  | { kind: "loop"; test?: Typed; step?: Action; body: Action }
  | { kind: "jump"; to: "break" | "continue" | "return" }
);

export type ActionOf<Kind> = Extract<Action, { kind: Kind }>;

export interface CheckedProgram {
  meaning: Meaning;
  /** The first mention of an encrypted type, if there is one. */
  encryptedAt: Span | undefined;
  variableCount: number;
  body: Action;
}
