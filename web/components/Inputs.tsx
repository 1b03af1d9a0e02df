import type { ReactElement } from "react";
import { formatBytes } from "#dsl";
import { useCompilation } from "../state/compilation.ts";
import { chooseFile } from "../state/download.ts";
import { loadInputs } from "../state/files.ts";
import { setField, useProgram } from "../state/program.ts";
import { useView } from "../state/view.ts";

/** A text area grows slow past this many characters. */
const MOST_SHOWN = 100_000;

/** Only for a program that declares inputs, or while there are values to clear. */
export function Inputs(): ReactElement | null {
  const names = useCompilation(({ summary }) => summary?.inputs);
  const { inputs: text = "" } = useProgram().form;
  const isOpen = useView((view) => view.areInputsOpen);
  if (!names && !text) return null;
  return (
    <details
      className="card"
      open={isOpen}
      onToggle={({ currentTarget }) => useView.setState({ areInputsOpen: currentTarget.open })}
    >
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
        <button type="button" onClick={() => chooseFile(".csv,.tsv,.txt,.json", loadInputs)}>
          Choose a file
        </button>
        <span className="quiet grows">or drop one on the page</span>
        <button type="button" disabled={!text} onClick={() => setField("inputs", "")}>
          Clear
        </button>
      </div>
    </details>
  );
}
