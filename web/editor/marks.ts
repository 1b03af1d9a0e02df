/** What is drawn over the text: the secret names, and the place that a view points at. */

import { useNames } from "../state/compilation.ts";
import { useHighlight } from "../state/cursor.ts";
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
    const { source, names } = useNames.getState();
    if (source !== model.getValue()) return;
    const mentions = names.mentions.filter(
      ({ of }) => names.declared[of].isSecret && names.declared[of].kind !== "function",
    );
    secrets.set(mentions.slice(0, MOST_MARKED).map((mention) => ({ range: rangeOf(model, mention), options })));
  };
  markSecrets();
  const point = ({ span }: ReturnType<typeof useHighlight.getState>): void => {
    const range = span && rangeOf(model, span);
    pointed.set(range ? [{ range, options: { className: "pointed" } }] : []);
    if (range) editor.revealLineInCenterIfOutsideViewport(range.startLineNumber);
  };
  return [useNames.subscribe(markSecrets), useHighlight.subscribe(point)];
}
