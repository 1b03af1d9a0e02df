/** Finds where in the source a plan's work lies. */

import type { Span } from "../common/problem.ts";
import type { Compiled, Target } from "../compile/compile.ts";
import { operationCosts } from "../cost/estimate.ts";
import { familyOf } from "../families/index.ts";
import { type Counting, countOpcodes, depthsBy } from "../plan/counts.ts";
import { Opcode } from "../plan/plan.ts";
import { countFacts, type Fact } from "../results/facts.ts";
import { operationShares } from "./attribution.ts";
import type { Share } from "./node-shares.ts";

export interface Cost {
  /** An estimate of its evaluation on one thread, over every time that it is reached. */
  ms: number;
  /** This counts from the program's inputs to its deepest result. */
  depth: number;
  counts: Fact[];
}

export interface Costs {
  lines: (Cost & { line: number })[];
  /** What each operator or call does itself, without its operands. */
  expressions: (Cost & Span)[];
}

class Tally {
  ms = 0;
  depth = 0;
  readonly opcodes = new Array<number>(Opcode.input + 1).fill(0);

  add(other: Tally, part: number): void {
    this.ms += other.ms * part;
    this.depth = Math.max(this.depth, other.depth);
    for (const [opcode, count] of other.opcodes.entries()) this.opcodes[opcode] += count * part;
  }

  /** A part of an operation counts as one. */
  finish(counting: Counting): Cost {
    const whole = this.opcodes.map((count) => Math.ceil(count * (1 - 1e-9)));
    return {
      ms: this.ms,
      depth: this.depth,
      counts: countFacts({ ...countOpcodes(whole, counting), nodes: 0 }),
    };
  }
}

function tallyIn<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  const tally = tallies.get(key) ?? new Tally();
  tallies.set(key, tally);
  return tally;
}

/** Work that the compiler has merged is shared among the places that cause it. */
export function costsOf({ plan, backend, circuit, lines }: Compiled, { runtime, slowdown = 1 }: Target): Costs {
  if (!plan || backend.family === "clear") return { lines: [], expressions: [] };
  const { opcodes, resultStarts } = plan.operations;
  const family = familyOf(backend);
  const [times, depths] = [operationCosts(plan, family, runtime), depthsBy(plan.operations, family.deepens)];
  const [byLine, bySpan] = [new Map<number, Tally>(), new Map<string, Tally>()];
  const shares = operationShares(circuit, plan);
  const charge = (tally: Tally, causes: Share[]): void => {
    for (const { span, part } of causes) {
      tallyIn(byLine, lines.lineOf(span.start)).add(tally, part);
      tallyIn(bySpan, `${span.start} ${span.end}`).add(tally, part);
    }
  };
  let tally = new Tally();
  opcodes.forEach((opcode, index) => {
    tally.opcodes[opcode]++;
    tally.ms += opcode === Opcode.input ? 0 : times[index] * slowdown;
    tally.depth = Math.max(tally.depth, depths[resultStarts[index]]);
    if (shares[index + 1] === shares[index]) return;
    charge(tally, shares[index]);
    tally = new Tally();
  });
  return {
    lines: [...byLine].map(([line, tally]) => ({ line, ...tally.finish(family) })),
    expressions: [...bySpan].map(([span, tally]) => {
      const [start, end] = span.split(" ").map(Number);
      return { start, end, ...tally.finish(family) };
    }),
  };
}

export function expressionAt({ expressions }: Costs, offset: number): (Cost & Span) | undefined {
  const around = expressions.filter(({ start, end }) => start <= offset && offset < end);
  return around.sort((a, b) => a.end - a.start - (b.end - b.start))[0];
}
