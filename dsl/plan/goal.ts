import type { Input } from "../circuit/circuit.ts";

/** One set of inputs for which a CKKS plan must be accurate. */
export interface Trial {
  inputs: Input[];
  /** By print: the most that noise may add to its error. */
  tolerances: number[];
}

/** What a CKKS plan must achieve. */
export interface Goal {
  /** By print: the correct bits that its tolerance stands for. */
  bits: number[];
  trials: Trial[];
  /**
   * Of a circuit with approximated functions: the inputs at hand. Its errors are then followed through each trial, and
   * through these. Any other circuit has one trial, and its errors are bounded from the magnitudes alone.
   */
  actual?: Input[] | undefined;
}
