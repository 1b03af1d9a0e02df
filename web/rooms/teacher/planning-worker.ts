/** Compiles a program for a room as the server will, to show what a capacity costs before anything is sent. */

import {
  asJson,
  type CompileRequest,
  compile,
  type Diagnostic,
  disclose,
  interfaceOf,
  openInterface,
  type ReadyLibrary,
  type RoomTraffic,
  type RunRequest,
  roomTrafficOf,
  type SecretInput,
  type Summary,
} from "#dsl";

export interface RoomQuestion {
  request: CompileRequest;
  capacity: number;
  /** `auto` chooses among these. */
  ready: ReadyLibrary[];
}

export interface RoomPlan extends Pick<Summary, "parameters" | "estimate">, RoomTraffic {
  /** This is all that the server and the participants are told. */
  sent: RunRequest;
  rowInputs: SecretInput[];
  /** By name, these are the secrets that are no arrays. */
  values: Record<string, unknown>;
}

export interface RoomForecast {
  diagnostics: Diagnostic[];
  plan?: RoomPlan;
}

function refusal(message: string): RoomForecast {
  return { diagnostics: [{ severity: "error", message }] };
}

function forecastOf({ request, capacity, ready }: RoomQuestion): RoomForecast {
  const target = { runtime: "native", room: { capacity }, ready } as const;
  const { summary: disclosed, disclosure } = disclose(request, target);
  if (!disclosure) return { diagnostics: disclosed.diagnostics };
  const { summary, compiled } = compile(disclosure.sent, target);
  if (!compiled) return { diagnostics: summary.diagnostics };
  const diagnostics = [...disclosure.diagnostics, ...summary.diagnostics];
  const { parameters, estimate } = summary;
  if (parameters.insecure)
    return refusal(
      "These parameters fall short of 128-bit security, so no student's page would use them. Leave them on automatic.",
    );
  const opened = openInterface(interfaceOf(compiled));
  const [{ inputs: own }, { inputs: rowInputs }] = opened.senders;
  const taken = own.map(({ name }) => [name, asJson(disclosure.taken.get(name)?.() ?? [])]);
  const sent = { ...disclosure.sent, backend: compiled.backend.id };
  const plan = { sent, parameters, estimate, rowInputs, values: Object.fromEntries(taken) };
  return { diagnostics, plan: { ...plan, ...roomTrafficOf(opened) } };
}

addEventListener("message", ({ data }: MessageEvent<RoomQuestion>) => postMessage(forecastOf(data)));
