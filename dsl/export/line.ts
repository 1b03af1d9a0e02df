/** A line of a generated file. */
export interface Line {
  text: string;
  /** The line of the program that it serves. */
  source?: number | undefined;
}
