import { readFileSync } from "node:fs";
import { IDBFactory } from "fake-indexeddb";
import { openDB } from "idb";
import { describe, expect, test } from "vitest";
import { comparedIn, sweepIn } from "../state/history.ts";
import { withSwept } from "../state/sweep.ts";
import { Archive } from "../storage/archive.ts";
import { moveFirstFormats, moveStudy } from "../storage/first-formats.ts";
import { finishWrites, leaveUnfinished } from "../storage/unfinished.ts";
import { openTab, programOf, reportOf, storage, texts } from "./tabs.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const DAY_MS = 86_400_000;

test("an example that is edited takes its runs along, and one that is only looked at is not listed", async () => {
  const { documents, ran, listed } = await openTab();
  documents.open({ name: "A", program: programOf("looked at") });
  documents.open({ name: "B", program: programOf("example") });
  ran();
  expect(await listed()).toEqual(["example: 1"]);
  documents.change({ source: "mine" });
  documents.open({ name: "B", program: programOf("example") });
  expect(await listed()).toEqual(["mine: 1"]);
});

test.each([
  [true, ["first: 1", "second: 1"]],
  [false, ["second: 1"]],
])("a second tab edits a copy if the first is still open: %s", async (isOpen, kept) => {
  const [first, second] = [await openTab(), await openTab()];
  first.documents.change({ source: "first" });
  first.ran();
  if (!isOpen) first.close();
  await second.documents.reopen(first.documents.get().current.id);
  second.documents.change({ source: "second" });
  await expect.poll(second.listed).toEqual(kept);
});

test("a run's result goes to its own document, whichever is open by then", async () => {
  const { documents, results, listed } = await openTab();
  const { id, program } = documents.get().current;
  documents.change({ source: "edited meanwhile" });
  documents.open({ name: "Link", program: programOf("a link") });
  results.addOwn(id, program, reportOf(program), {});
  expect([results.get().all, await listed()]).toEqual([[], ["edited meanwhile: 1"]]);
});

test("a large file is stored once for all of a document's runs, and comes back whole", async () => {
  const [first, second, inputs] = [await openTab(), await openTab(), "1,2\n".repeat(100_000)];
  first.documents.change({ form: { inputs } });
  for (let i = 0; i < 5; i++) first.ran();
  await second.documents.reopen(first.documents.get().current.id);
  await expect
    .poll(() => second.results.get().all.map(({ program }) => program.form.inputs === inputs))
    .toEqual(Array(5).fill(true));
  const parts = await (await openDB("fhe-playground")).getAll("parts");
  expect(parts.join("").length).toBeLessThan(1.1 * inputs.length);
});

test("the writes that a closing tab had not finished are finished by the next", async () => {
  const first = await openTab();
  first.documents.change({ source: "typed last" });
  first.ran();
  void first.withArchive(async (archive) => leaveUnfinished(archive, storage));
  // None of them reached this database.
  globalThis.indexedDB = new IDBFactory();
  const second = await openTab();
  await second.withArchive((archive) => finishWrites(archive, storage));
  expect(await second.listed()).toEqual(["typed last: 1"]);
});

test("a deleted document can come back for 30 days, and a removed run at once", async () => {
  const { documents, results, ran, withArchive, listed } = await openTab();
  documents.change({ source: "mine" });
  ran();
  results.remove(results.get().all[0])();
  await documents.setDeleted(documents.get().current.id, true);
  await withArchive((archive) => archive.emptyBin(Date.now() + 29 * DAY_MS));
  expect(await listed()).toEqual(["mine: 1"]);
  await withArchive((archive) => archive.emptyBin(Date.now() + 31 * DAY_MS));
  expect([await listed(), await (await openDB("fhe-playground")).count("parts")]).toEqual([[], 0]);
});

test("a newer playground's database is left alone, and the page says so and goes on", async () => {
  await openDB("fhe-playground", 2);
  const { documents, results, ran, notices } = await openTab();
  documents.change({ source: "mine" });
  ran();
  expect([notices, results.get().all.length]).toEqual([[expect.stringContaining("A newer playground")], 1]);
});

describe("the views", () => {
  const numbers = (shown) => shown.map(({ number }) => number);

  test("compare what is pinned and the latest program's finished runs, and the history keeps the rest", async () => {
    const { results, ran } = await openTab();
    for (const source of ["pinned", "passing", "latest", "latest"]) ran(programOf(source));
    ran(programOf("latest"), "cancelled");
    ran(programOf("latest", "lattigo-bgv"), "failed");
    results.setPinned(results.get().all[0], true);
    expect([numbers(comparedIn(results.get().all)), results.get().all.length]).toEqual([[1, 4, 6], 6]);
  });

  test("show a sweep only beside its own program", async () => {
    const [{ results, ran }, program] = [await openTab(), programOf("p", "seal-bfv", { defines: "M=1" })];
    const sweep = (sweepId, value, status) =>
      ran(withSwept(program, "const N", value), status, { role: "sweep", swept: "const N", sweepId });
    for (const [id, value, status] of [
      ["a", 1],
      ["b", 2],
      ["b", 3],
      ["c", 4, "cancelled"],
    ])
      sweep(id, value, status);
    const others = [programOf("q", "seal-bfv", program.form), programOf("p", "seal-bfv", { defines: "M=2" })];
    expect([program, ...others].map((each) => numbers(sweepIn(results.get().all, each)))).toEqual([[2, 3], [], []]);
  });
});

describe("what was stored opens whole", () => {
  test("from the first release's draft, shelf and session", async () => {
    const [draft, files, shelf, session] = ["draft-1", "draft-1-files", "shelf-1", "session-1"].map((name) =>
      fixture(`${name}.json`),
    );
    storage.store("localStorage", "fhe-playground.draft", files);
    storage.store("localStorage", "fhe-playground.shelf", shelf);
    storage.store("sessionStorage", "fhe-playground.draft", draft);
    storage.store("sessionStorage", "fhe-playground.session", session);
    const archive = await Archive.open();
    const open = await moveFirstFormats(archive, storage);
    const programs = await Promise.all(
      (await archive.entries()).map(async ({ id }) => (await archive.document(id)).program),
    );
    const { program, earlier } = JSON.parse(draft);
    expect(new Set(programs)).toEqual(new Set([program, earlier, JSON.parse(files).program]));
    expect([(await archive.document(open)).program, programs.length]).toEqual([JSON.parse(shelf).drafts[0].program, 3]);
    const { results, batch } = JSON.parse(session);
    expect(await archive.results(open)).toMatchObject(results.map(({ key: _, ...result }) => result));
    expect([await archive.batch(open), texts.size]).toEqual([batch, 0]);
  });

  test("from the first release's study", async () => {
    storage.store("localStorage", "fhe-playground.study.powers.small", fixture("study-1.txt"));
    const archive = await Archive.open();
    await moveStudy(archive, storage, "study.powers.small");
    const [{ json }] = await archive.studyRuns("study.powers.small");
    const exported = JSON.parse(fixture("../../../workloads/test/fixtures/study-results-1.json"));
    expect(exported).toMatchObject(JSON.parse(json));
    expect([JSON.parse(json).samples, texts.size]).toEqual([exported.samples, 0]);
  });

  test("from the first version of the database", async () => {
    const [stored, archive] = [JSON.parse(fixture("database-1.json")), await Archive.open()];
    const database = await openDB("fhe-playground");
    for (const [name, records] of Object.entries(stored))
      for (const [key, value] of records) await database.put(name, value, key);
    const [{ id, name }] = await archive.entries();
    const program = programOf("input EncInt x;", "seal-bfv", { inputs: "x\n7" });
    expect([name, (await archive.document(id)).program]).toEqual(["Größe", program]);
    expect(await archive.results(id)).toMatchObject([
      { program, isPinned: true, report: { outputs: [{}, { values: [0] }] } },
    ]);
    expect(await archive.batch(id)).toMatchObject({ programs: [program], accepted: { id: "0".repeat(32) } });
    expect(await archive.studyRuns("study.powers.small")).toMatchObject([
      { json: expect.stringContaining("Squarings") },
    ]);
  });

  test("from the first version of unfinished writes", async () => {
    storage.store("localStorage", "fhe-playground.unfinished", fixture("unfinished-1.json"));
    const archive = await Archive.open();
    await finishWrites(archive, storage);
    expect([(await archive.document("1-2")).program.source, texts.size]).toEqual(["typed last", 0]);
  });

  test("or stays where it is, if it cannot be read", async () => {
    storage.store("localStorage", "fhe-playground.shelf", '{"format":2}');
    expect([await moveFirstFormats(await Archive.open(), storage), texts.size]).toEqual([undefined, 1]);
  });
});
