import type { ReactElement } from "react";
import type { NoiseSample } from "#dsl";
import { LineLink } from "./LineLink.tsx";

const SHOWN_SAMPLES = 500;

export function Noise({ samples, isPrecision }: { samples: NoiseSample[]; isPrecision: boolean }): ReactElement {
  const shown = samples.slice(0, SHOWN_SAMPLES);
  const most = Math.max(1, ...shown.map(({ measuredBits }) => measuredBits));
  return (
    <section aria-label="Noise">
      <h3>{isPrecision ? "Correct bits" : "Noise budget in bits"}, after each operation</h3>
      <div className="scrolls">
        <table className="bars">
          <thead>
            <tr>
              <th colSpan={2}>Operation</th>
              <th className="amount">Predicted</th>
              <th className="amount">Measured</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {[...shown.entries()].map(([position, { line, operation, predictedBits, measuredBits }]) => (
              <tr key={position}>
                <td>
                  <LineLink line={line} />
                </td>
                <th scope="row">{operation}</th>
                <td className="amount quiet">{predictedBits?.toFixed(1) ?? "–"}</td>
                <td className="amount">{measuredBits.toFixed(1)}</td>
                <td className="track">
                  <div style={{ width: `${(100 * Math.max(0, measuredBits)) / most}%` }} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {samples.length > shown.length && (
        <p className="quiet">The report has {samples.length - shown.length} more operations.</p>
      )}
    </section>
  );
}
