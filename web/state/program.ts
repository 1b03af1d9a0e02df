/** The program being edited. */

import type { Example } from "#workloads";
import { documents } from "../stores/index.ts";
import type { Program } from "./draft.ts";
import type { FieldName } from "./form.ts";
import { programOf } from "./programs.ts";

export function useProgram(): Program {
  return documents.use(({ draft }) => draft.program);
}

export function currentProgram(): Program {
  return documents.get().draft.program;
}

export function setField(name: FieldName, text: string): void {
  documents.change({ form: { ...currentProgram().form, [name]: text } });
}

export function openExample(example: Example): void {
  documents.open(programOf(example, "wasm"));
}
