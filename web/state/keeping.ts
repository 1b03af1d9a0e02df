/** A visit starts where the last one ended: with its document, its results, and any server run that is still going. */

import { moveFirstFormats } from "../storage/first-formats.ts";
import { finishWrites, leaveUnfinished } from "../storage/unfinished.ts";
import { claims, documents, keeper, results, runs, storage } from "../stores/index.ts";
import type { Batch } from "../stores/runs.ts";

const OPEN_KEY = "fhe-playground.open";
const RUNNING_KEY = "fhe-playground.running";

const { withArchive } = keeper;

/** A tab goes back to its own document, and a new tab to the latest of any. */
async function reopenLast(): Promise<void> {
  const moved = await withArchive((archive) => moveFirstFormats(archive, storage));
  const entries = (await withArchive((archive) => archive.entries())) ?? [];
  const [latest] = entries.filter(({ deletedAt }) => !deletedAt).sort((a, b) => b.savedAt - a.savedAt);
  for (const id of [storage.readStored("sessionStorage", OPEN_KEY), moved, latest?.id])
    if (id && (await documents.reopen(id))) return;
}

function keepServerRuns(): void {
  let kept: string | undefined;
  const keep = (batch: Batch | undefined): void => {
    const [earlier, documentId] = [kept, batch?.accepted && results.successorOf(batch.documentId)];
    kept = documentId;
    if (earlier && earlier !== documentId) void withArchive((archive) => archive.saveBatch(earlier, undefined));
    if (documentId) void withArchive((archive) => archive.saveBatch(documentId, batch));
    storage.store("sessionStorage", RUNNING_KEY, documentId ?? "");
  };
  runs.watch(({ batch }) => batch, keep);
  results.watch(
    ({ documentId }) => documentId,
    () => keep(runs.get().batch),
  );
}

/** The run of a tab that was closed goes on wherever its document is next opened first. */
async function resumeServerRun(): Promise<void> {
  const documentId = storage.readStored("sessionStorage", RUNNING_KEY) || documents.get().current.id;
  const batch = await withArchive((archive) => archive.batch(documentId));
  keepServerRuns();
  if (batch && claims.claim(documentId)) void runs.start({ ...batch, documentId });
  runs.watch(
    ({ batch: running }) => running?.accepted && running.documentId,
    (id) => id && claims.claim(id),
  );
}

export async function keepWork(): Promise<void> {
  await keeper.start();
  await withArchive((archive) => finishWrites(archive, storage));
  await reopenLast();
  const remember = (id: string): boolean => storage.store("sessionStorage", OPEN_KEY, id);
  remember(documents.get().current.id);
  documents.watch(({ current }) => current.id, remember);
  addEventListener("pagehide", () => {
    // The secret key goes with the tab, so nobody could read what the server is computing.
    if (runs.get().batch?.programs[0].isPrivate) runs.cancel();
    void withArchive(async (archive) => leaveUnfinished(archive, storage));
    claims.releaseAll();
  });
  // A page that comes back from the browser's cache may hold a document that another tab has changed since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  await resumeServerRun();
  void withArchive((archive) => archive.emptyBin());
}
