const FIELDS = 5;
const LIST_KIND = 2 ** 30;

/** A hash table from four 32-bit integers to a fifth, in one typed array. A Map of strings takes ten times as long. */
export class Interner {
  private rows: Int32Array;
  private size = 0;

  /** `expected` keys fit before it has to grow. */
  constructor(expected = 0) {
    this.rows = new Int32Array(FIELDS * 2 ** Math.ceil(Math.log2(2 * Math.max(expected, 0) + 64))).fill(-1);
  }

  /** Where the key is, or the empty row where it belongs. `kind` is never negative. */
  private rowOf(kind: number, a: number, b: number, c: number): number {
    const { rows } = this;
    const mask = rows.length / FIELDS - 1;
    let hash = Math.imul(Math.imul(Math.imul(kind, 0x9e3779b1) ^ a, 0x85ebca6b) ^ b, 0xc2b2ae35) ^ c;
    hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = FIELDS * slot;
      if (rows[at] < 0 || (rows[at] === kind && rows[at + 1] === a && rows[at + 2] === b && rows[at + 3] === c))
        return at;
    }
  }

  private put(kind: number, a: number, b: number, c: number, value: number): void {
    const [{ rows }, at] = [this, this.rowOf(kind, a, b, c)];
    rows[at] = kind;
    rows[at + 1] = a;
    rows[at + 2] = b;
    rows[at + 3] = c;
    rows[at + 4] = value;
  }

  find(kind: number, a: number, b: number, c: number): number | undefined {
    const at = this.rowOf(kind, a, b, c);
    return this.rows[at] < 0 ? undefined : this.rows[at + 4];
  }

  /** A number for a list, which equal lists share. A list can go on from the number of another. */
  numberOf(values: readonly number[], start = -1): number {
    let number = start;
    for (let i = 0; i < values.length; i += 2) {
      const kind = LIST_KIND + Number(i + 1 < values.length);
      number = this.intern(kind, number, values[i], values[i + 1] ?? 0, () => this.size);
    }
    return number;
  }

  /** The key's value, which is made only the first time. */
  intern(kind: number, a: number, b: number, c: number, make: () => number): number {
    const known = this.find(kind, a, b, c);
    if (known !== undefined) return known;
    const value = make();
    if (2 * FIELDS * ++this.size > this.rows.length) {
      const old = this.rows;
      this.rows = new Int32Array(2 * old.length).fill(-1);
      for (let at = 0; at < old.length; at += FIELDS) {
        if (old[at] >= 0) this.put(old[at], old[at + 1], old[at + 2], old[at + 3], old[at + 4]);
      }
    }
    this.put(kind, a, b, c, value);
    return value;
  }
}
