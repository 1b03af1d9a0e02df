import type { Diagnostic } from "#dsl";
import { useCursor } from "../state/cursor.ts";
import { changeProgram, currentProgram, useDraft } from "../state/program.ts";
import { startRun } from "../state/run.ts";
import { LANGUAGE } from "./language.ts";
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
    ariaLabel: "Program",
    automaticLayout: true,
    fixedOverflowWidgets: true,
    fontSize: 14,
    fontFamily: getComputedStyle(element).getPropertyValue("--mono"),
    lineNumbersMinChars: 4,
    minimap: { enabled: false },
    padding: { top: 14 },
    scrollBeyondLastLine: false,
    wordWrap: "on",
    scrollbar: { alwaysConsumeMouseWheel: false },
  });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => monaco.editor.setTheme(dark.matches ? "dark" : "light");
  monaco.editor.setTheme(dark.matches ? "dark" : "light");
  editor.addCommand(monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter, startRun);

  model.onDidChangeContent(({ isFlush }) => {
    // A flush is the page opening another program, and not the user typing.
    if (isFlush) return;
    shown = model.getValue();
    changeProgram({ source: shown });
  });
  const subscriptions = [
    useDraft.subscribe(({ program: { source } }) => {
      if (source !== shown) model.setValue(source);
      shown = source;
    }),
    useCursor.subscribe(({ line = 1, column = 1 }) => {
      editor.setPosition({ lineNumber: line, column });
      editor.revealLineInCenterIfOutsideViewport(line);
      editor.focus();
    }),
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
