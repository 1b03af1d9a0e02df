import type { ReactElement } from "react";
import { useDiagnostics } from "../state/diagnostics.ts";
import { DiagnosticList } from "./DiagnosticList.tsx";

export function Problems(): ReactElement {
  const diagnostics = useDiagnostics();
  return (
    <section className="problems" aria-label="Problems">
      {diagnostics.length === 0 ? (
        <p className="quiet">No problems. Ctrl+Enter runs the program.</p>
      ) : (
        <DiagnosticList diagnostics={diagnostics} />
      )}
    </section>
  );
}
