import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("the circuit shows each stage, is linked both ways to the source, and is exported", async ({ page, app }) => {
  const nodes = (name) => page.locator(".graph").getByRole("button", { name });
  await app.tab("Circuit");
  await expect(nodes("multiply")).toHaveCount(4);
  await expect(nodes("hours[2]")).toHaveCount(1);
  await nodes("multiply").first().click();
  await expect(page.locator(".monaco-editor .pointed")).toHaveCount(1);
  await app.editor.getByText("print", { exact: true }).click();
  await expect(page.locator(".node.marked")).toHaveText(["printline 12"]);
  await page.getByLabel("Optimised").check();
  await expect(nodes("4 slots")).toHaveCount(2);
  await page.getByLabel("Lowered").check();
  await expect(nodes("relinearise")).toHaveCount(1);

  const view = page.locator(".graph > g");
  for (const move of [
    () => app.press("Zoom in"),
    () => page.locator(".graph").press("ArrowLeft"),
    () => app.press("Fit"),
  ]) {
    const before = await view.getAttribute("transform");
    await move();
    await expect(view).not.toHaveAttribute("transform", before);
  }
  expect(await app.saved(() => app.menu("Export", "DOT"))).toMatch(/^digraph.*relinearise.* -> /s);
  const svg = await app.saved(() => app.menu("Export", "SVG"));
  expect(svg).toMatch(/^<svg[^>]*xmlns=.*viewBox.*relinearise/s);
  expect(svg).not.toContain("var(--");
  await app.choose("seal-ckks");
  await expect(page.locator(".absence")).toContainText("computes on approximate reals");
  await page.getByLabel("As written").check();
  await expect(nodes("multiply")).toHaveCount(4);
});

test("100,000 nodes fold by line and by loop, and open down to single ones", async ({ page, app }) => {
  await app.choose("clear");
  await app.write(
    "#pragma modulus 257\nint main() {\n  EncInt a = 1, b = 2;\n  for (int i = 0; i < 50000; i++) {\n    a += b;\n    b *= a;\n  }\n  print(b);\n}",
  );
  await app.tab("Circuit");
  const groups = page.locator(".node.group");
  await expect(page.getByText("100,003 nodes")).toBeVisible();
  await expect(groups).toHaveText([/line 3/, /line 550,000 add/, /line 650,000 multiply/]);
  await page.getByLabel("By loop").click();
  for (const label of ["loop at line 4", "line 5", "steps 1–4,167", "steps 1–348", "steps 1–29"])
    await groups.filter({ hasText: label }).press("Enter");
  await expect(page.locator(".node.cheap")).toHaveCount(29);
  await app.press("Fold again");
  await expect(groups).toHaveCount(2);
});

test("noise is predicted before a run and measured by one, with its maintenance marked", async ({ page, app }) => {
  await app.openExample("Variance: approximate reals");
  await app.tab("Noise");
  const chart = page.getByRole("img", { name: "Noise along the computation" });
  await expect(chart).toContainText(/Correct bits.*expected.*safety margin.*relinearisation.*rescale/);
  await expect(chart).not.toContainText("measured");
  await app.press("Measure the noise");
  await expect(chart).toContainText(/expected.*measured/);
  await app.unfold("Each operation");
  await expect(page.getByRole("table", { name: "Noise after" }).locator("tbody tr").first()).toHaveText(
    /^1encryptline \d+(\d+\.\d){3}$/,
  );

  await app.write("int main() { EncBool a = 1, b = 1; print(a & b); }");
  await app.choose("tfhe-boolean");
  await expect(chart).toHaveCount(0);
  await app.press("Measure the noise");
  await expect(chart).toContainText(/measured.*bootstrap/);
});

test("a run is stepped through, with real bytes beside what they decrypt to", async ({ page, app }) => {
  await app.write("int main() {\n  EncInt a = 6, b = 7;\n  print(a * b + 1);\n}");
  await app.tab("Steps");
  await app.press("Start");
  const [held, bytes] = [page.locator(".seen"), page.locator(".bytes").first()];
  await expect(page.getByRole("button", { name: "Again, with new keys" })).toBeVisible();
  await expect(held).toHaveText(["6"]);
  const first = await bytes.textContent();
  expect(first).toMatch(/^…[\da-f]{48}…$/);
  for (let i = 0; i < 2; i++) await app.press("Next");
  await expect(page.getByText("c2 = multiply(c0, c1)")).toBeVisible();
  await expect(held).toHaveText(["42", "7", "6"]);
  await page.getByLabel("Step", { exact: true }).press("End");
  await expect(held.first()).toHaveText("43");
  await expect(page.locator("td.decrypted")).toHaveText("43");
  await app.press("Again, with new keys");
  await expect(held).toHaveText(["6"]);
  await expect(bytes).not.toHaveText(first);
  await expect(page.getByText("The keys were made for this run.")).toBeVisible();
});

test("the first example expects to keep some budget, and is measured near that", async ({ page, app }) => {
  await app.tab("Noise");
  await app.press("Measure the noise");
  const text = await page.getByText("The least that was measured").locator("..").textContent();
  const [measured, expected, planned] = text.match(/[\d.]+(?= bits)/g).map(Number);
  expect(expected).toBeGreaterThan(planned + 1);
  expect(Math.abs(measured - expected)).toBeLessThan(4);
});

test("a view says so while it shows the program as it was", async ({ page, app }) => {
  const mark = page.getByText("from before your last change");
  for (const [tab, drawn] of [
    ["Circuit", ".graph"],
    ["Noise", ".compiled >> nth=0"],
    ["Code", ".listing"],
  ]) {
    await app.tab(tab);
    await app.openExample("Payroll: exact integers");
    await expect(app.problems).toContainText("No problems");
    await expect(mark).toHaveCount(0);
    await expect(page.locator(drawn)).toBeVisible();
    // The compiler's workers get no question until the mark has been seen, however fast this machine is.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      const held = new Promise((resolve) => Object.assign(globalThis, { release: resolve }));
      Worker.prototype.postMessage = function (...args) {
        if (args[0]?.task) held.then(() => postMessage.apply(this, args));
        else postMessage.apply(this, args);
      };
    });
    await app.write("int main() { print(unknown); }");
    await expect(mark).toBeVisible();
    await expect(page.locator(drawn)).toHaveCSS("opacity", "0.5");
    await page.evaluate("release()");
    await expect(app.problems).toContainText("not declared");
    await expect(mark).toHaveCount(0);
  }
});
