import { describe, expect, test } from "vitest";
import { blankReport } from "#runtime";
import { ServerError } from "../running/api.ts";
import { SHELF_KEY } from "../state/draft.ts";
import { createDocuments } from "../stores/documents.ts";
import { createResults } from "../stores/results.ts";
import { createRuns } from "../stores/runs.ts";
import { createSettings } from "../stores/settings.ts";
import { createUi } from "../stores/ui.ts";

const programOf = (source, backend = "seal-bfv") => ({ source, backend, runtime: "wasm", form: {} });
const reportOf = ({ backend }) => blankReport(backend, { runtime: "wasm", machine: { cpu: "", os: "" } });
const runnableHere = (program) => program;

function storageIn(texts = new Map(), hasRoom = true) {
  return {
    readStored: (place, key, parse = String) => (texts.has(place + key) ? parse(texts.get(place + key)) : undefined),
    store: (place, key, text) => hasRoom && Boolean(texts.set(place + key, text)),
  };
}

describe("documents", () => {
  function kept(storage, ui = createUi()) {
    const documents = createDocuments({ ...storage, announce: ui.announce, runnableHere });
    documents.keep();
    return documents;
  }

  test("work that an example replaces is on the shelf of the next visit", () => {
    const storage = storageIn();
    const first = kept(storage);
    first.change({ source: "mine" });
    expect(first.open(programOf("an example"))).toBe(true);
    const { draft, shelf } = kept(storage).get();
    expect([draft.program.source, shelf.map(({ program }) => program.source)]).toEqual(["an example", ["mine"]]);
  });

  test("a browser with no room says so, and the work stays in the draft", () => {
    const ui = createUi();
    const documents = kept(storageIn(new Map(), false), ui);
    documents.change({ source: "mine" });
    documents.open(programOf("an example"));
    expect([ui.get().notice.message, documents.get().draft.earlier.source]).toEqual([
      expect.stringContaining("no room"),
      "mine",
    ]);
  });

  test("a newer playground's shelf is not overwritten", () => {
    const texts = new Map([[`localStorage${SHELF_KEY}`, '{"format":2}']]);
    const documents = kept(storageIn(texts));
    documents.change({ source: "mine" });
    documents.open(programOf("an example"));
    expect(texts.get(`localStorage${SHELF_KEY}`)).toBe('{"format":2}');
  });
});

describe("runs", () => {
  function storesOn(carryOut) {
    const [results, settings] = [createResults(async () => false), createSettings(storageIn())];
    const runs = createRuns({ ...settings, results, carryOut, blankReportOf: reportOf, runnableHere });
    return { results, settings, runs, statuses: () => results.get().all.map(({ report }) => report.status) };
  }
  const batch = { programs: [programOf("p"), programOf("p", "lattigo-bgv")], reuse: false };

  test("a batch goes on after a failure, and ends idle", async () => {
    const { runs, statuses } = storesOn(async ({ programs }) => {
      if (programs.length === 2) throw new Error("The worker is gone.");
      return reportOf(programs[0]);
    });
    await runs.start(batch);
    expect([statuses(), runs.get().activity]).toEqual([["failed", "ok"], undefined]);
  });

  test("cancelling keeps what was printed, and starts no more", async () => {
    const { runs, results, statuses } = storesOn((_, { signal, onEvent }) => {
      onEvent({ type: "output", index: 0, output: { values: [7] } });
      return new Promise((_resolve, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    });
    const running = runs.start(batch);
    runs.cancel();
    await running;
    expect([statuses(), results.get().all[0].report.outputs]).toEqual([["cancelled"], [{ values: [7] }]]);
  });

  test("a batch that needs a token carries on once it is given", async () => {
    const { runs, settings, statuses } = storesOn(async ({ programs }) => {
      if (settings.get().token === "") throw new ServerError("token_required", "A token is needed.");
      return reportOf(programs[0]);
    });
    await runs.start(batch);
    expect([statuses(), settings.get().demand.message]).toEqual([[], "A token is needed."]);
    settings.giveToken(" chalk\n");
    await expect.poll(statuses).toEqual(["ok", "ok"]);
    expect(settings.get()).toMatchObject({ token: "chalk", demand: undefined });
  });
});

test("only a pinned result outlasts a run of another program", () => {
  const results = createResults(async () => false);
  for (const source of ["pinned", "passing", "latest"]) {
    results.addOwn(programOf(source), reportOf(programOf(source)), {});
    if (source === "pinned") results.change(results.get().shown, { isPinned: true });
  }
  expect(results.get().all.map(({ program }) => program.source)).toEqual(["pinned", "latest"]);
});

test("a watcher hears only of the part that it selects", () => {
  const [ui, heard] = [createUi(), []];
  ui.watch(
    ({ sorting }) => sorting,
    (sorting) => heard.push(sorting.isDescending),
  );
  ui.sortBy("evaluateMs");
  ui.choose({ tab: "compare" });
  ui.sortBy("evaluateMs");
  expect(heard).toEqual([false, true]);
});
