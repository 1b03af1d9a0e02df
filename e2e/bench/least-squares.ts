/**
 * Rates that are not negative, and that make Σ rate·amount closest to each measurement relative to its size.
 * Coordinate descent is enough for a handful of rates.
 */
export function fitRates(
  samples: { amounts: Record<string, number>; measured: number }[],
  floor: number,
): Record<string, number> {
  const kinds = [...new Set(samples.flatMap(({ amounts }) => Object.keys(amounts)))];
  // The floor keeps the jitter of a tiny measurement from outweighing the large ones.
  const weights = samples.map(({ measured }) => 1 / (measured + floor));
  const columns = kinds.map((kind) => samples.map(({ amounts }, i) => (amounts[kind] ?? 0) * weights[i]));
  const residuals = samples.map(({ measured }, i) => measured * weights[i]);
  const rates = kinds.map(() => 0);
  const dot = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * b[i], 0);
  for (let round = 0; round < 20_000; round++) {
    columns.forEach((column, kind) => {
      const step = Math.max(dot(column, residuals) / dot(column, column) || 0, -rates[kind]);
      rates[kind] += step;
      for (let i = 0; i < residuals.length; i++) residuals[i] -= step * column[i];
    });
  }
  return Object.fromEntries(
    kinds.map((kind, i) => [kind, Number(rates[i].toPrecision(3))]).filter(([, rate]) => rate !== 0),
  );
}
