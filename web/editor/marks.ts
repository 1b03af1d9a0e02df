/** What is drawn over the text: the secret names, and the place that a view points at. */

import type { Span } from "#dsl";
import { analysis, ui } from "../stores/index.ts";
import { rangeOf } from "./assistance.ts";
import { monaco } from "./monaco.ts";

/** More would slow typing. */
const MOST_MARKED = 20_000;

/** Returns how to stop. */
export function addMarks(editor: monaco.editor.IStandaloneCodeEditor, model: monaco.editor.ITextModel): (() => void)[] {
  const [secrets, pointed] = [editor.createDecorationsCollection(), editor.createDecorationsCollection()];
  const options = {
    inlineClassName: "secret",
    stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
  };
  const markSecrets = (): void => {
    const { source, names } = analysis.get().names;
    if (source !== model.getValue()) return;
    const mentions = names.mentions.filter(
      ({ of }) => names.declared[of].isSecret && names.declared[of].kind !== "function",
    );
    secrets.set(mentions.slice(0, MOST_MARKED).map((mention) => ({ range: rangeOf(model, mention), options })));
  };
  markSecrets();
  const point = (span: Span | undefined): void => {
    const range = span && rangeOf(model, span);
    pointed.set(range ? [{ range, options: { className: "pointed" } }] : []);
    if (range) editor.revealLineInCenterIfOutsideViewport(range.startLineNumber);
  };
  return [analysis.watch(({ names }) => names, markSecrets), ui.watch(({ highlight }) => highlight, point)];
}
