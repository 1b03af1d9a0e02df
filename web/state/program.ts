/** The program being edited, and where and how it is to run. */

import { create } from "zustand";
import type { CompileRequest } from "#dsl";
import { EXAMPLES, type Example } from "#workloads";
import { DRAFT_KEY, type Draft, decodeDraft, encodeDraft, type Program } from "./draft.ts";
import { type FieldName, formOfOptions, optionsOfForm } from "./form.ts";
import { announce } from "./notice.ts";

function programOf({ source, backend, options }: Example): Program {
  return { source, backend, runtime: "wasm", form: formOfOptions(options) };
}

export const useDraft = create<Draft>(() => ({ program: programOf(EXAMPLES[0]), edited: false }));

export function useProgram(): Program {
  return useDraft((draft) => draft.program);
}

export function currentProgram(): Program {
  return useDraft.getState().program;
}

export function requestOf({ source, backend, form }: Program): CompileRequest {
  return { source, backend, options: optionsOfForm(form) };
}

/** Whether a result of one is also a result of the other. */
export function isSameProgram(a: Program, b: Program): boolean {
  return a.runtime === b.runtime && JSON.stringify(requestOf(a)) === JSON.stringify(requestOf(b));
}

/** What a person would be sorry to lose. */
function isSameWork(a: Program, b: Program): boolean {
  return a.source === b.source && a.form.inputs === b.form.inputs;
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

/** The user's own work is set aside, and not lost. */
export function openProgram(next: Program, isOwn = false): void {
  useDraft.setState(({ program, edited, earlier }) => {
    if (isSameWork(next, program)) return { program: next };
    return { program: next, edited: isOwn, earlier: edited ? program : isOwn ? undefined : earlier };
  });
}

export function openExample(example: Example): void {
  openProgram(programOf(example));
}

/** Each tab reloads its own draft, and a new tab starts from the latest of any. */
export function keepDraft(): void {
  try {
    const stored = sessionStorage.getItem(DRAFT_KEY) ?? localStorage.getItem(DRAFT_KEY);
    if (stored) useDraft.setState(decodeDraft(stored));
  } catch {
    announce("The saved draft could not be read, so this is the first example.");
  }
  let isKept = true;
  useDraft.subscribe((draft) => {
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(DRAFT_KEY, encodeDraft(draft));
      isKept = true;
    } catch {
      if (isKept)
        announce("This browser has no room to keep your draft, so a reload will lose it. Copy your text elsewhere.");
      isKept = false;
    }
  });
}
