import { memo, type NamedExoticComponent, type ReactElement } from "react";
import { type Figure, tableOf } from "#studies";
import { studyChart } from "../../charts/study-specs.ts";
import { Chart } from "../Chart.tsx";
import { Scrolling } from "../Scrolling.tsx";

function Drawn({ figure }: { figure: Figure }): ReactElement {
  const { columns, rows } = tableOf(figure);
  return (
    <div>
      <Chart spec={studyChart(figure)} />
      <details>
        <summary className="quiet">The numbers</summary>
        <Scrolling>
          <table className="ruled" aria-label={figure.title}>
            <thead>
              <tr>
                {columns.map(({ title }) => (
                  <th key={title}>{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((cells) => (
                <tr key={cells[0]}>
                  {columns.map(({ title }, i) => (
                    <td key={title}>{cells[i]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scrolling>
      </details>
    </div>
  );
}

/** Only a chart that a result has changed is drawn again, since drawing takes time from the next run. */
export const FigureView: NamedExoticComponent<{ figure: Figure }> = memo(
  Drawn,
  (a, b) => JSON.stringify(a.figure) === JSON.stringify(b.figure),
);
