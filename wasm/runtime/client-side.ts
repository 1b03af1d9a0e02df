/** The client's half of a run. It knows a layout and never the plan, and it alone is given the inputs. */

import { type Inputs, type Layout, plaintextAt, printedValues, type Scalar, wiresOf } from "#dsl";
import type { Pool } from "./pool.ts";

/** One call encrypts no more than this many. */
export const MOST_ENCRYPTIONS = 4096;

export class ClientSide {
  /** By place in the reply: its slots once it is decrypted, and how many prints have yet to show it. */
  private readonly received: { slots: Scalar[]; prints: number }[] = [];
  private decrypted = 0;
  /** This is the index of the next print. */
  next = 0;

  constructor(
    readonly layout: Layout,
    private readonly pool: Pick<Pool, "encrypt" | "decrypt">,
  ) {
    for (const place of layout.prints.flatMap(wiresOf)) {
      this.received[place] ??= { slots: [], prints: 0 };
      this.received[place].prints++;
    }
  }

  /** Encrypts the layout's ciphertexts from `first` on, under these numbers in the engine. Returns their size. */
  encrypt(inputs: Inputs, first: number, numbers: number[]): Promise<number> {
    return this.pool.encrypt(
      numbers.map((value, i) => ({ value, slots: plaintextAt(this.layout, first + i, inputs) })),
    );
  }

  get replySize(): number {
    return this.received.length;
  }

  /** Decrypts the next ciphertexts of the reply, and returns their size. Each is decrypted once, for all its prints. */
  async decrypt(references: number[]): Promise<number> {
    const all = references.length > 0 ? await this.pool.decrypt(references) : [];
    for (const { slots } of all) this.received[this.decrypted++].slots = slots;
    return all.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Gives the next print's values, once its ciphertexts are decrypted. */
  print(): Scalar[] {
    const print = this.layout.prints[this.next++];
    const values = printedValues(this.layout, print, (place) => this.received[place].slots);
    for (const place of wiresOf(print)) if (--this.received[place].prints === 0) this.received[place].slots = [];
    return values;
  }
}
