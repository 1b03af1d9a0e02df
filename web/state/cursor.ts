import { create } from "zustand";

/** The place that the editor has last been asked to show. */
export const useCursor = create<{ line?: number; column?: number }>(() => ({}));

export function goTo(line: number, column = 1): void {
  useCursor.setState({ line, column });
}
