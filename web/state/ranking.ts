/** Every backend's estimate for the program, kept up while Compare is in front. */

import { useMemo } from "react";
import { create } from "zustand";
import { ENCRYPTED_BACKENDS, type EncryptedBackend, type Estimate, type Summary, totalMs } from "#dsl";
import { engineState } from "../running/api.ts";
import { LatestWorker } from "../running/latest-worker.ts";
import { jobOf, useCompilation } from "./compilation.ts";
import type { Program } from "./draft.ts";
import { useEngines } from "./engines.ts";
import { HAS_SERVER } from "./mode.ts";
import { currentProgram, isSameTask } from "./program.ts";
import { runBatch, useRun } from "./run.ts";
import { useView } from "./view.ts";

export interface Rank {
  backend: EncryptedBackend;
  /** Present if it can run the program. */
  estimate?: Estimate | undefined;
  /** Why it cannot. With neither, it is still being compiled. */
  reason?: string | undefined;
  isInsecure: boolean;
  /** It is of an earlier version of the program. */
  isStale: boolean;
  isChosen: boolean;
}

interface Ranking {
  program?: Program | undefined;
  summaries: Record<string, { summary: Summary; program: Program }>;
  /** Until the user chooses, the best few are chosen. */
  chosen?: string[];
}

const CHOSEN_AT_FIRST = 3;

export const useRanking = create<Ranking>(() => ({ summaries: {} }));

const worker = new LatestWorker<"rank">();

function rank(): void {
  const [{ program, summary }, ranked] = [useCompilation.getState(), useRanking.getState().program];
  // Compiling for every backend would slow a run that is being timed.
  if (useRun.getState().batch?.programs[0].runtime === "wasm") {
    if (worker.cancel()) useRanking.setState({ program: undefined });
    return;
  }
  if (useView.getState().tab !== "compare" || !program || !summary) return;
  if (ranked?.runtime === program.runtime && isSameTask(ranked, program)) return;
  const record = (backend: string, of: Summary): void =>
    useRanking.setState(({ summaries }) => ({ summaries: { ...summaries, [backend]: { summary: of, program } } }));
  const jobs = ENCRYPTED_BACKENDS.map(({ id }) => jobOf({ ...program, backend: id }));
  useRanking.setState({ program });
  worker.ask(
    { task: "rank", jobs: jobs.map(({ request, target }) => ({ request, target: { ...target, suggests: false } })) },
    (part) => record(part.backend, part.summary),
    (message) => {
      const unanswered = ENCRYPTED_BACKENDS.filter(
        ({ id }) => useRanking.getState().summaries[id]?.program !== program,
      );
      for (const { id } of unanswered)
        record(id, { ...summary, status: "invalid", diagnostics: [{ severity: "error", message }] });
    },
  );
}

export function rankAsTyped(): void {
  for (const { subscribe } of [useCompilation, useView, useRun]) subscribe(rank);
}

/** The fastest first, and then those that cannot run it. */
export function useRanks(): Rank[] {
  const [{ program, summaries, chosen }, availability] = [useRanking(), useEngines((engines) => engines.availability)];
  return useMemo(() => {
    const ranks = ENCRYPTED_BACKENDS.map((backend) => {
      const { summary, program: of } = summaries[backend.id] ?? {};
      const engine = of && engineState(availability, backend.library, of.runtime);
      const elsewhere =
        HAS_SERVER && of?.runtime === "wasm"
          ? "Not built for the browser. It runs on the server."
          : "It is not installed here.";
      const lack =
        engine?.state === "unavailable" ? elsewhere : engine?.state === "failed" ? "Its build failed." : undefined;
      const reason = summary?.diagnostics.find(({ severity }) => severity === "error")?.message ?? lack;
      const isStale = program !== undefined && of !== program;
      return {
        backend,
        reason,
        estimate: reason ? undefined : summary?.estimate,
        isInsecure: !!summary?.parameters.insecure,
        isStale,
      };
    });
    const order = ({ estimate }: (typeof ranks)[number]): number => (estimate ? totalMs(estimate) : Number.MAX_VALUE);
    return ranks
      .sort((a, b) => order(a) - order(b))
      .map((each, place) => ({
        ...each,
        isChosen: !!each.estimate && (chosen?.includes(each.backend.id) ?? place < CHOSEN_AT_FIRST),
      }));
  }, [program, summaries, chosen, availability]);
}

export function chosenIn(ranks: Rank[]): string[] {
  return ranks.filter(({ isChosen }) => isChosen).map(({ backend }) => backend.id);
}

export function runOn(backends: string[]): Promise<void> {
  return runBatch({ programs: backends.map((backend) => ({ ...currentProgram(), backend })), reuse: true });
}
