import type { Span } from "../problem.ts";

/** From the loosest binding to the tightest, as in C. */
export const PRECEDENCE = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["<<", ">>", ">>>"],
  ["+", "-"],
  ["*", "/", "%"],
] as const;

export type BinaryOperator = (typeof PRECEDENCE)[number][number];
export type UnaryOperator = "-" | "+" | "~" | "!";

export interface Name {
  text: string;
  span: Span;
}

/** The parser does not know the types: any name can stand here. */
export interface TypeName extends Name {
  dimensions: number;
}

export interface Link {
  operator: BinaryOperator;
  right: Expression;
}

export type Expression = { span: Span } & (
  | { kind: "literal"; value: bigint | number | boolean }
  | { kind: "name"; text: string }
  | { kind: "element"; array: Expression; index: Expression }
  | { kind: "member"; object: Expression; member: Name }
  | { kind: "call"; callee: Name; args: Expression[] }
  | { kind: "unary"; operator: UnaryOperator; operand: Expression }
  /** Applied from left to right. A list and not a tree, so that a sum of 10,000 terms needs no deep recursion. */
  | { kind: "chain"; first: Expression; links: Link[] }
  | { kind: "conditional"; test: Expression; yes: Expression; no: Expression }
  | { kind: "list"; items: Expression[] }
  | { kind: "new"; element: Name; size: Expression }
  /** Reported already. */
  | { kind: "error" }
);

export type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

export interface Declarator {
  name: Name;
  value?: Expression;
}

export type Statement = { span: Span } & (
  | { kind: "declaration"; constant: boolean; type: TypeName; declarators: Declarator[] }
  /** `x += y` and `x++` arrive as `x = x + y` and `x = x + 1`. */
  | { kind: "assignment"; target: Expression; value: Expression }
  | { kind: "call"; callee: Name; args: Expression[] }
  | { kind: "block"; body: Statement[] }
  | { kind: "if"; branches: { test: Expression; body: Statement }[]; otherwise?: Statement }
  | { kind: "loop"; start?: Statement; test?: Expression; step?: Statement; body: Statement }
  | { kind: "break" }
  | { kind: "continue" }
  | { kind: "return"; value?: Expression }
);

export type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

export interface FunctionDefinition {
  result: TypeName;
  name: Name;
  parameters: { type: TypeName; name: Name }[];
  body: Statement;
}

export interface Pragma {
  name: Name;
  value: Expression;
}

export interface Program {
  pragmas: Pragma[];
  globals: Statement[];
  functions: FunctionDefinition[];
}
