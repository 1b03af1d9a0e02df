/** Computes the original model in doubles. It gives the ranges, and the scores that the program's are set beside. */

import {
  ARITHMETIC,
  type Branch,
  type Forest,
  FUNCTION_OF,
  type Layer,
  type LayerOf,
  type TreeNode,
} from "./layers.ts";
import { listOf } from "./tensors.ts";
import { cellsOf } from "./window-cells.ts";

const sumOf = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0);
const largestOf = (numbers: number[]): number => numbers.reduce((most, each) => Math.max(most, each));

function convolved({ window, kernels, bias }: LayerOf<"convolve">, x: number[]): number[] {
  const [plane, depth] = [window.height * window.width, kernels[0].length];
  const perGroup = kernels.length / (x.length / plane / depth);
  return kernels.flatMap((kernel, channel) =>
    cellsOf(window).map((cells) => {
      let sum = bias[channel];
      for (let i = 0; i < depth; i++) {
        const start = (Math.floor(channel / perGroup) * depth + i) * plane;
        for (const { row, column, at } of cells) if (at >= 0) sum += kernel[i][row][column] * x[start + at];
      }
      return sum;
    }),
  );
}

function pooled({ window, takes }: LayerOf<"pool">, x: number[]): number[] {
  const plane = window.height * window.width;
  return listOf(x.length / plane, (channel) =>
    cellsOf(window).map((cells) => {
      const inside = cells.flatMap(({ at }) => (at < 0 ? [] : x[channel * plane + at]));
      return takes === "max" ? largestOf(inside) : sumOf(inside) / (takes === "mean" ? inside : cells).length;
    }),
  ).flat();
}

export function passes({ isSingle }: Forest, { test, threshold }: Branch, feature: number): boolean {
  const value = isSingle ? Math.fround(feature) : feature;
  return test === "<" ? value < threshold : value <= threshold;
}

/** Gives the number of the leaf that a tree ends at. */
export function leafFrom(
  nodes: TreeNode[],
  root: number,
  goesToYes: (branch: Branch, index: number) => boolean,
): number {
  let index = root;
  for (let node = nodes[index]; "feature" in node; node = nodes[index])
    index = goesToYes(node, index) ? node.yes : node.no;
  return index;
}

function voted(forest: Forest, x: number[]): number[] {
  const { nodes, roots, base } = forest;
  const leaves = roots.map(
    (root) => nodes[leafFrom(nodes, root, (branch) => passes(forest, branch, x[branch.feature]))],
  );
  return base.map((start, k) => start + sumOf(leaves.map((leaf) => ("scores" in leaf ? leaf.scores[k] : 0))));
}

function weighed({ weights, bias, size }: LayerOf<"dense">, x: number[]): number[] {
  return listOf(size, (i) => {
    const [row, start] = [weights[i % weights.length], Math.floor(i / weights.length) * weights[0].length];
    let sum = bias[i % weights.length];
    for (let j = 0; j < row.length; j++) sum += row[j] * x[start + j];
    return sum;
  });
}

function outputOf(layer: Layer, inputs: number[][]): number[] {
  const [x, other] = inputs;
  switch (layer.kind) {
    case "record":
      throw new Error("A record is given, and not computed.");
    case "pick":
      return layer.order.map((from) => x[from] ?? 0);
    case "join":
      return inputs.flat();
    case "affine":
      return x.map((value, i) => value * layer.scale[i] + layer.shift[i]);
    case "dense":
      return weighed(layer, x);
    case "pairs":
      return x.map((value, i) => ARITHMETIC[layer.sign](value, other[i]));
    case "function":
      return x.map((value) => FUNCTION_OF[layer.name](value));
    case "power":
      return x.map((value) => value ** layer.exponent);
    case "sums":
    case "maxima": {
      const run = x.length / layer.size;
      return listOf(layer.size, (i) => (layer.kind === "sums" ? sumOf : largestOf)(x.slice(i * run, (i + 1) * run)));
    }
    case "argmax":
      return [x.indexOf(largestOf(x))];
    case "convolve":
      return convolved(layer, x);
    case "pool":
      return pooled(layer, x);
    case "forest":
      return voted(layer, x);
  }
}

/** Gives every layer's numbers, when the first of them has these. Each comes after its inputs. */
export function evaluate([first, ...others]: Layer[], given: number[]): Map<Layer, number[]> {
  const values = new Map([[first, given]]);
  for (const layer of others)
    values.set(
      layer,
      outputOf(
        layer,
        layer.inputs.map((input) => values.get(input) as number[]),
      ),
    );
  return values;
}
