import type { ReactElement } from "react";
import { useDiagnostics } from "../state/diagnostics.ts";
import { DiagnosticList } from "./DiagnosticList.tsx";

export function Problems(): ReactElement {
  const diagnostics = useDiagnostics();
  return (
    <section className="problems" aria-label="Problems" tabIndex={-1}>
      {diagnostics.length === 0 ? (
        <p className="quiet">
          No problems. <span className="aside">Ctrl+Enter runs. Esc leaves the editor.</span>
        </p>
      ) : (
        <DiagnosticList diagnostics={diagnostics} />
      )}
    </section>
  );
}
