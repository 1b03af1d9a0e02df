import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const SCREENS = { laptop: { width: 1366, height: 768 }, phone: { width: 390, height: 844 } };

const SETTINGS = {
  "with Inputs and Parameters open": async (app) => {
    for (const card of ["Inputs", "Parameters"]) await app.unfold(card);
  },
  "in a lesson": (app) => app.menu("Lessons", "4. Depth and parameters"),
  "in a lesson in presenter mode": async (app) => {
    await app.menu("View", "Presenter mode");
    await app.menu("Lessons", "4. Depth and parameters");
  },
};

async function expectAnswerInView(page, app) {
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  for (const part of [app.verdict, app.decrypted]) await expect(part).toBeInViewport({ ratio: 1, timeout: 5000 });
  expect(await page.evaluate(() => scrollY)).toBe(0);
}

for (const [screen, size] of Object.entries(SCREENS)) {
  for (const [setting, arrange] of Object.entries(SETTINGS)) {
    test(`on a ${screen} ${setting}, the answer is in view after Run`, async ({ page, app }) => {
      await page.setViewportSize(size);
      await arrange(app);
      await expect(app.editor).toContainText(setting.includes("lesson") ? "65537" : "hours");
      await expectAnswerInView(page, app);
      await app.result.getByRole("button", { name: /^line/ }).click();
      await expect(page.locator(".monaco-editor .reached")).toBeInViewport();
    });
  }

  test(`on a ${screen}, Compare takes the whole window, and nothing in it scrolls or is cut off`, async ({
    page,
    app,
  }) => {
    await page.setViewportSize(size);
    await app.tab("Compare");
    await app.press("Run the 3 chosen");
    await expect(app.rows).toHaveCount(3);
    const overflowing = () =>
      page
        .getByRole("tabpanel")
        .evaluate((panel) =>
          [panel, ...panel.querySelectorAll("div, table")]
            .filter(
              (each) =>
                each.scrollWidth > each.clientWidth + 1 ||
                (each !== panel && getComputedStyle(each).overflowY === "auto"),
            )
            .map((each) => each.className),
        );
    await expect(app.editor).toBeHidden();
    await expect.poll(overflowing, { timeout: 5000 }).toEqual([]);
    await app.press("Show the program");
    await expect(app.editor).toBeVisible();
    await expect.poll(overflowing, { timeout: 5000 }).toEqual([]);
  });
}

for (const width of [390, 800, 1366]) {
  test(`in an embedded lesson ${width} pixels wide, the answer is in view after Run`, async ({ page, app }) => {
    await app.menu("Lessons", "1. Your first ciphertext");
    await expect(app.editor).toContainText("price");
    const link = await app.share();
    await page.setViewportSize({ width, height: 560 });
    await page.goto(link.replace("#", "?embed#"));
    await expect(app.editor).toContainText("price");
    await expectAnswerInView(page, app);
  });
}
