import type { ReactElement } from "react";
import { AUTO_BACKEND, BACKENDS, backendOf, backendTitle, GPU_BACKEND } from "#dsl";
import { useChosenProgram } from "../state/choice.ts";
import { useHasGpu } from "../state/engines.ts";
import { HAS_SERVER, IS_EMBEDDED } from "../state/mode.ts";
import { PLACES, type Place, placeOf } from "../state/places.ts";
import { useProgram } from "../state/program.ts";
import { startRun, useIsRunning } from "../state/run.ts";
import { documents, runs } from "../stores/index.ts";
import { Segments } from "./Segments.tsx";

const CHOICES: [Place, string][] = [
  ["browser", "Browser"],
  ["server", "Server"],
  ["gpu", "GPU"],
  ["private", "Private"],
];

const MEANINGS: Record<Place, string> = {
  browser: "The keys are made in this tab, and your program and its values stay here.",
  server:
    "The server makes the keys and sees your program and its values. It is for benchmarks, and keeps nothing secret.",
  gpu: "The server runs TFHE-rs shortint on its graphics card. It makes the keys, and sees your program and its values.",
  private: "This tab encrypts the secret inputs and keeps the key. The server computes on what it cannot read.",
};

/** A card runs one backend, which `auto` then takes by itself. */
function backendFor(place: Place, backend: string): string {
  return place === "gpu" && backend !== AUTO_BACKEND ? GPU_BACKEND : backend;
}

export function RunBar(): ReactElement {
  const program = useProgram();
  const [{ backend }, place] = [program, placeOf(program)];
  const [isRunning, { backend: chosen }] = [useIsRunning(), useChosenProgram()];
  const hasGpu = useHasGpu();
  const isOffered = (each: Place): boolean =>
    each === "gpu" ? hasGpu || place === "gpu" : HAS_SERVER || each !== "server";
  return (
    <div className="run-bar">
      <select
        aria-label="Backend"
        value={backend}
        onChange={(event) => documents.change({ backend: event.target.value })}
      >
        {!backendOf(backend) && backend !== AUTO_BACKEND && <option value={backend}>Unknown backend</option>}
        <option value={AUTO_BACKEND}>Automatic{chosen !== backend && `: ${backendTitle(chosen)}`}</option>
        {BACKENDS.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      {(!IS_EMBEDDED || place === "private") && (
        <Segments
          label="Where"
          choices={CHOICES.filter(([each]) => isOffered(each))}
          value={place}
          onChoose={(where) => documents.change({ ...PLACES[where], backend: backendFor(where, backend) })}
        />
      )}
      <button
        type="button"
        className={isRunning ? "go" : "go primary"}
        aria-keyshortcuts="Control+Enter"
        onClick={isRunning ? runs.cancel : startRun}
      >
        {isRunning ? "Cancel" : "Run"}
      </button>
      <p className={place === "browser" ? "quiet aside" : "quiet"}>{MEANINGS[place]}</p>
    </div>
  );
}
