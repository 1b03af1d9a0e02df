import type { ReactElement } from "react";
import { analysis, documents } from "../../stores/index.ts";

/** It shows for as long as a document that came without its secrets still draws values in their place. */
export function StandIns(): ReactElement | null {
  const isWithheld = documents.use(({ current }) => current.isWithheld);
  const read = analysis.use(({ compilation }) => compilation.summary?.read);
  const drawn = read?.inputs.filter(({ from }) => from === "random").map(({ name }) => name) ?? [];
  if (!isWithheld || drawn.length === 0) return null;
  return (
    <section className="card caution" aria-label="Secrets withheld">
      <h2>The secrets were withheld</h2>
      <p>
        Whoever shared this left out their secret inputs and results. Random stand-ins are in the place of{" "}
        {drawn.join(", ")}, so a run here gives another answer than theirs. You can give your own values under Inputs.
      </p>
    </section>
  );
}
