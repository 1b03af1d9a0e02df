/** A circuit uses the same few tables over and over, so each exists once and equal tables are the same object. */

export interface Table {
  readonly id: number;
  readonly entries: readonly number[];
  readonly least: number;
  readonly most: number;
  /** This is `most − entry` for each entry, once it has been asked for. */
  opposite: Table | undefined;
  /** These have one bit of each entry, by its place, once they have been asked for. */
  readonly bits: Table[];
  /** This is the next table with the same hash. */
  readonly next: Table | undefined;
}

export class Tables {
  readonly all: Table[] = [];
  private readonly byHash = new Map<number, Table>();

  /** The caller must not change `entries` afterwards. */
  of(entries: readonly number[]): Table {
    let hash = entries.length;
    for (let i = 0; i < entries.length; i++) hash = (Math.imul(hash, 37) + entries[i]) & 0x3fffffff;
    const next = this.byHash.get(hash);
    for (let table = next; table; table = table.next) {
      let same = 0;
      while (same < entries.length && table.entries[same] === entries[same]) same++;
      if (same === entries.length && same === table.entries.length) return table;
    }
    const [least, most] = [Math.min(...entries), Math.max(...entries)];
    const table = { id: this.all.length, entries, least, most, opposite: undefined, bits: [], next };
    this.all.push(table);
    this.byHash.set(hash, table);
    return table;
  }

  bitOf(table: Table, place: number): Table {
    while (table.bits.length <= place) {
      const shift = Math.min(table.bits.length, 31);
      table.bits.push(this.of(table.entries.map((entry) => (entry >> shift) & 1)));
    }
    return table.bits[place];
  }

  oppositeOf(table: Table): Table {
    table.opposite ??= this.of(table.entries.map((entry) => table.most - entry));
    return table.opposite;
  }
}

export function listOf<T>(length: number, at: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < length; index++) items.push(at(index));
  return items;
}
