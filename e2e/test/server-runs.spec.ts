import { expect } from "@playwright/test";
import { LONG_PROGRAM, startServer, test } from "./playground.ts";

test("the same program runs on the server, which the page says will see it", async ({ page, app }) => {
  await page.getByLabel("Server").check();
  await expect(page.getByText("sees your program and its values")).toBeVisible();
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  await expect(app.result).toContainText("on the server");
  await expect(app.decrypted).toHaveText("4877");
});

test("a server run streams its outputs and progress, and Cancel stops it there", async ({ page, app, address }) => {
  await app.write(LONG_PROGRAM);
  await page.getByLabel("Server").check();
  const accepted = page.waitForResponse("**/api/runs");
  await app.press("Run");
  const { id } = await (await accepted).json();
  await expect(app.decrypted).toHaveText("11");
  await expect(app.result).toContainText(/Evaluating…[1-9]\d* of \d+/);
  await app.press("Cancel");
  await expect(app.verdict).toHaveText("Cancelled");
  await expect
    .poll(async () => (await (await page.request.get(`${address}api/runs/${id}`)).json()).report?.status)
    .toBe("cancelled");
});

test("without a browser build, OpenFHE says why and runs on the server in one click", async ({ page, app }) => {
  const server = await startServer({ OPENFHE_WASM_PREFIX: "" });
  try {
    await page.goto(server.address);
    await app.choose("openfhe-bgv");
    await expect(page.getByRole("region", { name: "Engine" })).toContainText(
      "no package has its libraries for WebAssembly",
    );
    await app.press("Use the server");
    await expect(app.verdict).toHaveText("Verified");
    await expect(app.result).toContainText("OpenFHE 1.4.2");
  } finally {
    await server.stop();
  }
});

test("with the server gone, a server run fails with the cause", async ({ page, app }) => {
  const server = await startServer();
  await page.goto(server.address);
  await expect(app.editor).toContainText("hours");
  await server.stop();
  await page.getByLabel("Server").check();
  await app.press("Run");
  await expect(app.result).toContainText("The server cannot be reached");
});
