import type { ReactElement } from "react";
import { ui } from "../stores/index.ts";

export function LineLink({ line, column }: { line: number; column?: number | undefined }): ReactElement {
  return (
    <button type="button" className="link" onClick={() => ui.goTo(line, column)}>
      line {line}
    </button>
  );
}
