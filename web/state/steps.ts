/** A real run, recorded operation by operation, and the place in it that the user is looking at. */

import { useEffect, useMemo } from "react";
import { create } from "zustand";
import type { Output, RunEvent } from "#dsl";
import { type CiphertextView, messageOf, type Step } from "#runtime";
import { runInWorker } from "../running/in-browser.ts";
import { highlight } from "./cursor.ts";
import type { Program } from "./draft.ts";
import { engineSource } from "./engines.ts";
import { currentProgram, requestOf } from "./program.ts";
import { useRun } from "./run.ts";

export const MOST_STEPS = 500;

interface Recording {
  program?: Program;
  steps: Step[];
  /** Each with the number of steps before it. */
  prints: { after: number; output: Output }[];
  /** An index into `steps`. */
  at: number;
  isRecording: boolean;
  failure?: string | undefined;
}

export const useSteps = create<Recording>(() => ({ steps: [], prints: [], at: 0, isRecording: false }));

let recording = new AbortController();

export function stopRecording(): void {
  recording.abort();
  useSteps.setState({ isRecording: false });
}

/** Always in the tab, which is where the secret key is. */
export async function record(): Promise<void> {
  stopRecording();
  recording = new AbortController();
  const [{ signal }, program] = [recording, currentProgram()];
  const request = requestOf({ ...program, form: { ...program.form, threads: "1", repeat: "", probe: "" } });
  useSteps.setState({ program, steps: [], prints: [], at: 0, isRecording: true }, true);
  const onEvent = (event: RunEvent): void => {
    if (event.type === "output")
      useSteps.setState(({ prints, steps }) => ({
        prints: [...prints, { after: steps.length, output: event.output }],
      }));
  };
  const onStep = (step: Step): void => {
    if (useSteps.getState().steps.length === MOST_STEPS) stopRecording();
    else useSteps.setState(({ steps }) => ({ steps: [...steps, step] }));
  };
  // A timed run must not wait behind this.
  const unsubscribe = useRun.subscribe(({ activity }) => activity && stopRecording());
  const failure = await runInWorker(
    { task: "steps", request, slowdown: undefined, ...engineSource() },
    { onEvent, onStep, signal },
  ).then(({ diagnostics }) => diagnostics.find(({ severity }) => severity === "error")?.message, messageOf);
  unsubscribe();
  if (!signal.aborted) useSteps.setState({ isRecording: false, failure });
}

/** What the evaluator has once the present step is done: its results, its operands, and then the newest. */
export function useLiveCiphertexts(): CiphertextView[] {
  const { steps, at } = useSteps();
  return useMemo(() => {
    const spent = new Set(steps.slice(0, at).flatMap((step) => step.spent));
    const held = steps.slice(0, at + 1).flatMap(({ results }) => results.filter(({ value }) => !spent.has(value)));
    const rank = (each: CiphertextView): number =>
      steps[at].results.includes(each) ? 0 : steps[at].operands.includes(each.value) ? 1 : 2;
    return held.sort((a, b) => rank(a) - rank(b) || b.value - a.value);
  }, [steps, at]);
}

export function useStepHighlight(step: Step | undefined): void {
  useEffect(() => {
    highlight(step?.span);
    return () => highlight(undefined);
  }, [step]);
}
