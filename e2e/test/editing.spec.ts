import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("errors appear as you type, and go when they are mended", async ({ page, app }) => {
  await app.write("int main() {\n  EncInt total = 1;\n  print(totl);\n}");
  await expect(app.problems).toContainText("line 3 `totl` is not declared. Did you mean `total`?");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await app.problems.getByRole("button", { name: "line 3" }).click();
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowRight");
  await page.keyboard.type("a");
  await expect(app.problems).toContainText("No problems");
});

test("encrypted types, keywords and comments each have their own colour", async ({ app }) => {
  const colourOf = (text) =>
    app.editor
      .getByText(text)
      .first()
      .evaluate((element) => getComputedStyle(element).color);
  await expect
    .poll(
      async () => new Set(await Promise.all([/^EncInt$/, /^for$/, /^\/\/.What/, /^\s*total\s*\+=/].map(colourOf))).size,
    )
    .toBe(4);
});

test("a program that never ends is refused, and one for another scheme says where it can run", async ({ app }) => {
  await app.write("int main() { while (true) {} }");
  await expect(app.problems).toContainText("limit of 50,000,000 public steps");
  await app.write("int main() { EncDouble x = 1; print(x); }");
  await expect(app.plan).toContainText(/SEAL BFV cannot run this program.*seal-ckks/);
});

test("the text and the settings survive a reload, and an example does not destroy them", async ({ page, app }) => {
  await app.write("int main() { EncInt mine = ");
  await app.choose("lattigo-bgv");
  await page.reload();
  await expect(app.editor).toContainText("EncInt mine");
  await app.openExample("Variance: approximate reals");
  await app.openExample("Auction: comparison with gates");
  await expect(app.editor).toContainText("bids");
  await app.menu("File", "Earlier drafts…");
  await app.press("Open");
  await expect(app.editor).toContainText("EncInt mine");
  await expect(page.getByLabel("Backend")).toHaveValue("lattigo-bgv");
});

test("inputs come from a spreadsheet's file, and a bad cell is named", async ({ page, app }) => {
  await page.getByRole("heading", { name: "Inputs" }).click();
  const upload = (text) =>
    page.getByLabel("Input file").setInputFiles({ name: "pay.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await upload("\uFEFFPayroll\r\nHours;Rates\r\n10;20\r\n7,5;30\r\n");
  await expect(app.problems).toContainText("row 4, column A (Hours) is 7.5");
  await upload("\uFEFFPayroll\r\nHours;Rates\r\n10;20\r\n7;30\r\n");
  await expect(app.problems).toContainText("No problems");
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  await expect(app.decrypted).toHaveText("410");
});
