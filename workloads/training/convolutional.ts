/**
 * Trains the network as it will run: the forward pass rounds weights and activations to their integers, and the
 * backward pass takes the rounding for the identity (the straight-through estimator).
 */

import { SeededRandom } from "#dsl";
import { sum, times } from "../catalogue/numbers.ts";
import type { Constants } from "../catalogue/workload.ts";
import { countRight, type Network, pixelsOf, type Trained } from "../vip/network.ts";

export interface Design {
  constants: Constants;
  shifts: number[];
  epochs: number;
  /** From different starts. The best on the training pictures is kept. */
  attempts: number;
}

const [BATCH, RATE] = [16, 0.06];

/** A convolution or a dense layer: each filter is applied to each patch, which is a list of input positions. */
class Layer {
  /** Filter by filter: its weights, then its bias over 2^shift. */
  private readonly values: Float64Array;
  private readonly rounded: Float64Array;
  private readonly gradients: Float64Array;
  private readonly moments: Float64Array[];
  private readonly stride: number;
  private input: number[] = [];

  constructor(
    private readonly filters: number,
    private readonly patches: number[][],
    private readonly scale: number,
    private readonly largestWeight: number,
    random: SeededRandom,
  ) {
    this.stride = patches[0].length + 1;
    this.values = Float64Array.from({ length: filters * this.stride }, () => 2.4 * (random.fraction() - 0.5));
    [this.rounded, this.gradients, ...this.moments] = times(4, () => new Float64Array(this.values.length));
    this.round();
  }

  private isBias(index: number): boolean {
    return index % this.stride === this.stride - 1;
  }

  private round(): void {
    this.values.forEach((value, i) => {
      this.rounded[i] = Math.round(this.isBias(i) ? value * this.scale : value) + 0;
    });
  }

  /** The sums over 2^shift, not yet rounded. */
  forward(input: number[]): number[] {
    const { rounded, stride } = this;
    this.input = input;
    const output: number[] = [];
    for (let first = 0; first < rounded.length; first += stride) {
      for (const patch of this.patches) {
        let total = rounded[first + patch.length];
        for (let i = 0; i < patch.length; i++) total += rounded[first + i] * input[patch[i]];
        output.push(total / this.scale);
      }
    }
    return output;
  }

  backward(errors: number[]): number[] {
    const { rounded, gradients, input, patches } = this;
    const earlier = input.map(() => 0);
    errors.forEach((error, index) => {
      if (error === 0) return;
      const [first, patch] = [Math.floor(index / patches.length) * this.stride, patches[index % patches.length]];
      gradients[first + patch.length] += error;
      for (let i = 0; i < patch.length; i++) {
        gradients[first + i] += (error * input[patch[i]]) / this.scale;
        earlier[patch[i]] += (error * rounded[first + i]) / this.scale;
      }
    });
    return earlier;
  }

  /** Takes one step of Adam. */
  learn(rate: number): void {
    const [mean, square] = this.moments;
    this.gradients.forEach((gradient, i) => {
      mean[i] += 0.1 * (gradient - mean[i]);
      square[i] += 0.01 * (gradient ** 2 - square[i]);
      const [moved, most] = [
        this.values[i] - (rate * mean[i]) / (Math.sqrt(square[i]) + 1e-8),
        this.largestWeight + 0.49,
      ];
      this.values[i] = this.isBias(i) ? moved : Math.max(-most, Math.min(moved, most));
    });
    this.gradients.fill(0);
    this.round();
  }

  rows(): { weights: number[][]; biases: number[] } {
    const rows = times(this.filters, (filter) => [
      ...this.rounded.subarray(filter * this.stride, (filter + 1) * this.stride),
    ]);
    return { weights: rows.map((row) => row.slice(0, -1)), biases: rows.map((row) => row[row.length - 1]) };
  }
}

/** The positions under a square window, at every `step`-th place of planes with this side. */
function windows(planes: number, side: number, size: number, step: number): number[][] {
  const places = (side - size) / step + 1;
  return times(places ** 2, (place) =>
    times(planes * size * size, (i) => {
      const row = step * Math.floor(place / places) + (Math.floor(i / size) % size);
      return (Math.floor(i / size ** 2) * side + row) * side + step * (place % places) + (i % size);
    }),
  );
}

function attempt({ constants, shifts, epochs }: Design, pictures: Trained["heldOut"], random: SeededRandom): Network {
  const { SIDE, BITS, FILTERS_1, FILTERS_2, HIDDEN, CLASSES, WEIGHT } = constants;
  const pools = times(FILTERS_2, (plane) =>
    windows(1, SIDE - 4, 2, 2).map((window) => window.map((i) => plane * (SIDE - 4) ** 2 + i)),
  ).flat();
  const patches = [
    windows(1, SIDE, 3, 1),
    windows(FILTERS_1, SIDE - 2, 3, 1),
    [times(pools.length, (i) => i)],
    [times(HIDDEN, (i) => i)],
  ];
  const layers = [FILTERS_1, FILTERS_2, HIDDEN, CLASSES].map(
    (filters, i) => new Layer(filters, patches[i], 2 ** shifts[i], WEIGHT, random),
  );
  const activate = (sums: number[]): number[] =>
    sums.map((value) => Math.max(0, Math.min(Math.floor(value), 2 ** BITS - 1)));
  const gated = (errors: number[], sums: number[]): number[] =>
    errors.map((error, i) => (sums[i] >= 0 && sums[i] <= 2 ** BITS ? error : 0));

  function learnFrom(image: number[], digit: number): void {
    const first = layers[0].forward(image);
    const second = layers[1].forward(activate(first));
    const winners = pools.map((window) => window.reduce((a, b) => (second[b] > second[a] ? b : a)));
    const hidden = layers[2].forward(activate(winners.map((i) => second[i])));
    const scores = layers[3].forward(activate(hidden));
    // Softmax teaches the order of the scores, and each one's own sigmoid makes it a confidence.
    const total = sum(scores.map(Math.exp));
    const errors = scores.map(
      (score, i) => Math.exp(score) / total + 1 / (1 + Math.exp(-score)) - 2 * Number(i === digit),
    );
    const unpooled = second.map(() => 0);
    for (const [i, error] of layers[2].backward(gated(layers[3].backward(errors), hidden)).entries())
      unpooled[winners[i]] = error;
    layers[0].backward(gated(layers[1].backward(gated(unpooled, second)), first));
  }

  const steps = Math.ceil((epochs * pictures.length) / BATCH);
  const images = pictures.map(({ digit, pixels }) => ({ digit, image: pixelsOf(pixels) }));
  for (let step = 0; step < steps; step++) {
    for (const { image, digit } of times(BATCH, () => random.pick(images))) learnFrom(image, digit);
    for (const layer of layers) layer.learn(RATE * (1 - step / steps) ** 2);
  }
  const rows = layers.map((layer) => layer.rows());
  const [conv1, conv2, dense1, dense2] = rows.map(({ weights }) => weights);
  return { conv1, conv2, dense1, dense2, biases: rows.map(({ biases }) => biases), shifts };
}

export function trainNetwork(design: Design, pictures: Trained["heldOut"]): Network {
  const networks = times(design.attempts, (seed) => attempt(design, pictures, new SeededRandom(seed)));
  const rights = networks.map((network) => countRight(network, design.constants.BITS, pictures));
  return networks[rights.indexOf(Math.max(...rights))];
}
