import type { ReactElement } from "react";
import { backendTitle } from "#dsl";
import { useChosenProgram } from "../state/choice.ts";
import { useEngineOf, useObstacle } from "../state/engines.ts";
import { movedTo } from "../state/places.ts";
import type { Program } from "../storage/records.ts";
import { ServerOffer } from "./ServerOffer.tsx";

function Status({ program }: { program: Program }): ReactElement | null {
  const engine = useEngineOf(program);
  if (!engine || engine.state === "ready") return null;
  const subject = `${backendTitle(program.backend)} for the ${{ wasm: "browser", native: "server", gpu: "server's GPU" }[program.runtime]}`;
  const isComing = engine.state === "building" || engine.state === "unbuilt";
  return (
    <section className={`card ${engine.state === "failed" ? "bad" : "caution"}`} aria-label="Engine">
      <h2>
        {subject} {isComing ? "is being built" : engine.state === "failed" ? "could not be built" : "is not installed"}
      </h2>
      {engine.state === "failed" ? <pre>{engine.detail}</pre> : <p>{engine.detail}</p>}
      {isComing && <progress aria-label="Build" />}
      {isComing && (
        <p className="quiet">This happens once, and takes a few minutes. A run that you start now will wait for it.</p>
      )}
      <ServerOffer />
    </section>
  );
}

/** Says nothing while the chosen engine is ready. A private run needs it in the browser as well as on the server. */
export function EngineStatus(): ReactElement | null {
  const [program, obstacle] = [useChosenProgram(), useObstacle()];
  if (obstacle) return null;
  return (
    <>
      {program.isPrivate && <Status program={movedTo("browser", program)} />}
      <Status program={program} />
    </>
  );
}
