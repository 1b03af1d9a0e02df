/** Combines neighbours pairwise, so the depth is logarithmic. */
export function balanced<T>(items: readonly T[], combine: (low: T, high: T) => T): T {
  if (items.length === 1) return items[0];
  const half = Math.ceil(items.length / 2);
  return combine(balanced(items.slice(0, half), combine), balanced(items.slice(half), combine));
}
