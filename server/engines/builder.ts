import { EventEmitter } from "node:events";
import { availableParallelism } from "node:os";
import {
  type Availability,
  BACKENDS,
  type EngineState,
  GPU_BACKEND,
  LIBRARIES,
  type Runtime,
  runtimeSchema,
} from "#dsl";
import { BUILD_ORDER, type EngineId, ensure, fingerprint, isBuilt, recipeFor, type Step } from "#engines";
import { calibrate, messageOf } from "#runtime";
import { type EngineName, engineIdOf } from "../running/engine-names.ts";
import { storedSlowdown, storeSlowdown } from "./calibrations.ts";
import { describeProgress, nodeHost } from "./host.ts";

const PLACES: Record<Runtime, string> = { wasm: "the browser", native: "the server", gpu: "the GPU" };

export function titleOf({ library, runtime }: EngineId): string {
  return `${LIBRARIES[library].name} for ${PLACES[runtime]}`;
}

/** Builds the engines one after another, and knows how far each is. */
export class EngineBuilder {
  private readonly unfinished = new Map<Step, EngineState>();
  private readonly changes = new EventEmitter<{ change: [EngineId, EngineState] }>().setMaxListeners(0);

  constructor(
    private readonly wants: (id: EngineId) => boolean = () => true,
    private readonly recipeOf: (id: EngineId) => Step | string = recipeFor,
  ) {}

  stateOf(id: EngineId): EngineState {
    const recipe = this.wants(id) ? this.recipeOf(id) : "No worker has this engine. A run will wait for one.";
    if (typeof recipe === "string") return { state: "unavailable", detail: recipe };
    if (isBuilt(recipe))
      return {
        state: "ready",
        build: fingerprint(recipe),
        slowdown: storedSlowdown(id),
        cores: availableParallelism(),
      };
    return this.unfinished.get(recipe) ?? { state: "unbuilt" };
  }

  /** A server's native engines are those of its runners. */
  availability(nativeOf = (name: EngineName): EngineState => this.stateOf(engineIdOf(name))): Availability[] {
    return BACKENDS.map(({ id, title, library }) => {
      const engines: Availability["engines"] = library
        ? { native: nativeOf(library), wasm: this.stateOf({ library, runtime: "wasm" }) }
        : { native: { state: "ready" }, wasm: { state: "ready" } };
      if (id === GPU_BACKEND) engines.gpu = nativeOf("gpu");
      return {
        id,
        title,
        runtimes: runtimeSchema.options.filter((runtime) => engines[runtime]?.state === "ready"),
        engines,
      };
    });
  }

  onChange(listener: (id: EngineId, state: EngineState) => void): void {
    this.changes.on("change", listener);
  }

  /** A failure leaves the other engines to be built. Returns whether there was none. */
  async buildAll(order = BUILD_ORDER): Promise<boolean> {
    const wanted = order
      .filter((id) => this.stateOf(id).state === "unbuilt")
      .map((id) => ({
        id,
        step: this.recipeOf(id) as Step,
      }));
    for (const { step } of wanted) this.unfinished.set(step, { state: "building", detail: "Waiting for other builds" });
    let succeeded = true;
    for (const { id, step } of wanted) {
      const update = (state: EngineState): void => {
        this.unfinished.set(step, state);
        this.changes.emit("change", id, this.stateOf(id));
      };
      try {
        await ensure(step, (progress) => update({ state: "building", detail: describeProgress(progress) }));
        update({ state: "unbuilt" });
      } catch (error) {
        succeeded = false;
        update({ state: "failed", detail: messageOf(error) });
      }
    }
    return succeeded;
  }

  /** Measures each engine that is ready and, unless `again`, has not been measured. The machine should be quiet. */
  async calibrateAll(again: boolean, done: (id: EngineId, slowdown: number) => void = () => {}): Promise<void> {
    for (const id of BUILD_ORDER) {
      const { state, slowdown } = this.stateOf(id);
      if (state !== "ready" || (slowdown !== undefined && !again)) continue;
      const measured = await calibrate(id.library, nodeHost(id.runtime));
      if (Number.isFinite(measured)) storeSlowdown(id, measured);
      done(id, measured);
    }
  }
}
