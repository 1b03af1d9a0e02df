import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { playgroundOn, test } from "./playground.ts";

const checksOn = (page) => page.getByRole("region", { name: "Checks" });

test("a lesson's exercise is checked, a typed-in answer fails, and progress is kept", async ({ page, app }) => {
  await app.menu("Lessons", "1. Your first ciphertext");
  await app.press("Run");
  await expect(checksOn(page)).toContainText("Prints 35Yours: 36");
  const inputs = "input EncInt price = 12, quantity = 3, delivery = 4;";
  await app.write(`int main() { ${inputs} print(price * quantity - 1); }`);
  await app.press("Run");
  await expect(checksOn(page)).toContainText(/✓Prints 35✗Prints 44.*Yours: 39/);
  await app.write(`int main() { ${inputs} print(price * quantity + delivery - 5); }`);
  await app.press("Run");
  await expect(checksOn(page)).toContainText("Exercise done");
  await page.reload();
  await expect(checksOn(page)).toContainText("Exercise done");
  await app.press("Next lesson");
  await expect(page.getByRole("tab", { name: "Circuit" })).toHaveAttribute("aria-selected", "true");
  await app.press("Show the solution");
  await app.press("Run");
  await expect(checksOn(page)).toContainText("Exercise done");
  await app.press("Lessons");
  await expect(page.getByRole("menuitem", { name: "done" })).toHaveCount(2);
});

test("a teacher writes a lesson and shares it by link, and its text stays text", async ({ page, app, browser }) => {
  const fence = (name, text) => `\`\`\`${name}\n${text}\n\`\`\`\n`;
  const prose =
    '# Cubes\n\n<img src=x onerror="alert(1)"> **Cube** it. [a](javascript:alert(1)) ![picture](/icon.png)\n\n';
  const program = fence("program", "int main() { input EncInt x = 3; print(x); }");
  await app.menu("Lessons", "Write a lesson…");
  await page.getByLabel("The lesson's file").fill(prose + program + fence("check", "shows 27"));
  await expect(page.getByRole("dialog")).toContainText("`shows 27` is no check");
  await page.getByLabel("The lesson's file").fill(prose + program + fence("check", "prints 27"));
  await app.press("Share it");

  const theirs = await browser.newPage();
  const [student, lesson] = [playgroundOn(theirs), theirs.getByRole("region", { name: "Lesson" })];
  await theirs.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(lesson).toContainText(/Cubes.*<img src=x onerror="alert\(1\)"> Cube it. a picture/s);
  await expect(lesson.locator("img, [href^=javascript]")).toHaveCount(0);
  await student.write("int main() { input EncInt x = 3; print(x * x * x); }");
  await student.press("Run");
  await expect(checksOn(theirs)).toContainText("Exercise done");
  await theirs.close();
});

test("presenter mode has large type, and a theme can be chosen", async ({ page, app }) => {
  const sizeOf = (locator) => locator.evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));
  await app.menu("View", "Presenter mode");
  await app.menu("View", "Dark");
  await page.reload();
  for (const text of [app.editor, app.plan]) await expect.poll(() => sizeOf(text)).toBeGreaterThanOrEqual(18);
  await expect(page.locator(".monaco-editor").first()).toHaveCSS("background-color", "rgb(24, 26, 33)");
  await expect(page.locator("header")).toHaveCSS("background-color", "rgb(24, 26, 33)");
});

test("the embedded view runs in another site's frame, and the whole page does not load in one", async ({
  page,
  app,
  address,
}) => {
  await app.write("int main() { EncInt framed = 12; print(framed * framed); }");
  await app.menu("File", "Embed in a page…");
  const code = await page.getByLabel("Link", { exact: true }).inputValue();
  const course = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(`${code}<iframe title="Whole" src="${address}"></iframe>`),
  ).listen(0, "127.0.0.1");
  await once(course, "listening");
  const visitor = await page.context().newPage();
  await visitor.goto(`http://localhost:${course.address().port}/`);
  const frame = visitor.frameLocator("[title='FHE Playground']");
  await frame.getByRole("button", { name: "Run", exact: true }).click();
  await expect(frame.getByRole("region", { name: "Result", exact: true })).toContainText(/Verified.*144/);
  await expect(frame.getByLabel("Server")).toHaveCount(0);
  await expect(visitor.frameLocator("[title=Whole]").locator("#root")).toHaveCount(0);
  await visitor.close();
  course.close();
});
