/** Which places in the source cause a node's work, once passes and lowerings have merged several into it. */

import { type Circuit, constantAt, Op, operandsOf, sectionsOf, spanOf } from "../circuit/circuit.ts";
import type { Span } from "../common/problem.ts";
import { neededWidths } from "../families/bits/widths.ts";
import { insideSums, isLinear } from "../passes/pack/shapes.ts";
import type { Plan } from "../plan/plan.ts";

/** The parts of a list of these add up to 1, and the largest is first. */
export interface Share {
  span: Span;
  part: number;
}

export type SharesOf = (node: number) => Share[];

export function combined(weighted: [shares: Share[], weight: number][]): Share[] {
  if (weighted.length === 1) return weighted[0][0];
  const total = weighted.reduce((sum, [, weight]) => sum + weight, 0);
  const bySpan = new Map<string, Share>();
  for (const [shares, weight] of weighted) {
    for (const { span, part } of shares) {
      const key = `${span.start} ${span.end}`;
      bySpan.set(key, { span, part: (bySpan.get(key)?.part ?? 0) + (part * weight) / total });
    }
  }
  return [...bySpan.values()].sort((a, b) => b.part - a.part);
}

function scalarShares(circuit: Circuit): SharesOf {
  return (node) => {
    const spans = [spanOf(circuit, node), ...(circuit.sharedWith?.get(node) ?? [])];
    return spans.map((span) => ({ span, part: 1 / spans.length }));
  };
}

/** A vector belongs to its slots. A packed sum's products belong to its factors, and the rest to its additions. */
function packedShares(packed: Circuit, { circuit, slots }: NonNullable<Circuit["unpacked"]>): SharesOf {
  const [ofScalar, isInside] = [scalarShares(circuit), insideSums(circuit, sectionsOf(circuit))];
  const evenly = (nodes: number[]): Share[] => combined(nodes.map((node) => [ofScalar(node), 1]));
  const known = new Map<number[], { products: Share[]; others: Share[] }>();

  function sharesIn(vector: number[]): { products: Share[]; others: Share[] } {
    const parts = new Set(vector.filter((node) => circuit.ops[node] !== Op.constant));
    for (const part of parts) for (const each of operandsOf(circuit, part)) if (isInside(each, part)) parts.add(each);
    const isFactor = (node: number): boolean =>
      isLinear(circuit, node) && [Op.multiply, Op.shiftLeft].includes(circuit.ops[node]);
    const [products, others] = [[...parts].filter(isFactor), [...parts].filter((node) => !isFactor(node))];
    return {
      products: evenly(products.length > 0 ? products : others),
      others: evenly(others.length > 0 ? others : products),
    };
  }

  return (node) => {
    const vector = slots[node] ?? [];
    const shares = known.get(vector) ?? sharesIn(vector);
    known.set(vector, shares);
    const own = packed.ops[node] === Op.multiply ? shares.products : shares.others;
    return own.length > 0 ? own : [{ span: spanOf(packed, node), part: 1 }];
  };
}

export function nodeShares(circuit: Circuit): SharesOf {
  return circuit.unpacked ? packedShares(circuit, circuit.unpacked) : scalarShares(circuit);
}

/** This is about how many adders an operation on words is worth. A product has a row of gates for each bit. */
function addersIn(circuit: Circuit, node: number, widths: Int16Array): number {
  const [op, operands] = [circuit.ops[node], operandsOf(circuit, node)];
  const constant = operands.map((operand) => constantAt(circuit, operand)).find((value) => value !== undefined);
  if (op === Op.add || op === Op.subtract) return 1;
  if (op === Op.multiply && constant !== undefined) return Math.max(0, constant.toString(2).split("1").length - 2);
  if (op === Op.multiply) return Math.min(...operands.map((operand) => Math.abs(widths[operand])));
  return op > Op.multiply && constant === undefined ? 1 : 0;
}

/**
 * On bits, a tree of sums and products is one heap, and a table can take in the gates before it. So a node that has no
 * operations of its own shares those of the first node that reads it.
 */
export function withAbsorbed(circuit: Circuit, { header, operations }: Plan, own: SharesOf): SharesOf {
  if (header.encoding.kind !== "bits") return own;
  const widths = neededWidths(circuit, header.encoding);
  const isTaken = new Uint8Array(circuit.ops.length);
  for (const node of operations.nodes) isTaken[node] = 1;
  const absorbed = new Map<number, number[]>();
  for (const root of new Set(operations.nodes)) {
    const tree = [root];
    for (const node of tree) {
      for (const operand of operandsOf(circuit, node)) {
        if (!isTaken[operand]) tree.push(operand);
        isTaken[operand] = 1;
      }
    }
    const working = tree.filter((node) => addersIn(circuit, node, widths) > 0);
    if (working.some((node) => node !== root)) absorbed.set(root, working);
  }
  return (root) => {
    const tree = absorbed.get(root);
    return tree ? combined(tree.map((node) => [own(node), addersIn(circuit, node, widths)])) : own(root);
  };
}
