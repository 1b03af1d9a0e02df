/** The convolutional network in ordinary integer code. */

import { byBranch, type Choose, dot, times } from "../catalogue/numbers.ts";
import type { Constants } from "../catalogue/workload.ts";

export type Network = Record<"conv1" | "conv2" | "dense1" | "dense2" | "biases", number[][]> & { shifts: number[] };

/** What `npm run train` writes. */
export interface Trained {
  credit: string;
  constants: Constants;
  network: Network;
  /** Pictures that it was not trained on, with a character for each pixel. */
  heldOut: { digit: number; pixels: string }[];
}

export function pixelsOf(text: string): number[] {
  return [...text].map(Number);
}

export function clamp(value: number, least: number, most: number, choose: Choose): number {
  return choose(value < least, least, choose(value > most, most, value));
}

export function bestOf(scores: number[], choose: Choose): number {
  let [best, top] = [0, scores[0]];
  scores.forEach((score, i) => {
    [best, top] = [choose(score > top, i, best), choose(score > top, score, top)];
  });
  return best;
}

export function scoresOf(network: Network, bits: number, image: number[], choose: Choose): number[] {
  const { conv1, conv2, dense1, dense2, biases, shifts } = network;
  const relu = (total: number, layer: number): number => clamp(total >> shifts[layer], 0, 2 ** bits - 1, choose);
  const larger = (a: number, b: number): number => choose(a > b, a, b);

  function convolved(planes: number[][][], filters: number[][], layer: number): number[][][] {
    const side = planes[0].length - 2;
    const at = (filter: number, row: number, column: number): number => {
      let [total, next] = [biases[layer][filter], 0];
      for (const plane of planes) {
        for (let r = row; r < row + 3; r++)
          for (let c = column; c < column + 3; c++) total += filters[filter][next++] * plane[r][c];
      }
      return relu(total, layer);
    };
    return filters.map((_, filter) => times(side, (row) => times(side, (column) => at(filter, row, column))));
  }

  const side = Math.sqrt(image.length);
  const picture = times(side, (row) => image.slice(row * side, (row + 1) * side));
  const features = convolved(convolved([picture], conv1, 0), conv2, 1).flatMap((plane) =>
    times((plane.length / 2) ** 2, (i) => {
      const [r, c] = [2 * Math.floor(i / (plane.length / 2)), 2 * (i % (plane.length / 2))];
      return larger(larger(plane[r][c], plane[r][c + 1]), larger(plane[r + 1][c], plane[r + 1][c + 1]));
    }),
  );
  const hidden = dense1.map((weights, i) => relu(dot(weights, features) + biases[2][i], 2));
  return dense2.map((weights, i) => dot(weights, hidden) + biases[3][i]);
}

/** How many of the pictures it reads right. */
export function countRight(network: Network, bits: number, pictures: Trained["heldOut"]): number {
  return pictures.filter(
    ({ digit, pixels }) => bestOf(scoresOf(network, bits, pixelsOf(pixels), byBranch), byBranch) === digit,
  ).length;
}
