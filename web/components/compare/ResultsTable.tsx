import type { ReactElement } from "react";
import { backendTitle, MEASURES, type Measure } from "#dsl";
import { useProgram } from "../../state/program.ts";
import { isSameTask } from "../../state/programs.ts";
import { provenanceOf, verdictOf } from "../../state/provenance.ts";
import { results, ui } from "../../stores/index.ts";
import type { Result } from "../../stores/results.ts";
import { Scrolling } from "../Scrolling.tsx";

function Heading({ id, title }: { id: string; title: string }): ReactElement {
  const { by, isDescending } = ui.use(({ sorting }) => sorting);
  const order = isDescending ? "descending" : "ascending";
  return (
    <th className={id === "backend" ? undefined : "amount"} aria-sort={by === id ? order : undefined}>
      <button type="button" className="sorts" onClick={() => ui.sortBy(id)}>
        {title}
      </button>
    </th>
  );
}

function Row({ result, measures }: { result: Result; measures: Measure[] }): ReactElement {
  const [{ key, report, isPinned }, { word, tone }] = [result, verdictOf(result)];
  const isCurrent = isSameTask(useProgram(), result.program);
  const name = `${backendTitle(report.backend)}, ${report.runtime === "wasm" ? "browser" : "server"}`;
  const show = (): void => {
    results.show(key);
    ui.choose({ tab: "result" });
  };
  return (
    <tr>
      <th scope="row">
        <button type="button" className="link" onClick={show}>
          {name}
        </button>
        <small>
          #{key} · {provenanceOf(result)}
          {!isCurrent && <span className="outdated"> · another version</span>}
        </small>
      </th>
      <td>
        <span className={`badge ${tone}`}>{word}</span>
        {report.parameters.insecure && <small className="wrong">Insecure</small>}
        <small className="actions">
          <button type="button" className="link" onClick={() => results.change(key, { isPinned: !isPinned })}>
            {isPinned ? "Unpin" : "Pin"}
          </button>
          <button type="button" className="link" onClick={() => results.remove(key)}>
            Remove
          </button>
        </small>
      </td>
      {measures.map(({ id, of, format }) => {
        const amount = of(report);
        return (
          <td key={id} className="amount">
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
    <Scrolling className="slides">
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
            <Row key={result.key} result={result} measures={measures} />
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}
