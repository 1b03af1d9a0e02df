import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { seriousViolations, test } from "./playground.ts";

for (const [colorScheme, width] of [
  ["light", 1366],
  ["dark", 390],
]) {
  test(`no view has a serious violation or overflows, in ${colorScheme} at ${width} pixels`, async ({ page, app }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const check = async (shown) => {
      await expect(shown).toBeVisible();
      expect.soft(await seriousViolations(page)).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await check(page.locator(".gutter div"));
    await app.menu("Lessons", "3. Noise, and running out of it");
    await app.press("Measure the noise");
    await check(page.getByRole("img", { name: "Noise along" }).getByText("measured"));
    await app.press("Run");
    await check(app.verdict);
    await app.openExample("Payroll: exact integers");
    await app.tab("Compare");
    await expect(page.getByLabel("Choose Lattigo BGV")).toBeChecked();
    await app.press("Run the 3 chosen");
    await expect(app.rows).toHaveCount(3);
    await page.getByLabel("Vary").selectOption("opt");
    await app.press("Sweep on SEAL BFV");
    await check(page.getByRole("table", { name: "Points" }).locator("tbody tr").nth(2));
    await app.tab("Circuit");
    await check(page.locator(".node").first());
    await app.tab("Code");
    await check(page.locator(".listing"));
    await app.tab("Steps");
    await app.press("Start");
    await app.share();
    await check(page.locator(".seen"));
    for (const open of [
      () => app.press("Workloads"),
      () => app.press("Studies"),
      () => app.menu("Lessons", "Write a lesson…"),
      () => app.menu("File", "Documents…"),
      () => app.press("View"),
    ]) {
      await open();
      await check(page.locator("dialog, [role=menu]"));
      await page.keyboard.press("Escape");
    }
    await app.press("Studies");
    const results = readFileSync(new URL("../../workloads/test/fixtures/study-results-1.json", import.meta.url));
    await app.give(() => app.press("Open a study or its results…"), "results.json", results);
    await page.getByText("The numbers").first().click();
    await check(page.getByRole("img", { name: "Squarings: Evaluate" }));
  });
}

test("the keyboard alone opens a lesson, edits, leaves the editor, runs and changes the view", async ({
  page,
  app,
}) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  async function tabTo(locator) {
    const isFocused = () => locator.evaluate((element) => element.contains(document.activeElement));
    for (let presses = 0; presses < 30 && !(await isFocused()); presses++) await press("Tab");
    expect(await isFocused()).toBe(true);
  }
  await expect(app.editor).toContainText("hours");
  await tabTo(page.getByRole("button", { name: "Lessons" }));
  await press("Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await press("Enter");
  await expect(page.getByRole("region", { name: "Checks" })).toBeVisible();
  await tabTo(page.locator(".editor"));
  await press("ControlOrMeta+End", "ArrowUp", "ArrowUp", "End", "ArrowLeft", "ArrowLeft");
  await page.keyboard.type(" - 1");
  await press("Escape");
  await tabTo(page.getByRole("button", { name: "Run", exact: true }));
  await press("Enter");
  await expect(app.decrypted).toHaveText("35");
  await tabTo(page.getByRole("tablist"));
  await press("End");
  await expect(page.getByRole("tab", { name: "Code" })).toBeFocused();
  await press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Steps" })).toBeFocused();
  await tabTo(page.getByRole("button", { name: "Start", exact: true }));
  await press("Space");
  await expect(page.locator(".seen")).toHaveText("12");
});
