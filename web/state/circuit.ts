/** The graph on show: folded by the compiler's worker, and laid out by ELK's. */

import { useEffect } from "react";
import { create } from "zustand";
import type { Fold, Stage } from "#dsl";
import { type Drawing, layOut } from "../charts/layout.ts";
import { LatestWorker } from "../running/latest-worker.ts";
import { jobOf, useCompilation } from "./compilation.ts";
import { highlight } from "./cursor.ts";

interface CircuitView {
  stage: Stage;
  fold?: Fold | undefined;
  opened: string[];
  drawing?: Drawing | undefined;
  /** Why there is no drawing. */
  absence?: string | undefined;
  isBusy: boolean;
}

export const useCircuit = create<CircuitView>(() => ({ stage: "written", opened: [], isBusy: true }));

export function refold(change: Pick<Partial<CircuitView>, "stage" | "fold">): void {
  useCircuit.setState({ ...change, opened: [] });
}

export function openGroup(key: string): void {
  useCircuit.setState(({ opened }) => ({ opened: [...new Set([...opened, key])] }));
}

const worker = new LatestWorker<"fold">();

/** For as long as the graph is on show. */
export function useDrawing(): void {
  const [program, { stage, fold, opened }] = [useCompilation((compilation) => compilation.program), useCircuit()];
  useEffect(() => {
    if (!program) return;
    const outdated = new AbortController();
    const show = (outcome: Pick<CircuitView, "drawing" | "absence">): void => {
      if (!outdated.signal.aborted)
        useCircuit.setState({ drawing: undefined, absence: undefined, isBusy: false, ...outcome });
    };
    useCircuit.setState({ isBusy: true });
    worker.ask(
      { task: "fold", ...jobOf(program), stage, folding: { fold, opened } },
      (part) =>
        "absence" in part
          ? show(part)
          : layOut(part.folded, outdated.signal).then(
              (drawing) => show({ drawing }),
              () => show({ absence: "The graph could not be laid out. Fold it further." }),
            ),
      (absence) => show({ absence }),
    );
    return () => {
      outdated.abort();
      worker.cancel();
      highlight(undefined);
    };
  }, [program, stage, fold, opened]);
}
