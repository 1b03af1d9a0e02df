import { ui } from "../stores/index.ts";
import { chooseProgram, saveProgram } from "./files.ts";
import { startRun } from "./run.ts";

const SHORTCUTS: Record<string, () => unknown> = {
  Enter: startRun,
  s: saveProgram,
  o: chooseProgram,
  z: ui.undoInEditor,
};

/** Shortcuts go with Ctrl, or ⌘ on a Mac. They work wherever the focus is, the editor included. */
export function listenForShortcuts(): void {
  const press = (event: KeyboardEvent): void => {
    const isPlain = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
    if (!isPlain || !Object.hasOwn(SHORTCUTS, event.key) || document.querySelector("dialog[open]")) return;
    // The editor and the text fields undo for themselves.
    if (event.key === "z" && (event.target as Element).closest("input:read-write, textarea, .editor")) return;
    event.preventDefault();
    event.stopPropagation();
    SHORTCUTS[event.key]();
  };
  addEventListener("keydown", press, true);
}
