import { type Plan, printedValues, type Scalar, wiresOf } from "#dsl";
import { lastUse, referredTo } from "./engine.ts";

interface Shown {
  /** How many prints have yet to show it. */
  prints: number;
  isClaimed: boolean;
  slots: Scalar[];
}

/** Follows the prints in the program's order. A value is decrypted once, however many of them show its slots. */
export class Printer {
  private readonly wires: number[][];
  private readonly shown = new Map<number, Shown>();
  private claimed = 0;
  /** The index of the next print. */
  next = 0;

  /** `uses` is the scheduler's count of each value's readers. A decryption is one more. */
  constructor(
    private readonly plan: Plan,
    private readonly uses: Int32Array,
  ) {
    this.wires = plan.outputs.map(wiresOf);
    for (const wire of this.wires.flat()) {
      const entry = this.shown.get(wire) ?? { prints: 0, isClaimed: false, slots: [] };
      if (entry.prints++ === 0) uses[wire]++;
      this.shown.set(wire, entry);
    }
  }

  private entryOf(wire: number): Shown {
    return this.shown.get(wire) as Shown;
  }

  /** For each further print whose values are all made: the references that must be decrypted for it. */
  claim(isMade: (value: number) => boolean): number[][] {
    const prints: number[][] = [];
    for (; this.wires[this.claimed]?.every(isMade); this.claimed++) {
      const fresh = this.wires[this.claimed].filter((wire) => !this.entryOf(wire).isClaimed);
      for (const wire of fresh) this.entryOf(wire).isClaimed = true;
      prints.push(fresh.map((wire) => (--this.uses[wire] === 0 ? lastUse(wire) : wire)));
    }
    return prints;
  }

  /** The next print's values, given what was decrypted for it. */
  print(references: number[], decrypted: { slots: Scalar[] }[]): Scalar[] {
    for (const [i, { slots }] of decrypted.entries()) this.entryOf(referredTo(references[i])).slots = slots;
    const values = printedValues(this.plan, this.plan.outputs[this.next], (wire) => this.entryOf(wire).slots);
    for (const wire of this.wires[this.next++]) if (--this.entryOf(wire).prints === 0) this.shown.delete(wire);
    return values;
  }
}
