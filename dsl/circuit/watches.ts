import type { Interval, Scalar } from "../common/meaning.ts";
import type { Span } from "../common/problem.ts";

export function outsideRange(value: Scalar, [least, most]: Interval): string {
  return `This is ${value}, outside the range of ${least} to ${most} that \`within\` declares. Widen the range, or check the inputs.`;
}

/** What the cleartext run is to look out for. It names nodes of the written circuit, so no pass keeps it. */
export interface Watches {
  /** By node: the warning to give if it is not zero. */
  alarms: Map<number, { span: Span; message: string }>;
  /**
   * Where `flag` is not zero, the program has jumped past the nodes from `from` up to `to`, and nothing that happens in
   * them is worth a warning. These are in the order of their starts, and one can lie inside another.
   */
  skipped: { flag: number; from: number; to: number }[];
}
