/** `backends`, `setup` and `calibrate`. */

import type { EngineState } from "#dsl";
import { BUILD_ORDER } from "#engines";
import { EngineBuilder, titleOf } from "../engines/builder.ts";
import { StatusLine } from "./status-line.ts";

export function showBuilds(builder: EngineBuilder): void {
  const line = new StatusLine();
  builder.onChange((id, { state, detail = "" }) => {
    const [, activity, count] = /^(.*?)( \(.*\))?$/s.exec(detail) ?? [];
    if (state === "building") line.show(`${titleOf(id)}: ${activity}`, count?.trim());
    else line.say(state === "ready" ? `${titleOf(id)} is ready.` : `${titleOf(id)} could not be built. ${detail}`);
  });
}

export function backendsCommand({ json }: { json?: boolean }): void {
  const backends = new EngineBuilder().availability();
  if (json) {
    console.log(JSON.stringify(backends));
    return;
  }
  const cell = (engine?: EngineState): string =>
    (engine?.state.replace("unbuilt", "built on first use") ?? "").padEnd(20);
  console.log(`${"backend".padEnd(16)}${"native".padEnd(20)}${"wasm".padEnd(20)}gpu`);
  for (const { id, engines } of backends)
    console.log(`${id.padEnd(16)}${cell(engines.native)}${cell(engines.wasm)}${cell(engines.gpu)}`.trimEnd());
  for (const reason of new Set(backends.flatMap(({ engines }) => Object.values(engines).map((each) => each?.detail)))) {
    if (reason) console.log(`\n${reason}`);
  }
}

export async function calibrateCommand(again = true): Promise<void> {
  await new EngineBuilder().calibrateAll(again, (id, slowdown) => {
    console.error(`${titleOf(id)} takes ${slowdown.toFixed(2)} times as long as on the reference machine.`);
  });
}

export async function setupCommand(): Promise<void> {
  const builder = new EngineBuilder();
  showBuilds(builder);
  if (!(await builder.buildAll())) process.exitCode = 1;
  await calibrateCommand(false);
  for (const id of BUILD_ORDER) {
    const { state, detail } = builder.stateOf(id);
    console.log(`${titleOf(id)}: ${state}${state === "unavailable" ? `. ${detail}` : ""}`);
  }
}
