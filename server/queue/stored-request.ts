import { explain, type GpuWish, parseJson, type RunRequest, submissionSchema, TO_FIRST_FAULT } from "#dsl";
import { messageOf } from "#runtime";
import { type Evaluation, evaluationSchema } from "../private/stored.ts";
import { StoreDamaged } from "../store/faults.ts";
import type { RunStore } from "../store/runs.ts";

/** It is checked again, because an older server may have let in what this one refuses. Throws if it is no request. */
export function storedRequest(store: RunStore, id: string): GpuWish & { request: RunRequest; reuse: boolean } {
  const json = store.requestOf(id);
  if (json === undefined) throw new Error("Its request is missing from the store.");
  const { data, error } = submissionSchema.safeParse(parseJson(json), TO_FIRST_FAULT);
  if (error) throw new Error(explain(error)[0]);
  const { reuse = false, runtime, ...request } = data;
  return { request, reuse, runtime };
}

export function storedEvaluation(store: RunStore, id: string): Evaluation | undefined {
  const json = store.evaluationOf(id);
  return json === undefined ? undefined : evaluationSchema.parse(parseJson(json));
}

/** What the report says of a run that the server could not take further. */
export function setAsideMessage(error: unknown): string {
  if (error instanceof StoreDamaged) return error.publicMessage;
  const cause = messageOf(error).slice(0, 300).replace(/\.$/, "");
  return `The server set this run aside, because it could not read what was stored for it. ${cause}. Submit it again.`;
}
