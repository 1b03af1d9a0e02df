import { dot, sum, times } from "../catalogue/numbers.ts";

/** It also keeps the scores in a range that a polynomial of modest degree can follow. */
const PENALTY = 0.02;
const [STEPS, RATE] = [2000, 0.5];

/** Gradient descent with an L2 penalty, on standardised features. A row ends with its label, and the model with its intercept. */
export function trainLogistic(rows: number[][]): number[] {
  const count = rows[0].length - 1;
  const average = (of: (row: number[], index: number) => number): number => sum(rows.map(of)) / rows.length;
  const means = times(count, (i) => average((row) => row[i]));
  const spreads = means.map((mean, i) => Math.sqrt(average((row) => (row[i] - mean) ** 2)));
  const standard = rows.map((row) => [...means.map((mean, i) => (row[i] - mean) / spreads[i]), 1]);
  let weights = times(count + 1, () => 0);
  for (let step = 0; step < STEPS; step++) {
    const errors = standard.map((features, k) => 1 / (1 + Math.exp(-dot(weights, features))) - rows[k][count]);
    weights = weights.map(
      (weight, i) =>
        weight - RATE * (average((_, k) => errors[k] * standard[k][i]) + (i < count ? PENALTY * weight : 0)),
    );
  }
  const slopes = spreads.map((spread, i) => weights[i] / spread);
  return [...slopes, weights[count] - dot(slopes, means)];
}
