import type { ReactElement } from "react";
import { familyOf, formatBytes, formatMs, LIBRARIES, totalMs } from "#dsl";
import { PLACE_WORDS, placeOf } from "../../state/places.ts";
import { setField, useProgram } from "../../state/program.ts";
import { chosenIn, type Rank, runOn, useRanks } from "../../state/ranking.ts";
import { useIsRunning } from "../../state/run.ts";
import { inPageWords } from "../../state/wording.ts";
import { analysis, documents, ui } from "../../stores/index.ts";

function About({ rank: { backend } }: { rank: Rank }): ReactElement {
  const { language, licence } = LIBRARIES[backend.library];
  return <small className="quiet">{[language, licence, familyOf(backend).features.join(", ")].join(" · ")}</small>;
}

function Row({ rank, chosen }: { rank: Rank; chosen: string[] }): ReactElement {
  const { backend, estimate, reason, isChosen, isInsecure, isStale } = rank;
  const toggle = (): void =>
    ui.choose({ compared: isChosen ? chosen.filter((id) => id !== backend.id) : [...chosen, backend.id] });
  return (
    <tr aria-busy={isStale}>
      <td>
        <input
          type="checkbox"
          aria-label={`Choose ${backend.title}`}
          checked={isChosen}
          disabled={!estimate}
          onChange={toggle}
        />
      </td>
      <th scope="row" colSpan={estimate ? 1 : 3}>
        <button
          type="button"
          className="link"
          title="Make it the editor's backend"
          onClick={() => documents.change({ backend: backend.id })}
        >
          {backend.title}
        </button>{" "}
        {estimate && isInsecure && <span className="wrong">Insecure </span>}
        <About rank={rank} />
        {reason && <p className="reason">{inPageWords(reason)}</p>}
      </th>
      {estimate && <td className="amount">{formatMs(totalMs(estimate))}</td>}
      {estimate && <td className="amount">{formatBytes(estimate.peakMemoryBytes)}</td>}
    </tr>
  );
}

function RankTable({ title, ranks, chosen }: { title: string; ranks: Rank[]; chosen: string[] }): ReactElement {
  return (
    <table className="ruled" aria-label={title}>
      {ranks.some(({ estimate }) => estimate) && (
        <thead>
          <tr>
            <td />
            <th>Backend</th>
            <th className="amount">Time</th>
            <th className="amount">Memory</th>
          </tr>
        </thead>
      )}
      <tbody>
        {ranks.map((rank) => (
          <Row key={rank.backend.id} rank={rank} chosen={chosen} />
        ))}
      </tbody>
    </table>
  );
}

export function Ranking(): ReactElement {
  const [ranks, isRunning, program] = [useRanks(), useIsRunning(), useProgram()];
  const [chosen, isInvalid] = [
    chosenIn(ranks),
    analysis.use(({ compilation: { summary } }) => summary?.status === "invalid"),
  ];
  const [able, unable] = [ranks.filter(({ reason }) => !reason), ranks.filter(({ reason }) => reason)];
  const isHopeless = isInvalid && ranks.every(({ estimate }) => !estimate);
  return (
    <section className="card ranking" aria-label="Ranking">
      <div className="title">
        <h2 className="grows">Estimates, {PLACE_WORDS[placeOf(program)]}</h2>
        <select
          aria-label="Repeats of each"
          value={program.form.repeat ?? ""}
          onChange={(event) => setField("repeat", event.target.value)}
        >
          {[...new Set(["", "3", "5", "10", program.form.repeat ?? ""])].map((count) => (
            <option key={count} value={count}>
              {count ? `${count} times each` : "Once each"}
            </option>
          ))}
        </select>
        <button
          type="button"
          className="primary"
          disabled={isRunning || chosen.length === 0}
          onClick={() => runOn(chosen)}
        >
          Run the {chosen.length} chosen
        </button>
      </div>
      {isHopeless ? (
        <p className="quiet">The ranking comes back once the program compiles.</p>
      ) : (
        <div className="compiled">
          <RankTable title="Backends" ranks={able} chosen={chosen} />
          {unable.length > 0 && (
            <details className="fold" open={able.length === 0 || undefined}>
              <summary>
                <h3>{unable.length} cannot run it</h3>
              </summary>
              <RankTable title="Those that cannot run it" ranks={unable} chosen={chosen} />
            </details>
          )}
        </div>
      )}
    </section>
  );
}
