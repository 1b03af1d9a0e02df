import { type ReactElement, useMemo } from "react";
import { figuresOf, hasValues, type Results, remarksOn, STUDY_FORMATS, type Study } from "#studies";
import { HAS_SERVER } from "../../state/mode.ts";
import { useIsRunning } from "../../state/run.ts";
import { exportStudy, studies } from "../../state/studies.ts";
import { Menu, MenuItem } from "../Menu.tsx";
import { Segments } from "../Segments.tsx";
import { FigureView } from "./FigureView.tsx";
import { Findings } from "./Findings.tsx";

const SIZES = [
  ["small", "Small, in this tab"],
  ["server", "Full, on the server"],
] as const;

function Controls({ study, all }: { study: Study; all: Results[] }): ReactElement {
  const [{ size, results, history, activity, isReading }, isBusy] = [studies.use((state) => state), useIsRunning()];
  const isPartway = history.at(-1)?.results.isComplete === false;
  return (
    <>
      <div className="title">
        {HAS_SERVER && (
          <Segments label="Size" choices={SIZES} value={size} onChoose={(chosen) => studies.open(study, chosen)} />
        )}
        <button
          type="button"
          className="primary"
          disabled={isBusy || isReading}
          onClick={activity ? studies.stop : () => studies.start(!isPartway)}
        >
          {activity ? "Stop" : isPartway ? "Carry on" : results ? "Run it again" : "Run the study"}
        </button>
        {isPartway && !activity && (
          <button type="button" disabled={isBusy} onClick={() => studies.start(true)}>
            Start again
          </button>
        )}
        <span className="quiet grows" role="status">
          {isBusy ? "A program is running, and would disturb the timings." : activity?.place}
        </span>
        {history.length > 1 && !activity && (
          <select
            aria-label="Run of the study"
            value={history.findIndex((run) => run.results === results)}
            onChange={(event) => studies.show(history[Number(event.target.value)].results)}
          >
            {[...history.entries()].map(([position, { startedAt, results: own }]) => (
              <option key={position} value={position}>
                {new Date(startedAt).toLocaleString()}
                {own.isComplete ? "" : ", stopped"}
              </option>
            ))}
          </select>
        )}
        {all.length > 0 && (
          <Menu title="Export">
            {Object.entries(STUDY_FORMATS).map(([name, { title }]) => (
              <MenuItem key={name} act={() => exportStudy(all, name as keyof typeof STUDY_FORMATS)}>
                {title}
              </MenuItem>
            ))}
          </Menu>
        )}
      </div>
      {activity && <progress aria-label="Progress" value={activity.done} max={activity.total} />}
    </>
  );
}

function Remarks({ title, remarks }: { title: string; remarks: string[] }): ReactElement {
  return (
    <ul className="remarks quiet" aria-label={title}>
      {[...new Set(remarks)].map((remark) => (
        <li key={remark}>{remark}</li>
      ))}
    </ul>
  );
}

export function StudyView({ study }: { study: Study }): ReactElement {
  const [results, brought] = [studies.use((view) => view.results), studies.use((view) => view.brought)];
  const all = useMemo(() => (results ? [results, ...brought] : brought), [results, brought]);
  const figures = all.length > 0 ? figuresOf(all).filter(hasValues) : [];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scrolling element no focus by itself.
    <div className="cards" tabIndex={0}>
      <section className="card" aria-label="About the study">
        <p>
          {study.description} {study.paper && <span className="quiet">After {study.paper}.</span>}
        </p>
        <Controls study={study} all={all} />
        {study.notes.length > 0 && (
          <details>
            <summary className="quiet">What differs from the paper</summary>
            <Remarks title="Departures" remarks={study.notes} />
          </details>
        )}
      </section>
      <Findings study={study} all={all} isClaimed={!results && all.length > 0} />
      {all.length > 0 && (
        <section className="card" aria-label="Measurements">
          <h2>Measurements</h2>
          <div className="charts">
            {figures.map((figure) => (
              <FigureView key={figure.title} figure={figure} />
            ))}
          </div>
          {figures.length > 0 && (
            <p className="quiet">A mark is the median, and its bar goes from the least to the most.</p>
          )}
          <Remarks title="Circumstances" remarks={remarksOn(all)} />
        </section>
      )}
    </div>
  );
}
