import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { LONG_PROGRAM, test } from "./playground.ts";

test("the library's code is linked both ways to the source, follows edits, and is downloaded", async ({
  app,
  page,
}) => {
  const listing = page.locator(".listing");
  await app.tab("Code");
  await expect(listing).toContainText("evaluator.multiply_inplace(total, rates);");
  await expect(listing).not.toContainText("38");
  await app.editor.getByText("+=").click();
  await expect(listing.locator(".marked")).toContainText("// line 9: total += hours[i] * rates[i];");
  await listing.getByText("// line 12").click();
  await expect(page.locator(".active-line-number")).toHaveText("12");
  await page.getByText("2 notes on the inputs' ranges").click();
  await expect(page.getByText("`hours` declares no range, so the export takes it to be 0 to 63.")).toBeVisible();

  await app.write(
    "int main() {\n  input EncUint<2> yes = 1, no = 2;\n  EncUint<2> both = yes & no;\n  print(both);\n}",
  );
  await app.choose("tfhe-boolean");
  await expect(listing).toContainText("|[yes_bit0, no_bit0]| [key.and(yes_bit0, no_bit0)]);");
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download the project")]);
  const files = unzipSync(await readFile(await download.path()));
  expect(download.suggestedFilename()).toBe("payroll-exact-integers-tfhe-boolean.zip");
  expect(strFromU8(files["payroll-exact-integers-tfhe-boolean/evaluator/circuit.rs"])).toBe(
    await listing.textContent(),
  );
  await page.getByLabel("File of the project").selectOption("README.md");
  await expect(listing).toContainText("| `yes` | 1 | 0 to 3 |");
});

test("a long circuit is a table, and what has no code says why", async ({ app, page }) => {
  await app.tab("Code");
  await app.write(LONG_PROGRAM);
  await app.choose("openfhe-bgv");
  await expect(page.getByText(/The first 1,500 of [\d,]+ lines/)).toBeVisible();
  await expect(page.getByLabel("File of the project")).toHaveValue("evaluator/steps.txt");
  await app.choose("clear");
  await expect(page.getByRole("tabpanel")).toContainText("The cleartext run has no library to export to.");
});
