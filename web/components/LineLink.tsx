import type { ReactElement } from "react";
import { goTo } from "../state/cursor.ts";

export function LineLink({ line, column }: { line: number; column?: number | undefined }): ReactElement {
  return (
    <button type="button" className="link" onClick={() => goTo(line, column)}>
      line {line}
    </button>
  );
}
