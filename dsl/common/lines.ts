import type { Diagnostic } from "../schemas/report.ts";
import type { Problem } from "./problem.ts";

/** Turns offsets into lines and columns, both from 1. A line ends at LF, CRLF or a lone CR. */
export class Lines {
  private readonly starts: number[] = [0];

  constructor(readonly source: string) {
    for (const ending of source.matchAll(/\r\n?|\n/g)) this.starts.push(ending.index + ending[0].length);
  }

  lineOf(offset: number): number {
    let [low, high] = [1, this.starts.length];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle - 1] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  locate({ severity, message, span }: Problem): Diagnostic {
    if (!span) return { severity, message };
    const [line, endLine] = [this.lineOf(span.start), this.lineOf(span.end)];
    const [column, endColumn] = [span.start - this.starts[line - 1] + 1, span.end - this.starts[endLine - 1] + 1];
    return { severity, line, column, endLine, endColumn, message };
  }
}
