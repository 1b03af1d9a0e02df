import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ApiClient } from "../api-client.ts";
import { freePort, startServer } from "../servers.ts";
import { LONG_PROGRAM, test } from "./playground.ts";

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
  const server = await startServer([], { OPENFHE_WASM_PREFIX: "" });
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

test("a queued run shows its place, and outlasts a reload and a killed server", async ({ page, app }) => {
  const folder = mkdtempSync(join(tmpdir(), "fhe-data-"));
  const flags = ["--data-dir", folder, "--port", `${await freePort()}`];
  let server = await startServer(flags);
  try {
    const classmate = new ApiClient(server.address);
    const ahead = await classmate.submit({ source: LONG_PROGRAM, backend: "seal-bfv" });
    await page.goto(server.address);
    await app.write(LONG_PROGRAM.replace("20000", "4000"));
    await page.getByLabel("Server").check();
    await classmate.follow(ahead, ({ type }) => type === "output");
    await app.press("Run");
    await expect(app.result).toContainText(/you are next · about \d+ (s|min) to wait/);
    await page.reload();
    await expect(app.result).toContainText("you are next");
    await classmate.cancel(ahead);
    await expect(app.decrypted).toHaveText("11");
    await server.stop("SIGKILL");
    await expect(app.result).toContainText("The connection to the server is lost");
    server = await startServer(flags);
    await expect(app.verdict).toHaveText("Verified");
    await page.reload();
    await expect(app.decrypted).toHaveText(["11", `${((121 * 4000 * 4001) / 2) % 65537}`]);
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
});

test("an identical run comes from the store, with its date and a way to measure again", async ({ page, app }) => {
  await app.write("int main() { EncInt stored = 9; print(stored * stored); }");
  await page.getByLabel("Server").check();
  // A first run that the page's own start disturbed is not kept.
  await expect(async () => {
    await app.press("Run");
    await expect(app.verdict).toHaveText("Verified");
    expect(await app.result.textContent()).toMatch(/Measured by this server on \d{4}-.* UTC, for an identical request/);
  }).toPass();
  await app.press("Measure again");
  await expect(app.verdict).toHaveText("Verified");
  await expect(app.result).not.toContainText("identical request");
  await expect(app.result).toContainText(/with \d+ cores? to itself/);
});

test("a server with an access token asks for it once", async ({ page, app }) => {
  const server = await startServer(["--token", "open-sesame"]);
  try {
    await page.goto(server.address);
    await page.getByLabel("Server").check();
    await app.press("Run");
    await page.getByLabel("Access token").fill("open");
    await app.press("Continue");
    await expect(page.getByRole("dialog")).toContainText("That is not this server's access token");
    await page.getByLabel("Access token").fill(" open-sesame ");
    await page.keyboard.press("Enter");
    await expect(app.verdict).toHaveText("Verified");
    await page.reload();
    await app.choose("seal-bgv");
    await app.press("Run");
    await expect(app.result).toContainText("VerifiedSEAL BGV");
  } finally {
    await server.stop();
  }
});
