import { expect } from "@playwright/test";
import { LONG_PROGRAM, test } from "./playground.ts";

test("every backend is ranked as you type, and the chosen ones run into a table and charts", async ({ page, app }) => {
  const ranked = page.getByRole("region", { name: "Ranking" }).locator("tbody tr");
  await app.tab("Compare");
  await expect(ranked).toHaveCount(13);
  await expect(ranked.first()).toHaveText(/^SEAL B.V.*C\+\+ · MIT · exact integers.*ms.*MiB$/);
  await expect(ranked.filter({ hasText: "Lattigo CKKS" })).toContainText("EncInt needs exact integers");
  await app.write("int main() { EncDouble a = 1.5; print(a * a); }");
  await expect(ranked.first()).toContainText("CKKS");
  await expect(ranked.filter({ hasText: "TFHE-rs Boolean" })).toContainText("EncDouble needs CKKS");

  await page.getByLabel("Server", { exact: true }).check();
  await page.getByLabel("Repeats of each").selectOption("3");
  await expect(page.getByLabel("Choose OpenFHE CKKS")).toBeChecked();
  await app.press("Run the 3 chosen");
  await expect(app.rows).toHaveText(Array(3).fill(/CKKS, server.*Measured by this server.*Verified/));
  await app.press("Backend");
  await expect(app.rows).toHaveText([/^Lattigo/, /^OpenFHE/, /^SEAL/]);
  await app.press("Backend");
  await expect(app.rows).toHaveText([/^SEAL/, /^OpenFHE/, /^Lattigo/]);
  await app.unfold("More charts");
  await expect(
    page
      .locator(".chart")
      .filter({ has: page.getByRole("img") })
      .locator("h3"),
  ).toHaveText([
    "Time by phase",
    "Key and ciphertext sizes",
    "Peak memory",
    "Precision",
    /^Throughput/,
    "Evaluation in each repeat",
  ]);
  const svg = await app.saved(() => app.press("Download Time by phase as SVG"));
  expect(svg).toMatch(/^<svg[^>]*xmlns=.*OpenFHE CKKS, server.*Decrypt/s);
  expect(svg).not.toContain("var(--");
});

test("a constant is swept, and a point that cannot run says why", async ({ page, app, browser }) => {
  await app.write(
    "const int N = 2;\nint main() { EncInt[] v = {1, 2, 3, 4}; EncInt s; for (int i = 0; i < N; i++) s += v[i] * v[i]; print(s); }",
  );
  await app.tab("Compare");
  await expect(page.getByLabel("Vary")).toHaveValue("const N");
  await page.getByLabel("Over the values").fill("1..2, 5");
  await app.press("Sweep on SEAL BFV");
  const points = page.getByRole("table", { name: "Points" }).locator("tbody tr");
  await expect(points).toHaveText([/^1SEAL BFV[\d.]+ [mµ]s/, /^2SEAL BFV[\d.]+ [mµ]s/, /^5SEAL BFV.*index/i]);
  await expect(page.getByRole("img", { name: "Evaluate against N" })).toContainText("SEAL BFV");
  expect(await app.saved(() => app.menu("Export", "CSV"))).toMatch(
    /,swept,sweptValue,gpu\n.*,const N,1,\n.*,const N,2,\n/,
  );
  const other = await browser.newPage();
  await other.goto(await app.share());
  await expect(other.getByRole("table", { name: "Points" })).toContainText(/N.*1SEAL BFV.*Claimed2SEAL BFV.*5SEAL/);
  await other.close();
  await page.getByLabel("Vary").selectOption("ringDegree");
  await page.getByLabel("Over the values").fill("4096 8192");
  await page.getByLabel("And plot").selectOption("Key size");
  await app.press("Sweep on SEAL BFV");
  await expect(points).toHaveText([/^4096SEAL BFV[\d.]+ KiB/, /^8192SEAL BFV[\d.]+ [KM]iB/]);
  await app.editor.click();
  await page.keyboard.type(" ");
  await expect(page.getByRole("region", { name: "Sweep" }).locator("svg, table")).toHaveCount(0);
});

test("a result of another backend is not called outdated, and a failed one is not called measured", async ({
  page,
  app,
}) => {
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  await app.choose("seal-ckks");
  await expect(app.plan).toContainText("cannot run");
  await expect(app.result).not.toContainText("changed");
  await page.getByLabel("Server", { exact: true }).check();
  await app.press("Run");
  await expect(app.verdict).toHaveText("Unsupported");
  await app.tab("Compare");
  await expect(app.rows).toHaveText([/Measured in this browser/, /Tried on this serverUnsupported/]);
});

test("a pinned result stays through an edit, and is set beside the next", async ({ page, app }) => {
  await app.write("int main() { EncInt a = 3; print(a * a); }");
  await app.press("Run");
  await app.press("Pin");
  for (const [product, value] of [
    ["a * a * a", "27"],
    ["a * a * a * a * a", "243"],
  ]) {
    await app.write(`int main() { EncInt a = 3; print(${product}); }`);
    await app.press("Run");
    await expect(app.decrypted).toHaveText(value);
  }
  await expect(page.getByRole("region", { name: "Side by side" })).toContainText(/PinnedThis result.*Depth: 1 → 3/);
  await app.tab("Compare");
  await expect(app.rows).toHaveText([/another version.*Unpin/, /Pin/]);
});

test("a run that is too big for the tab says so first, and offers the server", async ({ page, app }) => {
  await app.write(LONG_PROGRAM);
  await expect(app.plan).toContainText(/In this tab it would take about .*Use the server/);
  await app.press("Run");
  await expect(page.getByRole("dialog")).toContainText("It will see your program");
  await expect(page.getByRole("button", { name: "Do not run it" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator("dialog, progress")).toHaveCount(0);
  await app.press("Run");
  await app.press("Run on the server");
  await expect(app.result).toContainText(/Evaluating.*on the server/);
  await app.press("Cancel");
  await page.getByLabel("Browser", { exact: true }).check();
  await app.write(
    "#pragma modulus 257\nint main() { EncInt a = 1, s; for (int i = 0; i < 2100000; i++) s += a; print(s); }",
  );
  await expect(app.plan).toContainText(/cannot run this program in a tab.*2,000,000 nodes.*Use the server/);
});
