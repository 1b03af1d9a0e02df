/** What the checker learns of a program's names, for an editor. */

import type { Span } from "../../common/problem.ts";

export interface Declared {
  name: string;
  kind: "variable" | "constant" | "function";
  /** Such as `EncInt[] hours`, or a function's whole signature. */
  declaration: string;
  /** It is, holds or returns ciphertexts. */
  isSecret: boolean;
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

export class NameRecorder {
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

  finish(): Names {
    return { declared: this.declared, mentions: [...this.mentions.values()].sort((a, b) => a.start - b.start) };
  }
}
