import type { ReactElement } from "react";
import { useEditor } from "./use-editor.ts";

export default function Editor(): ReactElement {
  return <div className="editor" ref={useEditor()} />;
}
