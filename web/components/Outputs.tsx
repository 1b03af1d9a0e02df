import type { ReactElement } from "react";
import { type Output, shownTruths, shownValues } from "#dsl";
import { SHOWN_PRINTS } from "../workers/messages.ts";
import { LineLink } from "./LineLink.tsx";
import { Scrolling } from "./Scrolling.tsx";

const SHOWN_SLOTS = 64;

function listed(output: Output, show: typeof shownValues): string {
  const { length } = output.values;
  return show(output, SHOWN_SLOTS).join("  ") + (length > SHOWN_SLOTS ? ` … and ${length - SHOWN_SLOTS} more` : "");
}

function checkOf({ encrypted, matches, correctBits }: Output): string {
  if (!encrypted) return "not encrypted";
  const mark = matches ? "✓" : "✗";
  return `${mark} ${correctBits === undefined ? (matches ? "equal" : "differs") : `${Math.max(0, Math.floor(correctBits))} bits right`}`;
}

function Findings({ output }: { output: Output }): ReactElement {
  return (
    <>
      <td className="numbers decrypted">{listed(output, shownValues)}</td>
      <td className="numbers quiet">
        {listed(output, shownTruths)}
        {output.approximationError && output.magnitude === undefined ? (
          <small>polynomials are off by {output.approximationError.toPrecision(2)}</small>
        ) : null}
      </td>
      <td className={output.encrypted ? (output.matches ? "right" : "wrong") : "quiet"}>{checkOf(output)}</td>
    </>
  );
}

export function Outputs({
  outputs,
  isWithheld,
}: {
  outputs: Output[];
  isWithheld?: boolean | undefined;
}): ReactElement | null {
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
              {isWithheld && output.encrypted ? (
                <td className="quiet" colSpan={3}>
                  withheld with the secrets
                </td>
              ) : (
                <Findings output={output} />
              )}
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
