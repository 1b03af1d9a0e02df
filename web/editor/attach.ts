import type { Diagnostic } from "#dsl";
import { currentProgram } from "../state/program.ts";
import { documents, ui } from "../stores/index.ts";
import { followAppearance } from "./appearance.ts";
import { addGutter, GUTTER_WIDTH } from "./gutter.ts";
import { LANGUAGE } from "./language.ts";
import { addMarks } from "./marks.ts";
import { monaco } from "./monaco.ts";

export interface AttachedEditor {
  mark(diagnostics: Diagnostic[]): void;
  dispose(): void;
}

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

function markersOf({
  severity,
  message,
  line,
  column = 1,
  endLine,
  endColumn,
}: Diagnostic): monaco.editor.IMarkerData[] {
  if (line === undefined) return [];
  const range = {
    startLineNumber: line,
    startColumn: column,
    endLineNumber: endLine ?? line,
    endColumn: endColumn ?? column,
  };
  return [{ severity: SEVERITIES[severity], message, ...range }];
}

/** Puts an editor in an element, and keeps it and the program's source equal. */
export function attachEditor(element: HTMLElement): AttachedEditor {
  let shown = currentProgram().source;
  const model = monaco.editor.createModel(shown, LANGUAGE);
  model.updateOptions({ tabSize: 2, indentSize: 2 });
  const editor = monaco.editor.create(element, {
    model,
    ariaLabel: "Program. Escape leaves the editor",
    automaticLayout: true,
    fixedOverflowWidgets: true,
    fontFamily: getComputedStyle(element).getPropertyValue("--mono"),
    lineDecorationsWidth: GUTTER_WIDTH,
    hover: { above: false },
    renderFinalNewline: "on",
    wordBasedSuggestions: "off",
    acceptSuggestionOnEnter: "smart",
    dropIntoEditor: { enabled: false },
    overviewRulerBorder: false,
    minimap: { enabled: false },
    scrollBeyondLastLine: false,
    wordWrap: "on",
    scrollbar: { alwaysConsumeMouseWheel: false },
  });
  // Tab indents here, so the keyboard needs another way out.
  const leave = (): void => (element.nextElementSibling as HTMLElement | null)?.focus();
  const isPlain =
    "!suggestWidgetVisible && !findWidgetVisible && !editorHasSelection && !editorHasMultipleSelections && !editorHoverVisible && !markersNavigationVisible";
  editor.addCommand(monaco.KeyCode.Escape, leave, isPlain);
  editor.onDidChangeCursorPosition(({ position }) =>
    ui.choose({ caret: editor.hasTextFocus() ? position.lineNumber : undefined }),
  );

  model.onDidChangeContent(({ isFlush }) => {
    // A flush is the page opening another program, and not the user typing.
    if (isFlush) return;
    shown = model.getValue();
    documents.change({ source: shown });
  });
  const subscriptions = [
    followAppearance(editor),
    addGutter(editor),
    ...addMarks(editor, model),
    documents.watch(
      ({ draft }) => draft.program.source,
      (source) => {
        if (source !== shown) model.setValue(source);
        shown = source;
      },
    ),
    ui.watch(
      ({ destination }) => destination,
      ({ line, column }) => {
        editor.setPosition({ lineNumber: line, column });
        editor.revealLineInCenterIfOutsideViewport(line);
        editor.focus();
      },
    ),
  ];
  return {
    mark: (diagnostics) => monaco.editor.setModelMarkers(model, LANGUAGE, diagnostics.flatMap(markersOf)),
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      editor.dispose();
      model.dispose();
    },
  };
}
