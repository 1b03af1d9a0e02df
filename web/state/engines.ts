/** Which engines are ready, and how fast they are on the machine that will run them. */

import { create } from "zustand";
import { type Availability, backendOf, type EngineState, type LibraryId } from "#dsl";
import { messageOf } from "#runtime";
import { engineState, fetchAvailability, POLL_MS, pause } from "../running/api.ts";
import { runInWorker } from "../running/in-browser.ts";
import type { EngineSource } from "../workers/messages.ts";
import type { Program } from "./draft.ts";
import { IS_STATIC } from "./mode.ts";
import { announce } from "./notice.ts";

interface Engines {
  availability: Availability[];
  /** Measured in this tab. The server keeps its own. */
  browserSlowdowns: Partial<Record<LibraryId, number>>;
  calibrating: boolean;
}

const IDLE_POLL_MS = 30_000;

export const useEngines = create<Engines>(() => ({ availability: [], browserSlowdowns: {}, calibrating: false }));

export function useEngineOf({ backend, runtime }: Program): EngineState | undefined {
  return useEngines(({ availability }) => engineState(availability, backendOf(backend)?.library, runtime));
}

export function engineSource(): EngineSource {
  return { base: document.baseURI, availability: useEngines.getState().availability };
}

export function slowdownOf({ backend, runtime }: Program): number | undefined {
  const [{ availability, browserSlowdowns }, library] = [useEngines.getState(), backendOf(backend)?.library];
  return (
    library && (runtime === "wasm" ? browserSlowdowns[library] : engineState(availability, library, runtime)?.slowdown)
  );
}

export function coresOf({ backend, runtime }: Program): number | undefined {
  if (runtime === "wasm") return navigator.hardwareConcurrency;
  return engineState(useEngines.getState().availability, backendOf(backend)?.library, runtime)?.cores;
}

/** While the server is away, what it last said still holds: the browser has cached the engines that it has used. */
export async function watchEngines(): Promise<void> {
  for (;;) {
    const availability = await fetchAvailability(document.baseURI).catch(() => undefined);
    if (availability) useEngines.setState({ availability });
    if (availability && IS_STATIC) return;
    const isBuilding = availability?.some(({ engines }) =>
      Object.values(engines).some(({ state }) => state === "building"),
    );
    await pause(isBuilding === false ? IDLE_POLL_MS : POLL_MS);
  }
}

export async function calibrateBrowser(library: LibraryId): Promise<void> {
  useEngines.setState({ calibrating: true });
  try {
    const slowdown = await runInWorker({ task: "calibrate", library, ...engineSource() });
    useEngines.setState(({ browserSlowdowns }) => ({ browserSlowdowns: { ...browserSlowdowns, [library]: slowdown } }));
  } catch (error) {
    announce(`The calibration failed. ${messageOf(error)}`);
  }
  useEngines.setState({ calibrating: false });
}
