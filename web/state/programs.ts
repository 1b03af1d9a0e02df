/** A program as the page holds it, and the ways in which two can be the same. */

import { type CompileRequest, canonicalJson, type Options, type Runtime } from "#dsl";
import type { Program } from "./draft.ts";
import { formOfOptions, optionsOfForm } from "./form.ts";

/** The editor keeps one kind of line ending and no byte-order mark, and offsets must agree with it. */
export function inEditorForm(source: string): string {
  return source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function programOf(request: { source: string; backend: string; options: Options }, runtime: Runtime): Program {
  return {
    source: inEditorForm(request.source),
    backend: request.backend,
    runtime,
    form: formOfOptions(request.options),
  };
}

export function requestOf({ source, backend, form }: Program): CompileRequest {
  return { source, backend, options: optionsOfForm(form) };
}

/** Whether they differ at most in the backend and the runtime. */
export function isSameTask(a: Program, b: Program): boolean {
  if (a.source !== b.source) return false;
  return a.form === b.form || canonicalJson(optionsOfForm(a.form)) === canonicalJson(optionsOfForm(b.form));
}

/** Whether a result of one is also a result of the other. */
export function isSameProgram(a: Program, b: Program): boolean {
  return a.runtime === b.runtime && a.backend === b.backend && isSameTask(a, b);
}

/** Whether they hold the same of what a person would be sorry to lose. */
export function isSameWork(a: Program, b: Program): boolean {
  return a.source === b.source && canonicalJson(a.form) === canonicalJson(b.form);
}
