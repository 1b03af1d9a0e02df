import type { ReactElement } from "react";
import { backendTitle, MEASURES, type Measure } from "#dsl";
import { placeOfReport } from "../../state/places.ts";
import { useProgram } from "../../state/program.ts";
import { isSameTask } from "../../state/programs.ts";
import { provenanceOf, verdictOf } from "../../state/provenance.ts";
import { removeResult, showResult } from "../../state/results.ts";
import { results, ui } from "../../stores/index.ts";
import type { Result } from "../../stores/results.ts";

/** Where the table has little room, the style sheet keeps only these columns, and at last only the first. */
const MAIN_MEASURES = ["totalMs", "evaluateMs", "memory"];

function classOf(id: string): string {
  const place = MAIN_MEASURES.indexOf(id);
  return `amount${place === 0 ? "" : place > 0 ? " second-rank" : " third-rank"}`;
}

function Heading({ id, title }: { id: string; title: string }): ReactElement {
  const { by, isDescending } = ui.use(({ sorting }) => sorting);
  const order = isDescending ? "descending" : "ascending";
  return (
    <th className={id === "backend" ? undefined : classOf(id)} aria-sort={by === id ? order : undefined}>
      <button type="button" className="sorts" onClick={() => ui.sortBy(id)}>
        {title}
      </button>
    </th>
  );
}

function Row({ result, measures }: { result: Result; measures: Measure[] }): ReactElement {
  const [{ number, report, isPinned }, { word, tone }] = [result, verdictOf(result)];
  const isCurrent = isSameTask(useProgram(), result.program);
  const name = `${backendTitle(report.backend)}, ${placeOfReport(report)}`;
  return (
    <tr>
      <th scope="row">
        <button type="button" className="link" onClick={() => showResult(result)}>
          {name}
        </button>
        <small>
          #{number} · {provenanceOf(result)}
          {!isCurrent && <span className="outdated"> · another version</span>}
        </small>
      </th>
      <td>
        <span className={`badge ${tone}`}>{word}</span>
        {report.parameters.insecure && <small className="wrong">Insecure</small>}
        <small className="actions">
          <button type="button" className="link" onClick={() => results.setPinned(result, !isPinned)}>
            {isPinned ? "Unpin" : "Pin"}
          </button>
          <button type="button" className="link" onClick={() => removeResult(result)}>
            Remove
          </button>
        </small>
      </td>
      {measures.map(({ id, of, format }) => {
        const amount = of(report);
        return (
          <td key={id} className={classOf(id)}>
            {amount === undefined ? "–" : format(amount)}
          </td>
        );
      })}
    </tr>
  );
}

export function ResultsTable({ results }: { results: Result[] }): ReactElement {
  const measures = MEASURES.filter(({ of }) => results.some(({ report }) => of(report) !== undefined));
  return (
    <div className="results">
      <table className="ruled" aria-label="Results">
        <thead>
          <tr>
            <Heading id="backend" title="Backend" />
            <th>Result</th>
            {measures.map(({ id, title }) => (
              <Heading key={id} id={id} title={title} />
            ))}
          </tr>
        </thead>
        <tbody>
          {results.map((result) => (
            <Row key={result.id} result={result} measures={measures} />
          ))}
        </tbody>
      </table>
      <p className="quiet narrow-only">A result's name leads to all its figures.</p>
    </div>
  );
}
