import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { beforeEach } from "vitest";
import { blankReport } from "#runtime";
import { createClaims } from "../storage/claims.ts";
import { createKeeper } from "../storage/keeper.ts";
import { createDocuments } from "../stores/documents.ts";
import { createResults } from "../stores/results.ts";

export const texts = new Map();
export const storage = {
  readStored: (place, key, parse = String) =>
    texts.has(`${place} ${key}`) ? parse(texts.get(`${place} ${key}`)) : undefined,
  store: (place, key, text) => Boolean(texts.set(`${place} ${key}`, text)),
  forget: (place, key) => void texts.delete(`${place} ${key}`),
};

beforeEach(() => {
  texts.clear();
  globalThis.indexedDB = new IDBFactory();
});

export const programOf = (source, backend = "seal-bfv", form = {}) => ({ source, backend, runtime: "wasm", form });

export function reportOf({ backend }, status = "ok") {
  return { ...blankReport(backend, { runtime: "wasm", machine: { cpu: "", os: "" } }), status };
}

/** Gives the stores of one more tab of the same browser. */
export async function openTab() {
  const [notices, claims] = [[], createClaims(storage)];
  const { start, withArchive } = createKeeper((message) => notices.push(message));
  const results = createResults({ withArchive, isMeasuredByServer: async () => false });
  const documents = createDocuments({ withArchive, results, claim: claims.claim, runnableHere: (program) => program });
  await start();
  return {
    documents,
    results,
    notices,
    withArchive,
    close: claims.releaseAll,
    ran(program = documents.get().current.program, status = "ok", purpose = {}) {
      results.addOwn(documents.get().current.id, program, reportOf(program, status), purpose);
    },
    async listed() {
      await documents.refresh();
      return documents
        .get()
        .list.map(({ excerpt, runs }) => `${excerpt}: ${runs}`)
        .sort();
    },
  };
}
