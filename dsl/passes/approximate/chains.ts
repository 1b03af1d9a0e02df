/**
 * A loop of `found = found || c` or of `if (c) last = x` is a chain, with a level for each turn, and its conditions
 * cannot share a ciphertext. Counting the conditions is a sum, which is flat and packs, so chains become counts.
 */

import { type Circuit, constantAt, countUses, Op, operandsOf, sectionsOf, spanOf } from "../../circuit/circuit.ts";
import { dropDeadCode } from "../optimise/drop-dead-code.ts";
import { type Rewriter, rewriteCircuit } from "../optimise/rewrite.ts";

/** Comparing a count takes about as many levels as a chain of this length. */
const SHORTEST = 6;
/** Each choice counts all that come before it, so the work grows with the square. A longer chain is taken in parts. */
const MOST_CHOICES = 512;

/** This is a condition, or with `holds` false its opposite. */
interface Literal {
  node: number;
  holds: boolean;
}

class Chains {
  private readonly uses: Int32Array;
  private readonly sections: Int32Array;
  /** These nodes are inside a chain that a later node ends. */
  readonly links = new Set<number>();

  constructor(
    private readonly circuit: Circuit,
    private readonly flags: Uint8Array,
  ) {
    [this.uses, this.sections] = [countUses(circuit), sectionsOf(circuit)];
  }

  private isLink(node: number, end: number): boolean {
    return node === end || (this.uses[node] === 1 && this.sections[node] === this.sections[end]);
  }

  /** Gives the conditions of which a literal says that one holds, if it is such a thing. */
  private alternatives({ node, holds }: Literal): Literal[] | undefined {
    const { circuit, flags } = this;
    const [op, operands] = [circuit.ops[node], operandsOf(circuit, node)];
    if (operands.length === 0 || !operands.every((operand) => flags[operand])) return undefined;
    if (holds ? op === Op.or : op === Op.and || op === Op.multiply)
      return operands.map((each) => ({ node: each, holds }));
    if (op !== Op.select) return undefined;
    const [condition, ...arms] = operands;
    const settled = arms.findIndex((arm) => constantAt(circuit, arm) === Number(holds));
    return settled < 0
      ? undefined
      : [
          { node: condition, holds: settled === 0 },
          { node: arms[1 - settled], holds },
        ];
  }

  /** Gives all the conditions of a long `||`, or with `holds` false the opposites of those of a long `&&`. */
  anyOf(end: number, holds: boolean): Literal[] | undefined {
    const [pending, found, passed] = [[{ node: end, holds }], [] as Literal[], [] as number[]];
    for (let literal = pending.pop(); literal; literal = pending.pop()) {
      const parts = this.isLink(literal.node, end) ? this.alternatives(literal) : undefined;
      if (parts) passed.push(literal.node);
      if (parts) pending.push(...parts);
      else if (constantAt(this.circuit, literal.node) !== Number(!literal.holds)) found.push(literal);
    }
    if (found.length < SHORTEST) return undefined;
    for (const node of passed) this.links.add(node);
    return found;
  }

  /** Gives the selections of a long chain in which each falls back on the next. */
  choices(end: number): number[] | undefined {
    const { circuit, flags } = this;
    const found: number[] = [];
    for (let node = end; found.length < MOST_CHOICES; node = operandsOf(circuit, node)[2]) {
      const [condition] = operandsOf(circuit, node);
      // A condition that has a site already belongs to a contest, which is flat.
      if (circuit.ops[node] !== Op.select || !flags[condition] || circuit.ops[condition] === Op.approximate) break;
      if (!this.isLink(node, end)) break;
      found.push(node);
    }
    if (found.length < SHORTEST) return undefined;
    for (const node of found) this.links.add(node);
    return found;
  }
}

function anyHolds(out: Rewriter, literals: Literal[], holds: boolean): number {
  const count = literals.reduce(
    (sum, each) => out.emit(each.holds ? Op.add : Op.subtract, sum, out.renamed[each.node]),
    out.constant(literals.filter((each) => !each.holds).length),
  );
  return holds ? out.emit(Op.less, out.constant(0), count) : out.emit(Op.less, count, out.constant(1));
}

/** A choice is taken if its condition exceeds the count of those that come before it. */
function firstChoice(out: Rewriter, sites: Circuit["sites"], selections: number[]): number {
  const site = sites.push({ name: "wins", span: spanOf(out.source, out.node) }) - 1;
  const rows = selections.map((node) => operandsOf(out.source, node).map((operand) => out.renamed[operand]));
  let [before, chosen] = [out.constant(0), rows[rows.length - 1][2]];
  for (const [condition, value] of rows) {
    chosen = out.emit(
      Op.select,
      out.emit(Op.approximate, out.emit(Op.subtract, condition, before), site),
      value,
      chosen,
    );
    before = out.emit(Op.add, before, condition);
  }
  return chosen;
}

/** `flags` says by node whether it is 0 or 1. */
export function countChains(circuit: Circuit, flags: Uint8Array): Circuit {
  const [chains, sites] = [new Chains(circuit, flags), [...circuit.sites]];
  const rewrites = new Map<number, (out: Rewriter) => number>();
  for (let node = circuit.ops.length - 1; node >= 0; node--) {
    for (const holds of flags[node] ? [true, false] : []) {
      const literals = chains.links.has(node) ? undefined : chains.anyOf(node, holds);
      if (literals) rewrites.set(node, (out) => anyHolds(out, literals, holds));
    }
    const selections = circuit.ops[node] !== Op.select || chains.links.has(node) ? undefined : chains.choices(node);
    if (selections) rewrites.set(node, (out) => firstChoice(out, sites, selections));
  }
  if (rewrites.size === 0) return circuit;
  return dropDeadCode({ ...rewriteCircuit(circuit, (out, node) => rewrites.get(node)?.(out) ?? out.copy()), sites });
}
