import type { ReactElement } from "react";
import { chooseFile } from "../../state/download.ts";
import { importReports, rerunBrought } from "../../state/links.ts";
import { useIsRunning } from "../../state/run.ts";
import { useSortedResults } from "../../state/sorting.ts";
import { ExportMenu } from "../ExportMenu.tsx";
import { Progress } from "../Progress.tsx";
import { ResultsTable } from "./ResultsTable.tsx";

export function Measured(): ReactElement {
  const [results, isRunning] = [useSortedResults(), useIsRunning()];
  const brought = results.filter(({ origin }) => origin !== "here");
  return (
    <section className="card" aria-label="Measured">
      <div className="title">
        <h2 className="grows">Measured</h2>
        {brought.length > 0 && (
          <button type="button" disabled={isRunning} onClick={rerunBrought}>
            Run {brought.length === 1 ? "it" : "them"} again here
          </button>
        )}
        <button type="button" onClick={() => chooseFile(".json,.jsonl", importReports)}>
          Import
        </button>
        {results.length > 0 && <ExportMenu results={results} />}
      </div>
      <Progress />
      {results.length > 0 ? (
        <ResultsTable results={results} />
      ) : (
        !isRunning && (
          <p className="quiet">Results gather here as you run the program on other backends, or import reports.</p>
        )
      )}
    </section>
  );
}
