import {
  arityOf,
  type Circuit,
  constantAt,
  extremeOf,
  Op,
  operandOf,
  operandsOf,
  sectionsOf,
} from "../../circuit/circuit.ts";
import { type Position, positionTested, Scans } from "../../circuit/scans.ts";
import { dropDeadCode } from "./drop-dead-code.ts";
import { type Rewriter, rewriteCircuit } from "./rewrite.ts";

/** No search goes through more nodes than this for one selection. */
const MOST_VISITS = 256;
/** A total is a constant only in a loop's first turn, when little has been added to it. */
const VISITS_TO_A_CONSTANT = 6;

/** An arm of a selection is `node` plus the addends on the way up to it, which are nodes of the new circuit. */
interface Part {
  node: number;
  addend?: number;
  isSubtracted?: boolean;
  above?: Part;
}

function addendsAbove(base: Part): Part[] {
  const parts: Part[] = [];
  for (let part: Part | undefined = base; part; part = part.above) if (part.addend !== undefined) parts.push(part);
  return parts;
}

class Hoister {
  /** By selection that has been rewritten: the old node that it adds to, and the new one that it adds. */
  readonly hoisted = new Map<number, Part>();
  private readonly scans: Scans;
  private readonly sections: Int32Array;
  /** By node: its readers, apart from the selections that it is an arm of. */
  private readonly readers: Int32Array;

  constructor(private readonly circuit: Circuit) {
    const { ops } = circuit;
    [this.scans, this.sections, this.readers] = [new Scans(circuit), sectionsOf(circuit), new Int32Array(ops.length)];
    ops.forEach((op, node) => {
      for (let i = 0; i < (op === Op.select ? 1 : arityOf(op)); i++) this.readers[operandOf(circuit, node, i)]++;
    });
    for (const print of circuit.prints) if ("node" in print) this.readers[print.node]++;
  }

  /** Gives the positions that indices have wherever a condition holds. `a && b` is a ? b : 0. */
  private positionsUnder(condition: number): Position[] {
    const [{ circuit }, parts] = [this, [condition]];
    for (const part of parts) {
      const isBoth = circuit.ops[part] === Op.select && constantAt(circuit, operandOf(circuit, part, 2)) === 0n;
      if (isBoth && parts.length < 16) parts.push(operandOf(circuit, part, 0), operandOf(circuit, part, 1));
    }
    return parts.flatMap((part) => positionTested(circuit, part) ?? []);
  }

  private partsOf(out: Rewriter, above: Part, positions: Position[]): Part[] {
    const [{ circuit, scans, sections }, { node }] = [this, above];
    const position = positions.find(({ index }) => index > 0 && index === scans.indices[node]);
    const element = position && scans.elementAt(node, position.at);
    if (element !== undefined) return [{ node: element, above }];
    // A sum that is needed anyway is better selected than made again.
    const isNeeded = this.readers[node] > Number(above.above !== undefined);
    if (isNeeded || sections[node] !== sections[out.node] || circuit.bounds.has(node)) return [];
    const [op, [a, b], known] = [circuit.ops[node], operandsOf(circuit, node), this.hoisted.get(node)];
    if (known) return [{ ...known, above }];
    if ((op !== Op.add && op !== Op.subtract) || circuit.typeIndices[a] !== circuit.typeIndices[node]) return [];
    const first = { node: a, addend: out.renamed[b], isSubtracted: op === Op.subtract, above };
    return op === Op.add ? [first, { node: b, addend: out.renamed[a], above }] : [first];
  }

  /** Finds the latest value that both arms add to, by always taking apart the latest that has been reached. */
  private common(out: Rewriter, [condition, ...arms]: number[]): Part[] | undefined {
    const sides: Part[][] = arms.map((node) => [{ node }]);
    const positions = [this.positionsUnder(condition), []];
    const isFirstTurn = arms.some((arm) => this.circuit.ops[arm] === Op.constant);
    for (let visits = 0; visits < (isFirstTurn ? VISITS_TO_A_CONSTANT : MOST_VISITS); visits++) {
      const [yes, no] = sides.map((side) => side.at(-1));
      if (!yes || !no) return undefined;
      if (yes.node === no.node) return [yes, no];
      const side = Number(no.node > yes.node);
      const parts = this.partsOf(out, sides[side].pop() as Part, positions[side]);
      sides[side].push(...parts.filter(({ node }) => this.circuit.ops[node] !== Op.constant || arms.includes(node)));
      sides[side].sort((a, b) => a.node - b.node);
    }
    return undefined;
  }

  /** In `if (x >= m) x -= m`, the difference is made beside the comparison, and hoisting would make it wait. */
  private reads(condition: number, base: number): boolean {
    const reached = new Set([condition]);
    for (const node of reached) {
      if (node === base || reached.size > MOST_VISITS) break;
      for (const operand of operandsOf(this.circuit, node)) if (operand >= base) reached.add(operand);
    }
    return reached.has(base);
  }

  /** Gives the sum of some parts' addends, or its negation. */
  private total(out: Rewriter, parts: Part[], isNegated: boolean): number {
    let sum: number | undefined;
    for (const { addend = 0, isSubtracted = false } of parts) {
      if (sum === undefined) sum = isSubtracted === isNegated ? addend : out.emit(Op.negate, addend);
      else sum = out.emit(isSubtracted === isNegated ? Op.add : Op.subtract, sum, addend);
    }
    return sum ?? out.constant(this.circuit.constants[0]);
  }

  replace(out: Rewriter, node: number): number {
    const { circuit } = this;
    if (circuit.ops[node] !== Op.select || extremeOf(circuit, node) || circuit.bounds.has(node)) return out.copy();
    const operands = operandsOf(circuit, node);
    const parts = this.common(out, operands);
    if (!parts || (circuit.ops[parts[0].node] !== Op.constant && this.reads(operands[0], parts[0].node)))
      return out.copy();
    const paths = parts.map(addendsAbove);
    // What is only ever subtracted stays as narrow as it is.
    const isSubtracted = paths.flat().every((part) => part.isSubtracted);
    const [yes, no] = paths.map((path) => this.total(out, path, isSubtracted));
    const addend = out.emit(Op.select, out.field(0), yes, no);
    this.hoisted.set(node, { node: parts[0].node, addend, isSubtracted });
    return out.emit(isSubtracted ? Op.subtract : Op.add, out.renamed[parts[0].node], addend);
  }
}

/**
 * Adding under an encrypted condition is a chain of selections, as deep as the loop is long. This takes the total out
 * of them: c ? t + a : t − b becomes t + (c ? a : −b), and so does each element of `total[group] += a`.
 */
export function hoistAddends(circuit: Circuit): Circuit {
  if (!circuit.ops.includes(Op.select)) return circuit;
  const hoister = new Hoister(circuit);
  const rewritten = rewriteCircuit(circuit, (out, node) => hoister.replace(out, node));
  return hoister.hoisted.size > 0 ? dropDeadCode(rewritten) : circuit;
}
