/** The client's reading of a reply. It knows a layout, and never the plan. */

import { type Layout, printedValues, type Scalar, wiresOf } from "#dsl";

/** One call encrypts no more than this many. */
export const MOST_ENCRYPTIONS = 4096;

export class ClientSide {
  /** By place in the reply: its slots once it is decrypted, and how many prints have yet to show it. */
  private readonly received: { slots: Scalar[]; prints: number }[] = [];
  private decrypted = 0;
  /** This is the index of the next print. */
  next = 0;

  constructor(readonly layout: Layout) {
    for (const place of layout.prints.flatMap(wiresOf)) {
      this.received[place] ??= { slots: [], prints: 0 };
      this.received[place].prints++;
    }
  }

  /** Takes the slots of the reply's next ciphertext. Each is decrypted once, for all its prints. */
  receive(slots: Scalar[]): void {
    this.received[this.decrypted++].slots = slots;
  }

  /** Gives the next print's values, once its ciphertexts are decrypted. */
  print(): Scalar[] {
    const print = this.layout.prints[this.next++];
    const values = printedValues(this.layout, print, (place) => this.received[place].slots);
    for (const place of wiresOf(print)) if (--this.received[place].prints === 0) this.received[place].slots = [];
    return values;
  }
}
