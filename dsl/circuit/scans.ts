/** A read at an encrypted index is a scan: Σ (i == k ? a[k] : 0), of which at most one term is not zero. */

import { modulusOf } from "../common/meaning.ts";
import { type Circuit, constantAt, Op, operandOf, operandsOf, typeOf } from "./circuit.ts";

/** A node that equals a constant. */
export interface Position {
  index: number;
  at: number;
}

/** Gives what a node tests, if it compares another with a constant that could be a position in an array. */
export function positionTested(circuit: Circuit, node: number): Position | undefined {
  if (circuit.ops[node] !== Op.equal) return undefined;
  const [a, b] = operandsOf(circuit, node);
  const [index, at] = circuit.ops[a] === Op.constant ? [b, constantAt(circuit, a)] : [a, constantAt(circuit, b)];
  // Past the modulus, two constants can be one position.
  const end = (!typeOf(circuit, index) && modulusOf(circuit.meaning)) || 2n ** 31n;
  return typeof at === "bigint" && at >= 0n && at < end && at < 2 ** 31 ? { index, at: Number(at) } : undefined;
}

export class Scans {
  /** By node: it is zero unless this index lies from `firsts` to `lasts`. Any other node has 0 here. */
  readonly indices: Int32Array;
  private readonly firsts: Int32Array;
  private readonly lasts: Int32Array;

  constructor(private readonly circuit: Circuit) {
    const { ops } = circuit;
    const length = ops.includes(Op.equal) ? ops.length : 0;
    const [indices, firsts, lasts] = [0, 1, 2].map(() => new Int32Array(length));
    [this.indices, this.firsts, this.lasts] = [indices, firsts, lasts];
    for (let node = 0; node < length; node++) {
      const [a, b] = [operandOf(circuit, node, 0), operandOf(circuit, node, 1)];
      if (ops[node] === Op.select && constantAt(circuit, operandOf(circuit, node, 2)) === 0n) {
        const tested = positionTested(circuit, a);
        if (tested) [indices[node], firsts[node], lasts[node]] = [tested.index, tested.at, tested.at];
      } else if ((ops[node] === Op.add || ops[node] === Op.or) && indices[a] > 0 && indices[a] === indices[b]) {
        if (lasts[a] >= firsts[b] && lasts[b] >= firsts[a]) continue;
        indices[node] = indices[a];
        [firsts[node], lasts[node]] = [Math.min(firsts[a], firsts[b]), Math.max(lasts[a], lasts[b])];
      }
    }
  }

  /** Tells whether a node is a sum of two parts of a scan, and so equals one of them. */
  isJoin(node: number): boolean {
    return this.indices[node] > 0 && this.circuit.ops[node] !== Op.select;
  }

  /** Gives the element that a scan reads when its index is `at`, or undefined if it then reads zero. */
  elementAt(scan: number, at: number): number | undefined {
    const { circuit, firsts, lasts } = this;
    let node = scan;
    while (this.isJoin(node)) {
      const first = operandOf(circuit, node, 0);
      node = at >= firsts[first] && at <= lasts[first] ? first : operandOf(circuit, node, 1);
    }
    return firsts[node] === at ? operandOf(circuit, node, 1) : undefined;
  }
}
