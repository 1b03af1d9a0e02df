import { expect } from "@playwright/test";
import { roundedLike, SAVED_TABLE, STATISTICS } from "../spreadsheet.ts";
import { test } from "./playground.ts";

const PROGRAM = `// Wages
input EncInt[] hours = {1}, rates = {1};
input int bonus = 0;
int main() {
  EncInt total;
  for (int i = 0; i < hours.size; i++) total += hours[i] * rates[i];
  print(total + bonus);
}`;
const SHEET =
  "\uFEFFWeek 12\r\nName\tWorked (h)\t<b>Pay</b> per hour\r\nZoë\t10\t20 €\r\nAl\t7\t30 €\r\nTotal\t17\t\r\n";

test("columns are picked, files are merged, and a reload and a link keep both", async ({ page, app }) => {
  const picker = (name) => page.getByLabel(`Column for ${name}`);
  await app.write(PROGRAM);
  await app.choose("clear");
  await page.getByRole("heading", { name: "Inputs" }).click();
  await app.give(() => app.press("Choose a file"), "week.txt", Buffer.from(SHEET, "utf16le"));
  await expect(app.problems).toContainText("No row of the inputs names an input");
  await picker("hours").selectOption("Worked (h)");
  await picker("rates").selectOption("<b>Pay</b> per hour");
  const account = page.getByRole("region", { name: "What will be read" });
  await expect(account).toContainText('rates: 2 values from "<b>Pay</b> per hour", least 20, greatest 30');
  await expect(account).toContainText("Left out, row 5: a total");

  await app.give(() => app.press("Add a file"), "extra.json", '{"bonus": 5}');
  await expect(account).toContainText('bonus: 1 value from "bonus" in extra.json');
  await page.reload();
  await app.press("Run");
  await expect(app.decrypted).toHaveText("415");
  await expect(app.result).toContainText('hours: 2 values from "Worked (h)" in week.txt, least 7, greatest 10');

  const link = await app.share();
  await app.menu("File", "New program");
  await page.goto(link);
  await expect(app.verdict).toHaveText("Claimed");
  await app.unfold("Inputs");
  await expect(picker("hours")).toHaveValue("Worked (h)");
  await app.press("Remove extra.json");
  await app.press("Run");
  await expect(app.decrypted).toHaveText("410");
});

test("an example fetches its table when it is opened, and runs on it", async ({ app }) => {
  await app.openExample("Members in common: two lists of 100");
  await expect(app.name).toHaveValue("Members in common: two lists of 100");
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  await expect(app.decrypted).toHaveText("23");
});

test("a table as a spreadsheet saves it gives two columns' statistics, right to the digits shown", async ({
  page,
  app,
}) => {
  await app.openExample("Statistics: two columns of a spreadsheet");
  await page.getByRole("heading", { name: "Inputs" }).click();
  await app.give(() => app.press("Choose a file"), "biopsies.csv", SAVED_TABLE);
  await page.getByLabel("Column for x").selectOption("Radius (µm)");
  await page.getByLabel("Column for y").selectOption("Texture");
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  await expect(app.result).toContainText('x: 114 values from "Radius (µm)"');
  const shown = await app.decrypted.allInnerTexts();
  expect(shown).toEqual(STATISTICS.map((truth, print) => roundedLike(shown[print], truth)));
});

test("a precision that cannot be met is told before the run, which is then not called verified", async ({ app }) => {
  await app.write("// A small gap\nint main() {\n  EncDouble a = 1000000.001, b = 1000000;\n  print((a - b) * a);\n}");
  await app.choose("lattigo-ckks");
  await expect(app.problems).toContainText("can promise only");
  await app.press("Run");
  await expect(app.verdict).toHaveText("Imprecise");
});
