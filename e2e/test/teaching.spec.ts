import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { decodeLink } from "#dsl";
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
  await app.write(
    `int main() { input EncInt price = 12; input int quantity = 3, delivery = 4; print(price * quantity + delivery - 5); }`,
  );
  await app.press("Run");
  await expect(page.getByRole("region", { name: "Exercise" })).toContainText(/Not solved yet.*quantity is public/);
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
  await page.getByRole("menuitem", { name: "1. Your first" }).click();
  await expect(app.editor).toContainText("delivery - 5");
  await expect(checksOn(page)).toContainText("Exercise done");
});

test("the writer approves only a lesson that can be solved, which goes out without its solution", async ({
  page,
  app,
  browser,
}) => {
  await app.menu("Lessons", "Write a lesson…");
  const [field, status] = [page.getByLabel("The lesson's file"), page.getByRole("dialog").getByRole("status")];
  // It takes the name of the course's first lesson, and must not take its tick.
  const file = (await field.inputValue())
    .replace("My lesson", "Your first ciphertext")
    .replace("prints 35", "prints 35\ndepth <= 1");
  for (const [right, wrong, message] of [
    ["delivery - 5", "delivery - 6", "The solution fails the check “Prints 35”"],
    ["quantity);", "quantity + delivery - 5);", "passes every check already"],
  ]) {
    await field.fill(file.replace(right, wrong));
    await expect(status).toContainText(message);
    await expect(page.getByRole("button", { name: "Share it" })).toBeDisabled();
  }
  await field.fill(file);
  await app.press("Share it");
  await app.menu("File", "Embed in a page…");
  const linkOf = async () => /src="(.*?)"/.exec(await page.getByLabel("Link", { exact: true }).inputValue())[1];
  await expect(app.notice).toContainText(/course page.*solution is left out/);
  expect(decodeLink(new URL(await linkOf()).hash).lesson).not.toContain("- 5");
  await app.press("Include the solution");
  await expect(app.notice).toContainText("solution is included");

  const theirs = await browser.newPage();
  const student = playgroundOn(theirs);
  await theirs.goto((await linkOf()).replace("?embed", ""));
  await student.press("Show the solution");
  await student.press("Run");
  await expect(checksOn(theirs)).toContainText("Exercise done");
  await student.press("Lessons");
  await expect(theirs.getByRole("menuitem").first()).toHaveText("1. Your first ciphertext");
  await theirs.close();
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

test("the embedded view runs in another site's frame, sandboxed or not, and the whole page does not load in one", async ({
  page,
  app,
  address,
}) => {
  await app.write("int main() { EncInt framed = 12; print(framed * framed); }");
  await app.menu("File", "Embed in a page…");
  const code = await page.getByLabel("Link", { exact: true }).inputValue();
  const sandboxed = ["allow-scripts allow-same-origin", "allow-scripts"]
    .map((flags) => code.replace('title="FHE Playground"', `title="${flags}" sandbox="${flags}"`))
    .join("");
  const course = createServer((_, response) =>
    response
      .setHeader("content-type", "text/html")
      .end(`${code}<iframe title="Whole" src="${address}"></iframe>${sandboxed}`),
  ).listen(0, "127.0.0.1");
  await once(course, "listening");
  const visitor = await page.context().newPage();
  await visitor.goto(`http://localhost:${course.address().port}/`);
  const frame = visitor.frameLocator("[title='FHE Playground']");
  await frame.getByRole("button", { name: "Run", exact: true }).click();
  await expect(frame.getByRole("region", { name: "Result", exact: true })).toContainText(/Verified.*144/);
  await expect(frame.getByLabel("Server")).toHaveCount(0);
  await expect(visitor.frameLocator("[title=Whole]").locator("#root")).toHaveCount(0);

  const boxed = playgroundOn(visitor, visitor.frameLocator("[title='allow-scripts allow-same-origin']"));
  await boxed.press("Run");
  await expect(boxed.result).toContainText(/Verified.*144/);
  await boxed.press("Open in a new tab");
  await expect(boxed.notice).toContainText("copy this link");
  await expect(visitor.frameLocator("[title=allow-scripts]").locator("#root")).toContainText("allow-same-origin");
  await visitor.close();
  course.close();
});
