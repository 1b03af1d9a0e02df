import { type Circuit, Op, ZERO_NODE } from "../../circuit/circuit.ts";
import { intervalsOf, widestFormatOf } from "../../clear/node-intervals.ts";
import { balanced } from "../../common/balanced.ts";
import { hullOf, type Interval } from "../../common/meaning.ts";
import { bitLength } from "../../common/modular.ts";
import { Contest, withContests } from "./contest.ts";
import type { Rewriter } from "./rewrite.ts";
import { type Entrant, runningExtremes } from "./running-extremes.ts";

/** The pairs of this many entrants fill four of the longest rows. */
export const MOST_RANKED = 256;
/** A sum of up to this many bits is better compared by a polynomial than taken apart. */
const NARROW_BITS = 12;

function total(out: Rewriter, terms: number[]): number {
  return balanced(terms, (a, b) => out.emit(Op.add, a, b));
}

function intervalAt({ source }: Rewriter, part: number | bigint): Interval<bigint> {
  return typeof part === "bigint" ? [part, part] : intervalsOf(source, widestFormatOf(source))[part];
}

/**
 * Gives the part whose count is `wanted`, of which there is at most one. A part is an old node or a constant. Every
 * term has bounds, which keeps it a selection of one shape, whatever its part is.
 */
export function picked(out: Rewriter, counts: number[], wanted: bigint, parts: (number | bigint)[]): number {
  const terms = parts.map((part, i) => {
    const isWanted = out.emit(Op.equal, counts[i], out.constant(wanted));
    const value = typeof part === "bigint" ? out.constant(part) : out.renamed[part];
    const term = out.emit(Op.select, isWanted, value, ZERO_NODE);
    out.builder.bounds.set(term, hullOf([0n, ...intervalAt(out, part)]));
    return term;
  });
  const sum = total(out, terms);
  out.builder.bounds.set(sum, hullOf([0n, ...parts.flatMap((part) => intervalAt(out, part))]));
  return sum;
}

class Ranking extends Contest {
  /** By entrant: how many others beat it. If the second's starting value can matter, it has a count after theirs. */
  private readonly ranks = this.out.like(this.run.condition, () => this.counted());

  private isSum(old: number): boolean {
    return [Op.add, Op.subtract].includes(this.out.source.ops[old]);
  }

  /** A narrow sum meets only the low bits of a wide input, such as the large number that a minimum starts from. */
  private inTwoParts(a: number, b: number): number | undefined {
    const { out, run } = this;
    const [wide, narrow] = this.isSum(a) ? [b, a] : [a, b];
    const [[least, most], [low, high]] = [intervalAt(out, narrow), intervalAt(out, wide)];
    const isUneven = this.isSum(narrow) && out.source.ops[wide] === Op.input && bitLength(high - low) > NARROW_BITS;
    if (!isUneven || least < 0n || bitLength(most) > NARROW_BITS) return undefined;
    const top = out.emit(Op.shiftRight, out.renamed[wide], bitLength(most));
    const rest = out.emit(Op.and, out.renamed[wide], out.constant((1n << BigInt(bitLength(most))) - 1n));
    const byRest = wide === a ? this.beats(rest, out.renamed[b]) : this.beats(out.renamed[a], rest);
    const byTop = (wide === a) === run.isMax ? out.emit(Op.less, ZERO_NODE, top) : out.emit(Op.less, top, ZERO_NODE);
    return out.emit(Op.select, out.emit(Op.equal, top, ZERO_NODE), byRest, byTop);
  }

  /**
   * Gives whether one old node's value is better than another's. Every comparison is `<`, so that all can share a
   * vector, and a tie is won by a head start of 1. Doubling makes room for that in a word, so that it needs no adder.
   */
  private isBetter(a: number, b: number, winsTies = false): number {
    const { out, run } = this;
    const { ops } = out.source;
    const [areSums, one] = [this.isSum(a) && this.isSum(b), out.constant(1n)];
    if (!areSums && (ops[a] !== ops[b] || ops[a] === Op.constant)) {
      if (winsTies) return out.emit(Op.subtract, one, this.isBetter(b, a));
      return this.inTwoParts(a, b) ?? this.beats(out.renamed[a], out.renamed[b]);
    }
    const keys = [a, b].map((old) =>
      areSums ? out.renamed[old] : out.emit(Op.multiply, out.renamed[old], out.constant(2n)),
    );
    const larger = Number(!run.isMax);
    if (winsTies) keys[larger] = out.emit(Op.add, keys[larger], one);
    return this.beats(keys[0], keys[1]);
  }

  private outranks(j: number, i: number): number {
    const { entrants, isStrict } = this.run;
    return this.isBetter(entrants[j].value, entrants[i].value, j < i === isStrict);
  }

  private counted(): number[] {
    const { out, run } = this;
    const places = [...run.entrants.keys()];
    const beating = places.map((i) => places.filter((j) => j !== i).map((j) => this.outranks(j, i)));
    const start = this.secondStart();
    if (start !== undefined) {
      // Where the old best displaces it, it stays only if the first entrant wins and no later one is better than it.
      const rivals = run.entrants.slice(Number(run.second?.isDisplaced));
      beating.push([
        ...rivals.map(({ value }) => this.isBetter(value, start)),
        ...(run.second?.isDisplaced ? beating[0] : []),
      ]);
    }
    return beating.map((flags) => total(out, flags));
  }

  private atRank(rank: bigint, part: (entrant: Entrant) => number | bigint, ofSecond = 0n): number {
    const parts = [...this.run.entrants.map(part), ofSecond];
    return picked(this.out, this.ranks, rank, parts.slice(0, this.ranks.length));
  }

  ofWinner(part: (entrant: Entrant) => number | bigint): number {
    return this.atRank(0n, part);
  }

  second(): number {
    const [{ out, run }, start] = [this, this.secondStart()];
    const runnerUp = this.atRank(1n, ({ value }) => value);
    if (start === undefined) return runnerUp;
    const stays = (run.second?.isDisplaced ? [0n] : [0n, 1n]).map((rank) => this.atRank(rank, () => 0n, 1n));
    const flag = total(out, stays);
    out.builder.bounds.set(flag, [0n, 1n]);
    return out.emit(Op.select, flag, out.renamed[start], runnerUp);
  }
}

/**
 * Compares all pairs of a running extreme's exact integers at once, and takes the one that nothing beats:
 * max(a, b, …) becomes (rank(a) == 0)·a + (rank(b) == 0)·b + …. In slots, that is one comparison and not one a round.
 */
export function rankExtremes(circuit: Circuit): Circuit {
  const runs = runningExtremes(circuit);
  if (runs.reduce((pairs, { entrants }) => pairs + entrants.length ** 2, 0) > MOST_RANKED ** 2) return circuit;
  return withContests(circuit, runs, (out, run) => new Ranking(out, run));
}
