/** What the ways of finding a run's winner have in common. */

import { type Circuit, Op } from "../../circuit/circuit.ts";
import { intervalsOf, widestFormatOf } from "../../clear/node-intervals.ts";
import { dropDeadCode } from "./drop-dead-code.ts";
import { type Rewriter, rewriteCircuit } from "./rewrite.ts";
import type { Entrant, Run } from "./running-extremes.ts";

export abstract class Contest {
  constructor(
    protected readonly out: Rewriter,
    protected readonly run: Run,
  ) {}

  /** Gives something of the winner's, from what `part` reads of each entrant. */
  abstract ofWinner(part: (entrant: Entrant) => number | bigint): number;

  /** Gives what the run's second ends as. */
  abstract second(): number;

  protected nodeOf(part: number | bigint): number {
    return typeof part === "bigint" ? this.out.constant(part) : this.out.renamed[part];
  }

  protected beats(a: number, b: number, isStrict = true): number {
    const [op, { out, run }] = [isStrict ? Op.less : Op.lessOrEqual, this];
    return out.like(run.condition, () => (run.isMax ? out.emit(op, b, a) : out.emit(op, a, b)));
  }

  /** Gives the old node that the second starts from, unless the ranges say that it is behind every entrant. */
  protected secondStart(): number | undefined {
    const [{ source }, { second, isMax, entrants }] = [this.out, this.run];
    if (second?.before === undefined) return undefined;
    const intervals = intervalsOf(source, widestFormatOf(source));
    const [least, most] = intervals[second.before];
    const isBehind = ({ value }: Entrant): boolean =>
      isMax ? most <= intervals[value][0] : least >= intervals[value][1];
    return entrants.every(isBehind) ? undefined : second.before;
  }
}

/** Replaces the results of each run by those of a contest. */
export function withContests(circuit: Circuit, runs: Run[], hold: (out: Rewriter, run: Run) => Contest): Circuit {
  if (runs.length === 0) return circuit;
  const results = new Map<number, [Run, (contest: Contest) => number]>();
  for (const run of runs) {
    results.set(run.best, [run, (contest) => contest.ofWinner(({ value }) => value)]);
    if (run.second) results.set(run.second.node, [run, (contest) => contest.second()]);
    for (const [which, node] of run.carried.entries())
      results.set(node, [run, (contest) => contest.ofWinner(({ carried }) => carried[which])]);
  }
  const contests = new Map<Run, Contest>();
  return dropDeadCode(
    rewriteCircuit(circuit, (out, node) => {
      const [run, read] = results.get(node) ?? [];
      if (!run || !read) return out.copy();
      contests.set(run, contests.get(run) ?? hold(out, run));
      return read(contests.get(run) as Contest);
    }),
  );
}
