import { expect } from "@playwright/test";
import { decodeLink, encodeLink } from "#dsl";
import { playgroundOn, test } from "./playground.ts";

async function inNewContext(browser, link) {
  const page = await (await browser.newContext()).newPage();
  const posts = [];
  page.on("request", (request) => request.method() !== "GET" && posts.push(request.url()));
  await page.goto(link);
  return { ...playgroundOn(page), page, posts };
}

test("a link opens whole and runs nothing, and only what this server measured is taken as true", async ({
  page,
  app,
  browser,
  address,
}) => {
  await app.write("// <img src=x onerror=alert(1)> größe\nint main() { EncInt a = 20; print(a * a); }");
  await app.choose("seal-bgv");
  await page.getByLabel("Server").check();
  await page.getByRole("heading", { name: "Parameters", exact: true }).click();
  await page.getByLabel("Plaintext modulus").fill("257");
  await page.getByLabel("Repeats").fill("3");
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  const link = await app.share();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await app.press("Store a short link");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/\/s\/[\w-]{22}$/);

  const opened = await inNewContext(browser, await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(opened.editor).toContainText("<img src=x onerror=alert(1)> größe");
  await expect(opened.result).toContainText(/Measured by this server on .* as the server itself confirms/);
  await expect(opened.result).toContainText(/SEAL 4\.1\.2 · FHE Playground \d/);
  await expect(opened.result.locator("[aria-label=Repeats] tbody tr")).toHaveCount(3);
  await expect(opened.decrypted).toHaveText("143");
  await expect(opened.page.getByLabel("Server", { exact: true })).toBeChecked();
  expect(opened.posts).toEqual([]);
  await opened.page.close();

  const state = decodeLink(new URL(link).hash);
  state.results[0].timings.evaluateMs = 0.123;
  const forged = await inNewContext(browser, `${address}#${encodeLink(state)}`);
  await expect(forged.verdict).toHaveText("Claimed");
  await forged.press("Run again here");
  await expect(forged.verdict).toHaveText("Verified");
  await expect(forged.page.getByRole("region", { name: "Side by side" })).toContainText(
    /Claimed by the link.*Evaluate0\.12 ms.*The plan is unchanged/,
  );
  await forged.page.reload();
  await forged.tab("Compare");
  await expect(forged.rows).toHaveText([/Claimed by the link/, /Measured by this server/]);

  // Once edited, the page is a draft: a reload must not go back to the link.
  await forged.editor.click();
  await forged.page.keyboard.type(" // mine");
  await forged.page.reload();
  await expect(forged.editor).toContainText("// mine");
  await forged.page.close();
});

test("a link that is cut short or newer says so, and leaves the page usable", async ({ page, app, address }) => {
  for (const [ending, message] of [
    ["#v1.abc", "cut short or damaged"],
    ["#v2.abc", "newer playground"],
    ["s/abc", "no such short link"],
  ]) {
    await page.goto(address + ending);
    await expect(app.notice).toContainText(message);
    await expect(app.editor).toContainText("hours");
  }
});

test("results are exported in four formats, and another machine's are imported as claims", async ({ page, app }) => {
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  const exported = (format) => app.saved(() => app.menu("Export", format));
  expect(await exported("CSV")).toMatch(/^backend,runtime,status,.*\nseal-bfv,wasm,ok,/);
  expect(await exported("Markdown")).toContain("| SEAL BFV, wasm | verified |");
  expect(await exported("LaTeX")).toContain("SEAL BFV, wasm & verified &");
  const report = JSON.parse(await exported("JSON"));
  const theirs = { ...report, environment: { ...report.environment, cpu: "<b>Another</b>" } };

  const importing = () => app.menu("File", "Import reports…");
  await app.give(importing, "half.json", JSON.stringify(theirs).slice(0, 100));
  await expect(app.notice).toContainText("half.json: This is not a report: it is cut short");
  await app.give(importing, "theirs.json", `\uFEFF${JSON.stringify(theirs, null, 2).replaceAll("\n", "\r\n")}`);
  await expect(app.rows).toHaveText([/Measured in this browser.*Verified/, /Claimed by the file.*Claimed/]);
  expect(await exported("Markdown")).toMatch(/\| verified \|.*\| claimed \|/s);
  await app.rows.last().getByRole("button", { name: "SEAL BFV" }).click();
  await expect(page.getByRole("region", { name: "Side by side" })).toContainText("<b>Another</b>");
});
