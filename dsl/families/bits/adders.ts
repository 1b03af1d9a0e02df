/** Addition and comparison of words. A word is its wires, lowest bit first. */

import { FALSE, TRUE } from "../../plan/plan.ts";
import type { Gates } from "./gates.ts";

export type Word = readonly number[];

/** Bootstrapped gates pay for each gate. BFV and BGV pay for depth. */
export type Goal = "fewest gates" | "least depth";

export interface Sum {
  bits: Word;
  carry: number;
}

function rippleAdd(gates: Gates, a: Word, b: Word, carryIn: number): Sum {
  let carry = carryIn;
  const bits = a.map((bit, i) => {
    const next = gates.fullAdd(bit, b[i], carry);
    carry = next.carry;
    return next.sum;
  });
  return { bits, carry };
}

/** Sklansky's prefix adder: after round r, each bit knows whether the 2^r bits below it make a carry or pass one on. */
function prefixAdd(gates: Gates, a: Word, b: Word, carryIn: number): Sum {
  const differ = a.map((bit, i) => gates.xor(bit, b[i]));
  const passes = [...differ];
  const makes = a.map((bit, i) => (i === 0 && carryIn === TRUE ? gates.or(bit, b[i]) : gates.and(bit, b[i])));
  for (let size = 1; size < a.length; size *= 2) {
    for (let i = size; i < a.length; i++) {
      if (!(i & size)) continue;
      const below = (i & -size) - 1;
      makes[i] = gates.mux(passes[i], makes[below], makes[i]);
      passes[i] = gates.and(passes[i], passes[below]);
    }
  }
  return { bits: differ.map((bit, i) => gates.xor(bit, i === 0 ? carryIn : makes[i - 1])), carry: makes[a.length - 1] };
}

export function add(gates: Gates, goal: Goal, a: Word, b: Word, carryIn: typeof FALSE | typeof TRUE = FALSE): Sum {
  return (goal === "fewest gates" ? rippleAdd : prefixAdd)(gates, a, b, carryIn);
}

/** The carry is set when a ≥ b, unsigned. */
export function subtract(gates: Gates, goal: Goal, a: Word, b: Word): Sum {
  return add(
    gates,
    goal,
    a,
    b.map((bit) => gates.not(bit)),
    TRUE,
  );
}
