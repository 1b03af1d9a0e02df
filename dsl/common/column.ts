type Numbers = Uint8Array | Uint16Array | Int16Array | Int32Array | Float64Array;

/** A typed array that grows. Circuits and plans are made of these, at a few bytes a node. */
export class Column<T extends Numbers> {
  length = 0;
  private data: T;

  constructor(private readonly kind: new (length: number) => T) {
    this.data = new kind(64);
  }

  push(value: number): void {
    if (this.length === this.data.length) {
      const grown = new this.kind(this.length * 2);
      grown.set(this.data);
      this.data = grown;
    }
    this.data[this.length++] = value;
  }

  at(index: number): number {
    return this.data[index];
  }

  set(index: number, value: number): void {
    this.data[index] = value;
  }

  finish(): T {
    return this.data.subarray(0, this.length) as T;
  }
}
