/** Keeps the editor's text and the document's source equal, and makes every replacement of the text an undo step. */

import type { Document } from "../storage/records.ts";
import { documents, ui } from "../stores/index.ts";
import type { monaco } from "./monaco.ts";

/** The page replaced one version of the text by another. Undoing that brings back the whole document, inputs and all. */
interface Replacement {
  versions: [before: number, after: number];
  documents: [before: Document, after: Document];
}

/** Returns how to stop. */
export function followText(
  editor: monaco.editor.IStandaloneCodeEditor,
  model: monaco.editor.ITextModel,
): (() => void)[] {
  const replacements: Replacement[] = [];
  let [shown, version, isBusy] = [documents.get().current, model.getAlternativeVersionId(), false];
  const alone = (change: () => void): void => {
    if (isBusy) return;
    isBusy = true;
    try {
      change();
    } finally {
      [shown, version, isBusy] = [documents.get().current, model.getAlternativeVersionId(), false];
    }
  };

  function takeFromEditor({ isUndoing, isRedoing }: monaco.editor.IModelContentChangedEvent): void {
    const [from, to] = isUndoing ? [1, 0] : [0, 1];
    const crossed = replacements.findLast(
      ({ versions }) => versions[from] === version && versions[to] === model.getAlternativeVersionId(),
    );
    if (crossed && (isUndoing || isRedoing)) {
      crossed.documents[from] = shown;
      documents.restore(crossed.documents[to]);
    } else documents.change({ source: model.getValue() });
  }

  function putInEditor(current: Document): void {
    if (current.program.source === shown.program.source) return;
    model.pushStackElement();
    model.pushEditOperations([], [{ range: model.getFullModelRange(), text: current.program.source }], () => null);
    model.pushStackElement();
    replacements.push({ versions: [version, model.getAlternativeVersionId()], documents: [shown, current] });
    editor.setPosition({ lineNumber: 1, column: 1 });
    editor.setScrollTop(0);
  }

  model.onDidChangeContent((event) => alone(() => takeFromEditor(event)));
  return [
    documents.watch(
      ({ current }) => current,
      (current) => alone(() => putInEditor(current)),
    ),
    ui.watch(
      ({ undos }) => undos,
      () => void model.undo(),
    ),
  ];
}
