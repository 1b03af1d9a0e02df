import type { ReactElement } from "react";
import { BACKENDS, backendOf, type Runtime } from "#dsl";
import { HAS_SERVER } from "../state/mode.ts";
import { useProgram } from "../state/program.ts";
import { startRun, useIsRunning } from "../state/run.ts";
import { documents, runs } from "../stores/index.ts";
import { Segments } from "./Segments.tsx";

const PLACES: [Runtime, string][] = [
  ["wasm", "Browser"],
  ["native", "Server"],
];

export function RunBar(): ReactElement {
  const { backend, runtime } = useProgram();
  const isRunning = useIsRunning();
  return (
    <div className="run-bar">
      <select
        aria-label="Backend"
        value={backend}
        onChange={(event) => documents.change({ backend: event.target.value })}
      >
        {!backendOf(backend) && <option value={backend}>Unknown backend</option>}
        {BACKENDS.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      {HAS_SERVER && (
        <Segments
          label="Where"
          choices={PLACES}
          value={runtime}
          onChoose={(place) => documents.change({ runtime: place })}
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
      <p className={runtime === "wasm" ? "quiet aside" : "quiet"}>
        {runtime === "wasm"
          ? "The keys are made in this tab, and your program and its values stay here."
          : "The server makes the keys and sees your program and its values. It is for benchmarks, and keeps nothing secret."}
      </p>
    </div>
  );
}
