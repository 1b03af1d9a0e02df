/** The link between the source and the views of it, in both directions. */

import { create } from "zustand";
import type { Span } from "#dsl";

/** The place that the editor has last been asked to go to. */
export const useCursor = create<{ line?: number; column?: number }>(() => ({}));

/** The line that the user is on. */
export const useCaret = create<{ line?: number | undefined }>(() => ({}));

/** What a view is pointing at. The editor marks it, and leaves the focus where it is. */
export const useHighlight = create<{ span?: Span | undefined }>(() => ({}));

export function goTo(line: number, column = 1): void {
  useCursor.setState({ line, column });
}

export function highlight(span: Span | undefined): void {
  useHighlight.setState({ span });
}
