import { type RefCallback, useCallback, useEffect, useState } from "react";
import { useDiagnostics } from "../state/diagnostics.ts";
import { type AttachedEditor, attachEditor } from "./attach.ts";

export function useEditor(): RefCallback<HTMLDivElement> {
  const [editor, setEditor] = useState<AttachedEditor>();
  const diagnostics = useDiagnostics();
  useEffect(() => editor?.mark(diagnostics), [editor, diagnostics]);
  return useCallback((element: HTMLDivElement) => {
    const attached = attachEditor(element);
    setEditor(attached);
    return attached.dispose;
  }, []);
}
