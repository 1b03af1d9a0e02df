import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { decodeLink, encodeLink } from "#dsl";
import { LONG_PROGRAM, linkTo, playgroundOn, test } from "./playground.ts";

const square = (value) => `int main() { EncInt a = ${value}; print(a * a); }`;
const excerptsOn = (page) => page.getByRole("dialog").locator("pre");

async function finishedRun(app, source, printed) {
  await app.write(source);
  await app.press("Run");
  await expect(app.decrypted).toHaveText(printed);
  await expect(app.verdict).toHaveText("Verified");
}

test("two tabs that write different programs and close both keep both", async ({ page, app, context, address }) => {
  await app.write("int main() { EncInt first; }");
  const second = await context.newPage();
  await second.goto(address);
  await expect(playgroundOn(second).editor).toContainText("first");
  await playgroundOn(second).write("int main() { EncInt second; }");
  await Promise.all([page.close(), second.close()]);
  const third = await context.newPage();
  await third.goto(address);
  await playgroundOn(third).press("Documents");
  await expect(excerptsOn(third)).toHaveText([/second/, /first/]);
});

test("a finished result stays through a double click, a cancelled run and a failed one", async ({ page, app }) => {
  await app.write(square(7));
  await page.getByRole("button", { name: "Run", exact: true }).dblclick();
  await expect(app.verdict).toHaveText("Verified");
  await page.getByLabel("Server", { exact: true }).check();
  await page.route("**/api/runs", () => {});
  await app.press("Run");
  await expect(app.lastFinished).toContainText(/Verified.*49/);
  await app.press("Cancel");
  await expect(app.verdict).toHaveText("Cancelled");
  await page.route("**/api/runs", (route) => route.abort());
  await app.press("Run");
  await expect(app.verdict).toHaveText("Failed");
  await page.reload();
  await expect(app.lastFinished).toContainText(/Verified.*49/);
  await app.unfold("History");
  const runs = page.getByRole("list", { name: "Runs" }).getByRole("listitem");
  await expect(runs).toHaveText([/Failed/, /Cancelled/, /printed 49Verified/]);
  await page.getByRole("button", { name: "Remove run 3" }).dblclick();
  await expect(runs).toHaveCount(2);
  await app.press("Undo");
  await expect(runs).toHaveCount(3);
});

test("a file of 6 MB, what is typed after it, many prints and a pinned result all outlast a reload", async ({
  page,
  app,
}) => {
  await finishedRun(app, square(7), "49");
  await app.press("Pin");
  await app.write("input EncInt[] x = {1};\nint main() { for (int i = 0; i < x.size; i++) print(x[i]); }");
  await app.choose("clear");
  await app.unfold("Inputs");
  const rows = Array.from({ length: 12_000 }, (_, i) => `${i},${"n".repeat(500)}`);
  await app.give(() => app.press("Choose a file"), "large.csv", `x,note\n${rows.join("\n")}`);
  await app.press("Run");
  await expect(app.result).toContainText("11800 more prints");
  await app.editor.click();
  await page.keyboard.type(" // typed later");
  await page.reload();
  await expect(app.editor).toContainText("typed later");
  await expect(app.result).toContainText("11800 more prints");
  await expect(page.getByRole("tabpanel")).toContainText("The file has 5.7");
  await app.tab("Compare");
  await expect(app.rows).toHaveText([/SEAL BFV.*Unpin/, /Finished/]);
});

test("whatever replaces the text can be undone, with its settings, and redone", async ({ page, app }) => {
  await app.menu("Lessons", "1. Your first ciphertext");
  await expect(app.editor).toContainText("price");
  await finishedRun(app, square(12), "144");
  await app.choose("seal-bgv");
  for (const [replace, text] of [
    [() => app.openExample("Auction: comparison with gates"), "bids"],
    [() => app.give(() => app.menu("File", "Open a program…"), "other.t2", square(99)), "99"],
    [() => app.press("Show the solution"), "delivery - 5"],
  ]) {
    await replace();
    await expect(app.editor).toContainText(text);
    await page.keyboard.press("ControlOrMeta+z");
    await expect(app.editor).toContainText("a = 12");
    await expect(page.getByLabel("Backend", { exact: true })).toHaveValue("seal-bgv");
    await expect(app.decrypted).toHaveText("144");
    await expect(app.notice).toHaveCount(0);
  }
  await app.editor.click();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(app.name).toHaveValue("Your first ciphertext: solution");
});

test("cleared inputs come back, and so does the version of an earlier run", async ({ page, app }) => {
  await app.unfold("Inputs");
  await page.getByLabel("Input values").fill('{"hours": [2], "rates": [3]}');
  await app.press("Clear");
  await app.press("Undo");
  await app.press("Run");
  await expect(app.decrypted).toHaveText("6");
  await app.write(square(3));
  await app.press("Go back to that version");
  await expect(app.editor).toContainText("hours");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.editor).toContainText("a = 3");
});

test("a double click on Delete deletes one document, which Undo brings back", async ({ page, app }) => {
  for (const name of ["One", "Two", "Three"]) {
    await app.menu("File", "New program");
    await app.name.fill(name);
  }
  await app.press("Documents");
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("listitem", { name: "Two" }).getByRole("button", { name: "Delete" }).dblclick();
  await expect(dialog.locator("del")).toHaveText(["Two"]);
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(dialog.locator("del")).toHaveCount(0);
  await page.reload();
  await app.press("Documents");
  await expect(dialog.locator("h3")).toHaveText(["Three", "Two", "One"]);
});

test("a link's results stay through a run that was going, and each gets its new run beside it", async ({
  page,
  app,
  address,
}) => {
  await finishedRun(app, square(2), "4");
  await app.press("Pin");
  await finishedRun(app, square(3), "9");
  const link = decodeLink(new URL(await app.share()).hash);
  await app.write(LONG_PROGRAM);
  await app.press("Run");
  await app.press("Run here anyway");
  await page.goto(`${address}#${encodeLink({ ...link, name: "Theirs" })}`);
  await expect(app.rows).toHaveText([/Claimed/, /Claimed/]);
  await app.press("Cancel");
  await app.press("Run them again here");
  await expect(app.rows).toHaveText([/another version.*Claimed/, /Claimed/, /another version.*Verified/, /Verified/]);
  await app.rows.first().getByRole("button", { name: "SEAL BFV" }).click();
  await expect(page.getByRole("region", { name: "Side by side" })).toContainText("Run again here");
  await app.menu("File", "Documents…");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/^Theirs.*4 runs/, /^Payroll.*3 runs/]);
});

test("each document is saved under its own name", async ({ page, app, address }) => {
  const savedName = async () =>
    (await Promise.all([page.waitForEvent("download"), page.keyboard.press("ControlOrMeta+s")]))[0].suggestedFilename();
  await app.give(() => app.menu("File", "Open a program…"), "wages.v2.t2", square(5));
  await expect(app.editor).toContainText("a = 5");
  expect(await savedName()).toBe("wages.v2.t2");
  await app.openExample("Auction: comparison with gates");
  expect(await savedName()).toBe("Auction - comparison with gates.t2");
  await page.goto(`${address}#${linkTo(square(6), { name: "../theirs" })}`);
  await expect(app.editor).toContainText("a = 6");
  expect(await savedName()).toMatch(/^[^/]*theirs\.t2$/);
});

test("what the first release stored is in the documents", async ({ page, app }) => {
  const fixture = (name) => readFileSync(new URL(`../../web/test/fixtures/${name}-1.json`, import.meta.url), "utf8");
  const session = JSON.stringify({ ...JSON.parse(fixture("session")), batch: undefined });
  await expect(app.editor).toContainText("hours");
  await page.evaluate(
    ([draft, results]) => {
      sessionStorage.clear();
      localStorage.setItem("fhe-playground.draft", draft);
      sessionStorage.setItem("fhe-playground.session", results);
    },
    [fixture("draft"), session],
  );
  await page.reload();
  await expect(app.editor).toContainText("print(größe *");
  await expect(app.decrypted).toHaveText(["18014402800254975", "0"]);
  await app.press("Documents");
  await expect(excerptsOn(page)).toHaveCount(2);
});

test("a browser that stores nothing says so, and still runs", async ({ page, app }) => {
  await page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  await page.reload();
  await expect(app.notice).toContainText("will not store anything");
  await finishedRun(app, square(4), "16");
});
