/** How many bits each value needs, from types, constants and declared ranges. No input's value counts. */

import type { Circuit } from "../../circuit/circuit.ts";
import { intervalsOf, type WordFormat } from "../../clear/node-intervals.ts";
import type { Interval } from "../../common/meaning.ts";
import { bitLength } from "../../common/modular.ts";

/** Gives the bits up to and with the sign, negated if there is one. The bits above are copies of the sign, or zero. */
export function widthOf([least, most]: Interval<bigint>): number {
  return least < 0n ? -1 - Math.max(bitLength(~least), most > 0n ? bitLength(most) : 0) : bitLength(most);
}

export function neededWidths(circuit: Circuit, format: WordFormat): Int16Array {
  return Int16Array.from(intervalsOf(circuit, format), widthOf);
}
