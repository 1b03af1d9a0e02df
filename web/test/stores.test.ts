import { describe, expect, test } from "vitest";
import { ServerError } from "#private";
import { createResults } from "../stores/results.ts";
import { createRuns } from "../stores/runs.ts";
import { createSettings } from "../stores/settings.ts";
import { createStudies } from "../stores/studies.ts";
import { createUi } from "../stores/ui.ts";
import { programOf, reportOf, storage } from "./tabs.ts";

const runnableHere = (program) => program;

describe("runs", () => {
  function storesOn(carryOut) {
    const [results, settings] = [createResults({ withArchive: async () => undefined }), createSettings(storage)];
    const runs = createRuns({ ...settings, results, carryOut, blankReportOf: reportOf, runnableHere });
    return { results, settings, runs, statuses: () => results.get().all.map(({ report }) => report.status) };
  }
  const batch = { documentId: "", programs: [programOf("p"), programOf("p", "lattigo-bgv")], reuse: false };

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

test("a study's size shows before its stored runs are read, and a slow reading does not undo a later choice", async () => {
  const [study, answers] = [{ id: "powers" }, []];
  const studies = createStudies({ storedResults: () => new Promise((answer) => answers.push(answer)) });
  const openings = [studies.open(study, "small"), studies.open(study, "server")];
  expect(studies.get()).toMatchObject({ study, size: "server", isReading: true });
  studies.stop();
  answers[1]([{ startedAt: "server", results: {} }]);
  answers[0]([{ startedAt: "small", results: {} }]);
  await Promise.all(openings);
  expect(studies.get()).toMatchObject({ size: "server", isReading: false, history: [{ startedAt: "server" }] });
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
