import { expect } from "@playwright/test";
import { LONG_PROGRAM, test } from "./playground.ts";

test("every backend is ranked as you type, and the chosen ones run into a table and charts", async ({ page, app }) => {
  const ranked = page.getByRole("table", { name: "Backends" }).locator("tbody tr");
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
  expect(svg).toMatch(/^<svg[^>]*xmlns=.*OpenFHE CKKS.*Decrypt/s);
  expect(svg).not.toContain("var(--");
});

test("a constant is swept, and a point that cannot run says why", async ({ page, app }) => {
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
  await page.getByLabel("Vary").selectOption("ringDegree");
  await page.getByLabel("Over the values").fill("4096 8192");
  await page.getByLabel("And plot").selectOption("Key size");
  await app.press("Sweep on SEAL BFV");
  await expect(points).toHaveText([/^4096SEAL BFV[\d.]+ KiB/, /^8192SEAL BFV[\d.]+ [KM]iB/]);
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
  await app.press("Run on the server");
  await expect(app.result).toContainText(/Evaluating.*on the server/);
  await app.press("Cancel");
  await page.getByLabel("Browser", { exact: true }).check();
  await app.write(
    "#pragma modulus 257\nint main() { EncInt a = 1, s; for (int i = 0; i < 2100000; i++) s += a; print(s); }",
  );
  await expect(app.plan).toContainText(/cannot run this program in a tab.*2,000,000 nodes.*Use the server/);
});
