import type { ReactElement } from "react";
import type { Diagnostic } from "#dsl";
import { inPageWords } from "../state/wording.ts";
import { LineLink } from "./LineLink.tsx";

export function DiagnosticList({ diagnostics }: { diagnostics: Diagnostic[] }): ReactElement {
  return (
    <ul className="diagnostics">
      {[...diagnostics.entries()].map(([position, { severity, line, column, message }]) => (
        <li key={position}>
          <span className={`severity ${severity}`}>{severity}</span>
          <span>
            {line !== undefined && <LineLink line={line} column={column} />} {inPageWords(message)}
          </span>
        </li>
      ))}
    </ul>
  );
}
