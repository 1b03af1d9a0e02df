import type { ReactElement } from "react";
import { formatBytes } from "#dsl";
import { useCompilation } from "../state/compilation.ts";
import { loadInputs } from "../state/inputs.ts";
import { setField, useProgram } from "../state/program.ts";

/** A text area grows slow past this many characters. */
const MOST_SHOWN = 100_000;

/** Only for a program that declares inputs, or while there are values to clear. */
export function Inputs(): ReactElement | null {
  const names = useCompilation(({ summary }) => summary?.inputs);
  const { inputs: text = "" } = useProgram().form;
  if (!names && !text) return null;
  return (
    <details className="card">
      <summary>
        <h2>Inputs</h2>
        <span className="quiet">{text.trim() ? "from your data" : `${names?.join(", ")}, as in the source`}</span>
      </summary>
      {text.length > MOST_SHOWN ? (
        <p>The file has {formatBytes(text.length)}, which is too long to edit here.</p>
      ) : (
        <textarea
          aria-label="Input values"
          rows={5}
          spellCheck={false}
          value={text}
          placeholder={`JSON such as {"${names?.[0]}": [1, 2]}, or a table with a column for each input`}
          onChange={(event) => setField("inputs", event.target.value)}
        />
      )}
      <div className="title">
        <input
          type="file"
          aria-label="Input file"
          accept=".csv,.tsv,.txt,.json"
          onClick={({ currentTarget }) => {
            // So that choosing the same file again, after editing it, counts as a change.
            currentTarget.value = "";
          }}
          onChange={(event) => loadInputs(event.target.files?.[0])}
        />
        <button type="button" disabled={!text} onClick={() => setField("inputs", "")}>
          Clear
        </button>
      </div>
    </details>
  );
}
