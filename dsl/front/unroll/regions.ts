/**
 * A `break` or a `continue` on an encrypted condition sets an encrypted flag. What follows is run all the same, as if
 * it stood in `if (!flag) { … }`.
 */

import { ZERO_NODE } from "../../circuit/circuit.ts";
import type { Span } from "../../common/problem.ts";
import type { ActionOf, Breakable } from "../check/tree.ts";
import { ENC_INT } from "../check/types.ts";
import type { Machine } from "./machine.ts";
import { keyOf, LOST, type Location, record, type Speculation, speculate, type Test } from "./speculation.ts";

/**
 * This says how a statement ended, if not by reaching its end. After "some", it has jumped for some of the encrypted
 * values. After "all" it has for all of them, but not to one place. The flags then tell where.
 */
export type Jump = "break" | "continue" | "return" | "some" | "all" | undefined;
export type Execute = () => Jump;

/** Runs both sides of an encrypted condition, and says how they ended together. */
export function branch(machine: Machine, test: Test, sides: Execute[]): Jump {
  const [yes, no] = speculate(machine, test, sides);
  if (yes === "return" || no === "return") machine.mayHaveReturned = test.span;
  if (yes === no) return yes;
  if (yes && no) return yes === "some" || no === "some" ? "some" : "all";
  // After a `return` the function runs on, and `write` sees to it that nothing comes of that.
  return (yes ?? no) === "return" ? undefined : "some";
}

/** This is one run of a loop or a `switch`. */
export class Region {
  /** A jump is certain unless an encrypted condition has been entered since this one. */
  readonly base: Speculation | undefined;
  readonly around: Region | undefined;
  /** These say which jumps depended on an encrypted condition: any `break`, and a `continue` of this turn. */
  hasBroken = false;
  hasContinued = false;
  /** This counts the changes to public variables that followed such a jump. */
  publicChanges = 0;
  /** Those variables are right for as long as no jump is taken, and so are lost where the jump lands. */
  private lostAtEnd: Map<string, Location> | undefined;
  private lostAtTurn: Location[] | undefined;

  constructor(
    private readonly machine: Machine,
    readonly own: Breakable,
    private readonly span: Span,
  ) {
    this.base = machine.speculation;
    this.around = machine.region;
  }

  /** Its flags start at 0, and no encrypted condition around it needs to know of them. */
  run(body: () => Jump): Jump {
    const { machine, own } = this;
    machine.frame[own.skipped] = machine.frame[own.left] = ZERO_NODE;
    machine.region = this;
    const jump = body();
    machine.region = this.around;
    if (this.lostAtTurn) for (const location of this.lostAtTurn) record(machine, location, LOST);
    if (this.lostAtEnd) for (const location of this.lostAtEnd.values()) record(machine, location, LOST);
    return jump;
  }

  private setFlag(slot: number, value: number): void {
    const { machine, span } = this;
    record(machine, { depth: machine.callDepth, slot, path: [], type: ENC_INT, name: "the jump", span }, value);
  }

  /** Marks it as left, or with a `continue` its turn, for the values of the branch under way. */
  jump(to: "break" | "continue"): void {
    const { own } = this;
    const one = this.machine.circuit.constant(1n, undefined, this.span);
    this.setFlag(own.skipped, one);
    if (to === "break") this.setFlag(own.left, one);
    this[to === "break" ? "hasBroken" : "hasContinued"] = true;
  }

  endTurn(): void {
    const { machine, own } = this;
    for (const location of this.lostAtTurn ?? []) record(machine, location, LOST);
    this.lostAtTurn = undefined;
    this.hasContinued = false;
    machine.frame[own.skipped] = machine.frame[own.left];
  }

  /** Runs `body` so that it changes nothing where the rest of the turn is skipped. */
  guarded(body: Execute): Jump {
    const { machine, own, span, hasContinued } = this;
    const { circuit } = machine;
    const flag = machine.frame[own.skipped] as number;
    const keepsPublic = (location: Location): void => {
      this.publicChanges++;
      if (hasContinued) {
        this.lostAtTurn ??= [];
        this.lostAtTurn.push(location);
      } else this.lostAtEnd = (this.lostAtEnd ?? new Map()).set(keyOf(location, []), location);
    };
    const skipped = { flag, from: circuit.size, to: circuit.size };
    machine.watches.skipped.push(skipped);
    const test = { condition: flag, span, firstLocal: own.firstLocal, keepsPublic };
    const [, jump] = speculate(machine, test, [() => undefined, body]);
    skipped.to = circuit.size;
    if (skipped.to === skipped.from && machine.watches.skipped.at(-1) === skipped) machine.watches.skipped.pop();
    if (jump === "return") machine.mayHaveReturned = span;
    return jump === undefined || jump === "some" ? jump : "all";
  }

  /** Runs statements from `first` on, after a jump. Each stretch up to the next jump is guarded by itself. */
  rest(statements: Execute[], first: number): Jump {
    let next = first;
    const stretch = (): Jump => {
      let jump: Jump;
      while (!jump && next < statements.length) jump = statements[next++]();
      return jump;
    };
    while (next < statements.length) if (this.guarded(stretch) === "all") return "all";
    return "some";
  }
}

export function runSequence(machine: Machine, statements: Execute[], first = 0): Jump {
  for (let i = first; i < statements.length; i++) {
    const jump = statements[i]();
    if (jump) return jump === "some" ? (machine.region as Region).rest(statements, i + 1) : jump;
  }
  return undefined;
}

export function sequenceOf(machine: Machine, statements: Execute[]): Execute {
  return statements.length === 1 ? statements[0] : () => runSequence(machine, statements);
}

export function prepareJump(machine: Machine, { to, levels }: ActionOf<"jump">): Execute {
  return () => {
    if (!machine.speculation) return to;
    const left = [machine.region as Region];
    while (left.length < levels) left.push(left[left.length - 1].around as Region);
    if (machine.speculation !== left[levels - 1].base) for (const region of left) region.jump(to);
    return to;
  };
}
