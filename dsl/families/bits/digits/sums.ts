import { Column } from "../../../common/column.ts";

/** A weighted sum, as value, weight, value, weight and so on. The values are in order, and no weight is zero. */
export type Terms = readonly number[];

/** Gives a + factor·b. */
export function addTerms(a: Terms, b: Terms, factor: number): Terms {
  if (factor === 0 || b.length === 0) return a;
  if (factor === 1 && a.length === 0) return b;
  const terms: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const value = j === b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
    let weight = 0;
    if (i < a.length && a[i] === value) {
      weight = a[i + 1];
      i += 2;
    }
    if (j < b.length && b[j] === value) {
      weight += factor * b[j + 1];
      j += 2;
    }
    if (weight !== 0) terms.push(value, weight);
  }
  return terms;
}

/** Numbers the distinct sums, and keeps them in flat arrays. */
export class Sums {
  /** Sum i has the terms from starts[i] up to starts[i + 1]. */
  readonly starts = new Column(Int32Array);
  readonly terms = new Column(Int32Array);
  private readonly hashes = new Column(Int32Array);
  /** This is a hash table of each sum's number plus one. */
  private slots = new Int32Array(256);

  constructor() {
    this.starts.push(0);
  }

  get count(): number {
    return this.hashes.length;
  }

  termsOf(sum: number): Terms {
    const terms: number[] = [];
    for (let at = this.starts.at(sum); at < this.starts.at(sum + 1); at++) terms.push(this.terms.at(at));
    return terms;
  }

  private holds(sum: number, terms: Terms): boolean {
    const start = this.starts.at(sum);
    if (this.starts.at(sum + 1) - start !== terms.length) return false;
    for (let i = 0; i < terms.length; i++) if (this.terms.at(start + i) !== terms[i]) return false;
    return true;
  }

  private grow(): void {
    this.slots = new Int32Array(2 * this.slots.length);
    const mask = this.slots.length - 1;
    for (let sum = 0; sum < this.count; sum++) {
      let slot = this.hashes.at(sum) & mask;
      while (this.slots[slot] > 0) slot = (slot + 1) & mask;
      this.slots[slot] = sum + 1;
    }
  }

  numberOf(terms: Terms): number {
    let hash = 0;
    for (let i = 0; i < terms.length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ terms[i], 0x9e3779b1);
    hash ^= hash >>> 15;
    const mask = this.slots.length - 1;
    let slot = hash & mask;
    for (; this.slots[slot] > 0; slot = (slot + 1) & mask) {
      const sum = this.slots[slot] - 1;
      if (this.hashes.at(sum) === hash && this.holds(sum, terms)) return sum;
    }
    for (let i = 0; i < terms.length; i++) this.terms.push(terms[i]);
    this.starts.push(this.terms.length);
    this.hashes.push(hash);
    this.slots[slot] = this.count;
    if (2 * this.count > mask) this.grow();
    return this.count - 1;
  }
}
