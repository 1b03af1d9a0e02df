import type { Span } from "../common/problem.ts";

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
