/** These choices hold for a whole plan. The planner lowers a circuit in several styles, and keeps the quickest. */
export interface Style {
  /** Where any width will do, a digit has this many bits. Two take the fewest rotations, and three ripple sooner. */
  digitBits: number;
  /** Comparisons are trees, and not chains. */
  comparesInTrees: boolean;
  /** Carries come from a prefix tree, and do not ripple. */
  looksAhead: boolean;
  /** Parities are followed back through conditions, and to four times the length. That suits a short CRC. */
  opensParities: boolean;
}
