import type { ReactElement } from "react";
import { type Output, shownValues } from "#dsl";
import { SHOWN_PRINTS } from "../workers/messages.ts";
import { LineLink } from "./LineLink.tsx";
import { Scrolling } from "./Scrolling.tsx";

const SHOWN_SLOTS = 64;

function listed(values: Output["values"], correctBits?: number): string {
  const more = values.length > SHOWN_SLOTS ? ` … and ${values.length - SHOWN_SLOTS} more` : "";
  return shownValues(values.slice(0, SHOWN_SLOTS), correctBits).join("  ") + more;
}

function checkOf({ encrypted, matches, correctBits }: Output): string {
  if (!encrypted) return "not encrypted";
  const mark = matches ? "✓" : "✗";
  return `${mark} ${correctBits === undefined ? (matches ? "equal" : "differs") : `${Math.max(0, Math.floor(correctBits))} bits right`}`;
}

export function Outputs({ outputs }: { outputs: Output[] }): ReactElement | null {
  if (outputs.length === 0) return null;
  return (
    <Scrolling>
      <table className="outputs" aria-label="Outputs">
        <thead>
          <tr>
            <th>Print</th>
            <th>{outputs.some(({ encrypted }) => encrypted) ? "Decrypted" : "Value"}</th>
            <th>Cleartext run</th>
            <th>Check</th>
          </tr>
        </thead>
        <tbody>
          {[...outputs.slice(0, SHOWN_PRINTS).entries()].map(([position, output]) => (
            <tr key={position}>
              <td>
                <LineLink line={output.line} />
              </td>
              <td className="numbers decrypted">{listed(output.values, output.correctBits)}</td>
              <td className="numbers quiet">
                {listed(output.expected, output.matches ? output.correctBits : undefined)}
                {output.approximationError ? (
                  <small>polynomials are off by {output.approximationError.toPrecision(2)}</small>
                ) : null}
              </td>
              <td className={output.encrypted ? (output.matches ? "right" : "wrong") : "quiet"}>{checkOf(output)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {outputs.length > SHOWN_PRINTS && (
        <p className="quiet">The report has {outputs.length - SHOWN_PRINTS} more prints.</p>
      )}
    </Scrolling>
  );
}
