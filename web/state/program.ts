/** The program being edited, and where and how it is to run. */

import { create } from "zustand";
import { type CompileRequest, canonicalJson, type Options, type Runtime } from "#dsl";
import { EXAMPLES, type Example } from "#workloads";
import { DRAFT_KEY, type Draft, decodeDraft, encodeDraft, type Program } from "./draft.ts";
import { type FieldName, formOfOptions, optionsOfForm } from "./form.ts";
import { IS_EMBEDDED, runnableHere } from "./mode.ts";
import { announce } from "./notice.ts";
import { isSameWork, shelve, unshelve } from "./shelf.ts";
import { readStored, store } from "./storage.ts";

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

export const useDraft = create<Draft>(() => ({ program: programOf(EXAMPLES[0], "wasm"), edited: false }));

export function useProgram(): Program {
  return useDraft((draft) => draft.program);
}

export function currentProgram(): Program {
  return useDraft.getState().program;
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

export function changeProgram(change: Partial<Program>): void {
  useDraft.setState(({ program: before, edited }) => {
    const program = { ...before, ...change };
    return { program, edited: edited || !isSameWork(program, before) };
  });
}

export function setField(name: FieldName, text: string): void {
  changeProgram({ form: { ...currentProgram().form, [name]: text } });
}

/** The user's own work is set aside, and not lost. Returns whether there was any. */
export function openProgram(
  next: Program,
  { isOwn = false, lesson }: { isOwn?: boolean; lesson?: string | undefined } = {},
): boolean {
  const { program, edited, earlier } = useDraft.getState();
  const isSame = isSameWork(next, program);
  const isSetAside = edited && !isSame;
  const isUnkept = isSetAside && !IS_EMBEDDED && !shelve(program);
  useDraft.setState({
    program: runnableHere(next),
    lesson,
    edited: isOwn || (edited && isSame),
    earlier: isUnkept ? program : earlier,
  });
  if (isOwn) unshelve(next);
  return isSetAside;
}

export function openExample(example: Example): void {
  openProgram(programOf(example, "wasm"));
}

/** Each tab reloads its own draft, and a new tab starts from the latest of any. */
export function keepDraft(): void {
  try {
    const stored = readStored("sessionStorage", DRAFT_KEY) ?? readStored("localStorage", DRAFT_KEY);
    const draft = stored && decodeDraft(stored);
    if (draft)
      useDraft.setState({
        ...draft,
        program: runnableHere(draft.program),
        earlier: draft.earlier && !shelve(draft.earlier) ? draft.earlier : undefined,
      });
  } catch {
    announce("The saved draft could not be read, so this is the first example.");
  }
  let wasKept = true;
  useDraft.subscribe((draft) => {
    const text = encodeDraft(draft);
    const isKept = [store("sessionStorage", DRAFT_KEY, text), store("localStorage", DRAFT_KEY, text)].every(Boolean);
    if (wasKept && !isKept)
      announce("This browser has no room to keep your draft, so a reload will lose it. Copy your text elsewhere.");
    wasKept = isKept;
  });
}
