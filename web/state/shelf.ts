/** The drafts that were set aside, newest first. Every tab shares them, and only their author removes one. */

import { create } from "zustand";
import { canonicalJson } from "#dsl";
import { decodeShelf, encodeShelf, type Program, SHELF_KEY, type Shelved } from "./draft.ts";
import { readStored, store } from "./storage.ts";

export const useShelf = create<{ drafts: Shelved[] }>(() => ({ drafts: [] }));

/** What a person would be sorry to lose. */
export function isSameWork(a: Program, b: Program): boolean {
  return a.source === b.source && canonicalJson(a.form) === canonicalJson(b.form);
}

/** Returns whether the browser kept it. If not, it lasts as long as the tab. */
function change(changed: (drafts: Shelved[]) => Shelved[]): boolean {
  const drafts = changed(useShelf.getState().drafts);
  useShelf.setState({ drafts });
  return isReadable && store("localStorage", SHELF_KEY, encodeShelf(drafts));
}

/** A shelf that a newer playground wrote is not overwritten. */
let isReadable = true;

function reload(): void {
  try {
    const stored = readStored("localStorage", SHELF_KEY);
    if (stored) useShelf.setState({ drafts: decodeShelf(stored) });
  } catch {
    isReadable = false;
  }
}

export function shelve(program: Program): boolean {
  const at = new Date().toISOString();
  return change((drafts) => [{ program, at }, ...drafts.filter((each) => !isSameWork(each.program, program))]);
}

export function unshelve(program: Program): void {
  change((drafts) => drafts.filter((each) => !isSameWork(each.program, program)));
}

export function watchShelf(): void {
  addEventListener("storage", ({ key }) => key === SHELF_KEY && reload());
  reload();
}
