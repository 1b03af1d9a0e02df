/** Trees compare exactly, which takes bits. So a model with trees runs on fixed-point numbers, and this chooses their sizes. */

import { largestMagnitude } from "../common/meaning.ts";
import { WIDEST_FIXED } from "../front/check/types.ts";
import { evaluate, leafFrom, passes } from "./evaluate.ts";
import { type Branch, type Layer, type LayerOf, layersUpTo, type TreeNode } from "./layers.ts";
import type { Range, Ranges } from "./ranges.ts";

export interface Fixed {
  /** These are the bits before the point, with the sign, and those after it. */
  whole: number;
  fraction: number;
}

export interface Quantised {
  /** The trees read each feature as this many bits of its range. */
  bits: number;
  /** Each input of the program has one. */
  features: Fixed[];
  /** This holds any feature. */
  feature: Fixed;
  /** This holds whatever is computed. */
  real: Fixed;
  /** These are the model's layers again, with trees that test by `<=` and have their numbers rounded. */
  scores: Layer;
}

/** A lookup reads four bits, so sizes between these would cost as much as the next. */
const BIT_CHOICES = [12, 16, 20, 24];
/** The fewest bits are taken with which no more than this share of the sample's walks end at another leaf. */
const MOST_STRAYS = 1 / 1000;
const TRIED_ROWS = 500;
/** The scores are right to about this many bits of their spread. */
const SCORE_BITS = 10;

/** A number in a layer that is one feature, scaled and shifted. */
interface Source {
  feature: number;
  scale: number;
  shift: number;
}

function sourceOf(layer: Layer, index: number): Source | undefined {
  if (layer.kind === "record") return { feature: index, scale: 1, shift: 0 };
  if (layer.kind === "pick") return layer.order[index] < 0 ? undefined : sourceOf(layer.inputs[0], layer.order[index]);
  let rest = index;
  for (const part of layer.kind === "join" ? layer.inputs : []) {
    if (rest < part.size) return sourceOf(part, rest);
    rest -= part.size;
  }
  if (layer.kind !== "affine" || layer.scale[index] === 0) return undefined;
  const [inner, factor] = [sourceOf(layer.inputs[0], index), layer.scale[index]];
  return inner && { ...inner, scale: inner.scale * factor, shift: inner.shift * factor + layer.shift[index] };
}

/** Gives the number with the fewest decimals in [low, high), which is the likeliest to be in a table. */
function roundest(low: number, high: number): number {
  for (let place = Math.ceil(Math.log10(high - low)) + 1; ; place--) {
    const number = Number(`${BigInt(Math.ceil(low / 10 ** place))}e${place}`);
    if (number < high || place < -300) return number;
  }
}

/** All the numbers that are rounded to the same step as the threshold go one way, which is that of the roundest. */
function onSteps(forest: LayerOf<"forest">, branch: Branch, { feature, scale, shift }: Source, step: number): Branch {
  const [edge, isReversed] = [Math.floor((branch.threshold - shift) / scale / step) * step, scale < 0];
  const isResolved = edge + step > edge;
  const isBelow = !isResolved || passes(forest, branch, roundest(edge, edge + step) * scale + shift) !== isReversed;
  const [yes, no] = isReversed ? [branch.no, branch.yes] : [branch.yes, branch.no];
  return { feature, test: "<=", threshold: isBelow ? edge : edge - step, yes, no };
}

function sourcesOf({ nodes, inputs: [input] }: LayerOf<"forest">): (Source | undefined)[] | undefined {
  const sources = nodes.map((node) => ("feature" in node ? sourceOf(input, node.feature) : undefined));
  return nodes.every((node, i) => "scores" in node || sources[i]) ? sources : undefined;
}

function wholeBitsOf(magnitude: number): number {
  return Math.min(Math.max(1, Math.floor(Math.log2(magnitude)) + 2), WIDEST_FIXED - 1);
}

function featureTypes(ranges: Range[], bits: number): Fixed[] {
  const room = WIDEST_FIXED - wholeBitsOf(largestMagnitude(ranges.flat()));
  return ranges.map((range) => ({
    whole: wholeBitsOf(largestMagnitude(range)),
    fraction: Math.max(1, Math.min(bits - Math.ceil(Math.log2(range[1] - range[0])), room)),
  }));
}

function widest(types: Fixed[]): Fixed {
  const whole = largestMagnitude(types.map((type) => type.whole));
  return { whole, fraction: Math.min(largestMagnitude(types.map(({ fraction }) => fraction)), WIDEST_FIXED - whole) };
}

/** A sum of trees cannot pass the sum of each one's largest leaf. Other layers get four times what was seen. */
function magnitudeOf(layer: Layer, { seen }: Ranges): number {
  if (layer.kind !== "forest") return 4 * largestMagnitude(seen.get(layer) ?? []);
  const largestFrom = (index: number, node = layer.nodes[index]): number =>
    "scores" in node ? largestMagnitude(node.scores) : Math.max(largestFrom(node.yes), largestFrom(node.no));
  return 1.01 * layer.roots.reduce((sum, root) => sum + largestFrom(root), largestMagnitude(layer.base));
}

function scoreFraction(forests: LayerOf<"forest">[], { seen }: Ranges): number {
  const trees = forests.reduce((count, { roots }) => count + roots.length, 0);
  const spread = Math.min(
    ...forests.map((forest) => (seen.get(forest) as Range).reduce((least, most) => most - least) || 1),
  );
  // Each leaf is rounded by itself, so their errors add up as a square root does.
  return Math.max(1, Math.ceil(SCORE_BITS - 1 + Math.log2(Math.sqrt(trees) / Math.min(spread, 2 * Math.sqrt(spread)))));
}

function withBits(layers: Layer[], ranges: Ranges, bits: number): Quantised & { twins: Map<Layer, Layer> } {
  const [[record], forests] = [layers, layers.filter((layer) => layer.kind === "forest")];
  const [features, sources] = [
    featureTypes(ranges.features, bits),
    new Map(forests.map((forest) => [forest as Layer, sourcesOf(forest)])),
  ];
  const computed = layersUpTo(layers[layers.length - 1], (layer) => !sources.get(layer));
  const scores = {
    whole: wholeBitsOf(largestMagnitude(computed.map((layer) => magnitudeOf(layer, ranges)))),
    fraction: scoreFraction(forests, ranges),
  };
  // Where the model computes on its features before the trees, one type has to serve for both.
  const isMixed = computed.includes(record);
  const real = widest(isMixed ? [scores, ...features, { whole: 1, fraction: bits }] : [scores]);
  const nearest = (number: number): number => Math.round(number * 2 ** real.fraction) / 2 ** real.fraction + 0;
  const twins = new Map<Layer, Layer>();
  for (const layer of layers) {
    const [inputs, own] = [layer.inputs.map((input) => twins.get(input) as Layer), sources.get(layer)];
    if (layer.kind !== "forest") {
      twins.set(layer, { ...layer, inputs });
      continue;
    }
    const nodes = layer.nodes.map((node, i): TreeNode => {
      if ("scores" in node) return { scores: node.scores.map(nearest) };
      const source = own?.[i] ?? { feature: node.feature, scale: 1, shift: 0 };
      return onSteps(layer, node, source, 2 ** -(own ? (features[source.feature] ?? features[0]) : real).fraction);
    });
    twins.set(layer, {
      ...layer,
      nodes,
      base: layer.base.map(nearest),
      inputs: own ? [twins.get(record) as Layer] : inputs,
    });
  }
  return {
    bits,
    features,
    feature: isMixed ? real : widest(features),
    real,
    scores: twins.get(layers[layers.length - 1]) as Layer,
    twins,
  };
}

function strayShare(
  layers: Layer[],
  { features, scores, twins }: ReturnType<typeof withBits>,
  rows: number[][],
): number {
  let [walks, strays] = [0, 0];
  for (const row of rows) {
    const floored = row.map((value, i) => {
      const steps = 2 ** (features[i] ?? features[0]).fraction;
      return Math.floor(value * steps) / steps;
    });
    const [before, after] = [evaluate(layers, row), evaluate(layersUpTo(scores), floored)];
    for (const forest of layers.filter((layer) => layer.kind === "forest")) {
      const twin = twins.get(forest) as LayerOf<"forest">;
      const [x, rounded] = [before.get(forest.inputs[0]) as number[], after.get(twin.inputs[0]) as number[]];
      for (const root of forest.roots) {
        const leaf = leafFrom(forest.nodes, root, (branch) => passes(forest, branch, x[branch.feature]));
        strays += Number(
          leaf !== leafFrom(twin.nodes, root, ({ feature, threshold }) => rounded[feature] <= threshold),
        );
        walks++;
      }
    }
  }
  return strays / walks;
}

/** `layers` start with the record and end with the scores. */
export function quantise(layers: Layer[], ranges: Ranges, rows: number[][], asked: number | undefined): Quantised {
  if (asked !== undefined) return withBits(layers, ranges, asked);
  const isEnough = (bits: number): boolean =>
    strayShare(layers, withBits(layers, ranges, bits), rows.slice(0, TRIED_ROWS)) <= MOST_STRAYS;
  return withBits(layers, ranges, BIT_CHOICES.find(isEnough) ?? BIT_CHOICES[BIT_CHOICES.length - 1]);
}
