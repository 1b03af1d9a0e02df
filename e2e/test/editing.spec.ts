import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("errors appear as you type, and go when they are mended", async ({ page, app }) => {
  await app.write("int main() {\n  EncInt total = 1;\n  print(totl);\n}");
  await expect(app.problems).toContainText("line 3 `totl` is not declared. Did you mean `total`?");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await app.problems.getByRole("button", { name: "line 3" }).click();
  await expect(page.locator(".monaco-editor .reached")).toHaveCount(1);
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
  await expect(app.plan).toContainText(/SEAL BFV cannot run this program.*can run it: SEAL CKKS/);
});

test("the text and the settings survive a reload, and an example does not destroy them", async ({ page, app }) => {
  await app.write("int main() { EncInt mine = ");
  await app.choose("lattigo-bgv");
  await page.reload();
  await expect(app.editor).toContainText("EncInt mine");
  await app.openExample("Variance: approximate reals");
  await app.openExample("Auction: comparison with gates");
  await expect(app.editor).toContainText("bids");
  await app.menu("File", "Documents…");
  await app.press("Open");
  await expect(app.editor).toContainText("EncInt mine");
  await expect(page.getByLabel("Backend", { exact: true })).toHaveValue("lattigo-bgv");
});

test("inputs come from a spreadsheet's file, and a bad cell is named", async ({ page, app }) => {
  await page.getByRole("heading", { name: "Inputs" }).click();
  const upload = (text) => app.give(() => app.press("Choose a file"), "pay.csv", text);
  await upload("\uFEFFPayroll\r\nHours;Rates\r\n10;20\r\n7,5;30\r\n");
  await expect(app.problems).toContainText("row 4, column A (Hours) is 7.5");
  await upload("\uFEFFPayroll\r\nHours;Rates\r\n10;20\r\n7;30\r\n");
  await expect(app.problems).toContainText("No problems");
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  await expect(app.decrypted).toHaveText("410");
});

test("secret names look different, and hover and the gutter tell what things are and cost", async ({ page, app }) => {
  await expect(app.editor.locator(".secret")).toHaveText("hours rates total hours total hours rates total".split(" "));
  await expect(page.locator(".gutter div")).toHaveText([/^[\d.]+ ms$/]);
  const hover = page.locator(".monaco-hover:visible");
  await app.editor.locator(".secret").nth(5).hover();
  await expect(hover).toContainText(
    /EncInt\[\].hours.*Secret.*This line on SEAL BFV: depth 1, an estimated [\d.]+ ms \(1 multiplication/s,
  );
  await page.mouse.move(0, 0);
  await app.editor.getByText("print", { exact: true }).hover();
  await expect(hover).toContainText("The key's owner decrypts x");
  await app.choose("tfhe-boolean");
  await expect(page.locator(".gutter div")).toHaveText([/^[\d.]+ s$/]);
});

test("completion offers what is in scope, and F12 goes to a definition", async ({ page, app }) => {
  await app.write("EncInt twice(EncInt wanted) { return wanted + wanted; }\nint main() {\n  EncInt wages = 3;\n  \n}");
  await expect(app.editor.locator(".secret")).toHaveCount(4);
  for (const key of ["ArrowUp", "End"]) await page.keyboard.press(key);
  await page.keyboard.type("print(twice(wa");
  const offered = page.locator(".suggest-widget .monaco-list-row");
  await expect(offered).toHaveText([/^wages/]);
  await page.keyboard.press("Tab");
  await page.keyboard.type("));");
  await expect(app.editor.locator(".secret")).toHaveCount(5);
  await app.editor.locator(".secret").last().click();
  await page.keyboard.press("F12");
  await page.keyboard.type("my_");
  await expect(app.editor).toContainText("EncInt my_wages = 3");
});

test("completion offers a struct's fields, and a field's hover gives its type", async ({ page, app }) => {
  await app.write("struct Bid { EncInt price; int round; };\nint main() {\n  Bid bids[2];\n  \n}");
  await expect(app.editor.locator(".secret").first()).toBeVisible();
  for (const key of ["ArrowUp", "End"]) await page.keyboard.press(key);
  await page.keyboard.type("print(bids[1].");
  await expect(page.locator(".suggest-widget .monaco-list-row")).toHaveText([/^price/, /^round/]);
  await page.keyboard.press("Tab");
  await page.keyboard.type(");");
  await app.editor.locator(".secret", { hasText: "price" }).nth(1).hover();
  await expect(page.locator(".monaco-hover:visible")).toContainText("EncInt price");
});

test("a program is opened, saved, and dropped in with its inputs", async ({ page, app }) => {
  const source = "// größe\nint main() {\n  input EncInt x = 2;\n  print(x * x);\n}\n";
  await app.editor.click();
  await app.give(() => page.keyboard.press("ControlOrMeta+o"), "mine.t2", `\uFEFF${source.replaceAll("\n", "\r\n")}`);
  await expect(app.editor.locator(".secret")).toHaveText(["x", "x", "x"]);
  expect(await app.saved(() => page.keyboard.press("ControlOrMeta+s"))).toBe(source);

  const drop = async (files) => {
    const dataTransfer = await page.evaluateHandle((given) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(given)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await app.editor.dispatchEvent("drop", { dataTransfer });
  };
  await drop({ "book.xlsx": "PK" });
  await expect(app.notice).toContainText("book.xlsx: the page opens programs");
  await drop({ "X.JSON": '{"x": 7}', "cube.T2": source.replace("x * x", "x * x * x") });
  await expect(page.getByLabel("Input values")).toHaveValue('{"x": 7}');
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(app.decrypted).toHaveText("343");
});

test("a file that is being chosen still opens if the page collects its garbage meanwhile", async ({ page, app }) => {
  await app.editor.click();
  // The collection comes before the browser has been asked which input the chooser belongs to.
  await page.evaluate(() => {
    const { click } = HTMLInputElement.prototype;
    HTMLInputElement.prototype.click = function () {
      click.call(this);
      queueMicrotask(() => gc({ type: "major", execution: "async" }));
    };
  });
  await app.give(() => page.keyboard.press("ControlOrMeta+o"), "mine.t2", "int main() { print(12345); }");
  await expect(app.editor).toContainText("12345");
});
