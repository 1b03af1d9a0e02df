/** The program being edited, and the drafts that were set aside. */

import { EXAMPLES } from "#workloads";
import {
  DRAFT_KEY,
  type Draft,
  decodeDraft,
  decodeShelf,
  encodeDraft,
  encodeShelf,
  type Program,
  SHELF_KEY,
  type Shelved,
} from "../state/draft.ts";
import { isSameWork, programOf } from "../state/programs.ts";
import type { Storage } from "../state/storage.ts";
import { ownedStore, type Readable } from "./owned.ts";

interface DocumentsState {
  draft: Draft;
  /** The newest is first. Every tab shares these, and only their author removes one. */
  shelf: Shelved[];
}

export interface Documents extends Readable<DocumentsState> {
  change(change: Partial<Program>): void;
  /** The user's own work is set aside, and not lost. Returns whether there was any. */
  open(next: Program, how?: { isOwn?: boolean; lesson?: string | undefined }): boolean;
  closeLesson(): void;
  unshelve(program: Program): void;
  /** Takes up what another tab has stored. */
  reloadShelf(): void;
  /** Opens what was stored, and stores each change from then on. A tab has its own draft, and a new one the latest of any. */
  keep(): void;
}

interface Surroundings extends Storage {
  announce(message: string): void;
  runnableHere(program: Program): Program;
}

export function createDocuments({ readStored, store, announce, runnableHere }: Surroundings): Documents {
  const [documents, set] = ownedStore<DocumentsState>({
    draft: { program: programOf(EXAMPLES[0], "wasm"), edited: false },
    shelf: [],
  });
  const setDraft = (change: Partial<Draft>): void => set({ draft: { ...documents.get().draft, ...change } });
  // A shelf that a newer playground wrote is not overwritten.
  let [isKeeping, isShelfReadable] = [false, true];

  /** Returns whether the browser kept it. If not, it lasts as long as the tab. */
  function setShelf(added: Shelved[], without: Program): boolean {
    const shelf = [...added, ...documents.get().shelf.filter((each) => !isSameWork(each.program, without))];
    set({ shelf });
    return isKeeping && isShelfReadable && store("localStorage", SHELF_KEY, encodeShelf(shelf));
  }

  const shelve = (program: Program): boolean => setShelf([{ program, at: new Date().toISOString() }], program);

  function reloadShelf(): void {
    try {
      const stored = readStored("localStorage", SHELF_KEY);
      if (stored) set({ shelf: decodeShelf(stored) });
    } catch {
      isShelfReadable = false;
    }
  }

  function reloadDraft(): void {
    try {
      const stored = readStored("sessionStorage", DRAFT_KEY) ?? readStored("localStorage", DRAFT_KEY);
      if (!stored) return;
      const { program, earlier, ...rest } = decodeDraft(stored);
      setDraft({ ...rest, program: runnableHere(program), earlier: earlier && !shelve(earlier) ? earlier : undefined });
    } catch {
      announce("The saved draft could not be read, so this is the first example.");
    }
  }

  return {
    ...documents,
    change(change) {
      const { program: before, edited } = documents.get().draft;
      const program = { ...before, ...change };
      setDraft({ program, edited: edited || !isSameWork(program, before) });
    },
    open(next, { isOwn = false, lesson } = {}) {
      const { program, edited, earlier } = documents.get().draft;
      const isSame = isSameWork(next, program);
      const isSetAside = edited && !isSame;
      const isUnkept = isSetAside && isKeeping && !shelve(program);
      setDraft({
        program: runnableHere(next),
        lesson,
        edited: isOwn || (edited && isSame),
        earlier: isUnkept ? program : earlier,
      });
      if (isOwn) setShelf([], next);
      return isSetAside;
    },
    closeLesson: () => setDraft({ lesson: undefined }),
    unshelve: (program) => void setShelf([], program),
    reloadShelf,
    keep() {
      isKeeping = true;
      reloadShelf();
      reloadDraft();
      let wasKept = true;
      documents.watch(
        ({ draft }) => draft,
        (draft) => {
          const text = encodeDraft(draft);
          const isKept = [store("sessionStorage", DRAFT_KEY, text), store("localStorage", DRAFT_KEY, text)].every(
            Boolean,
          );
          if (wasKept && !isKept)
            announce(
              "This browser has no room to keep your draft, so a reload will lose it. Copy your text elsewhere.",
            );
          wasKept = isKept;
        },
      );
    },
  };
}
