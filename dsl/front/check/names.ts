/** What the checker learns of a program's names, for an editor. */

import type { Span } from "../../common/problem.ts";
import { dimensionsOf, scalarOfType, type Type } from "./types.ts";

export interface Declared {
  name: string;
  kind: "variable" | "constant" | "function" | "type" | "field";
  /** Such as `EncInt[] hours`, or a function's whole signature. */
  declaration: string;
  /** It is, holds or returns ciphertexts. */
  isSecret: boolean;
  /** A variable, a field or a function's result can be an array, and it or its elements can have fields. */
  parts?: { dimensions: number; fields: Declared[] } | undefined;
  span: Span;
  /** Where it can be used. */
  scope: Span;
}

export interface Mention extends Span {
  /** An index into `declared`. */
  of: number;
}

export interface Names {
  declared: Declared[];
  /** These are in the source's order, with the declarations among them. */
  mentions: Mention[];
}

export const EVERYWHERE: Span = { start: 0, end: Number.MAX_SAFE_INTEGER };

/** A field has no scope of its own. */
export const NOWHERE: Span = { start: -1, end: -1 };

export class NameRecorder {
  private readonly fields = new Map<Type, Declared[]>();
  private readonly declared: Declared[] = [];
  private readonly indices = new Map<object, number>();
  /** By start: `x += 1` is checked as `x = x + 1`, and mentions one x twice. */
  private readonly mentions = new Map<number, Mention>();

  /** `identity` is the checker's own object for it. */
  declare(identity: object, declared: Declared): void {
    this.indices.set(identity, this.declared.push(declared) - 1);
    this.mention(identity, declared.span);
  }

  mention(identity: object, { start, end }: Span): void {
    const of = this.indices.get(identity);
    if (of !== undefined) this.mentions.set(start, { start, end, of });
  }

  partsOf(type: Type): Declared["parts"] {
    const scalar = scalarOfType(type);
    if (scalar.kind === "struct" && !this.fields.has(scalar))
      this.fields.set(
        scalar,
        scalar.fields.map((field) => this.declared[this.indices.get(field) as number]),
      );
    return { dimensions: dimensionsOf(type), fields: this.fields.get(scalar) ?? [] };
  }

  finish(): Names {
    return { declared: this.declared, mentions: [...this.mentions.values()].sort((a, b) => a.start - b.start) };
  }
}
