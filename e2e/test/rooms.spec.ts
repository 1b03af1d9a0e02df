/** A teacher and phones, by a name that is no secure context, on a server with a class token. */

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, chromium, expect } from "@playwright/test";
import { launchOptions } from "../browser.ts";
import { freePort, startServer } from "../servers.ts";
import { linkTo, playgroundOn, seriousViolations } from "./playground.ts";

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** It puts the server under a path, and answers for it while it is away, as a reverse proxy does. */
function proxyTo(port) {
  return createServer((request, response) => {
    const { url, method, headers } = request;
    if (!url.startsWith("/class/")) return response.writeHead(404).end();
    const onward = forward({ host: "127.0.0.1", port, method, headers, path: url.slice("/class".length) }, (answer) =>
      answer.on("error", () => response.destroy()).pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward).on("error", () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    response.on("close", () => onward.destroy());
  });
}

const test = base.extend({
  school: async ({ browserName: _ }, use) => {
    const [folder, port, outerPort] = [mkdtempSync(join(tmpdir(), "fhe-data-")), await freePort(), await freePort()];
    const start = () =>
      startServer(`--port ${port} --allow-host teacher.test --token chalk --data-dir ${folder}`.split(" "));
    let server = await start();
    const [proxy, { args, ...launch }, faults] = [proxyTo(port).listen(outerPort, "127.0.0.1"), launchOptions(), []];
    const browser = await chromium.launch({
      ...launch,
      args: [...args, "--host-resolver-rules=MAP teacher.test 127.0.0.1", "--no-proxy-server"],
    });
    await use({
      address: `http://teacher.test:${outerPort}/class/`,
      loopback: server.address,
      files: () => ["private", "rooms"].flatMap((part) => readdirSync(join(folder, part))),
      async whileDown(act) {
        await server.stop("SIGKILL");
        await act();
        server = await start();
      },
      async visit(url, options = {}) {
        const page = await (await browser.newContext({ permissions: [], ...options })).newPage();
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
        await page.goto(url);
        return Object.assign(page, { app: playgroundOn(page) });
      },
    });
    await Promise.all([browser.close(), server.stop()]);
    proxy.close().closeAllConnections();
    rmSync(folder, { recursive: true });
    expect(faults).toEqual([]);
  },
});

async function looksRight(page, name) {
  expect.soft(await seriousViolations(page), name).toEqual([]);
  const overflow = () =>
    Math.max(...[...document.querySelectorAll("html, dialog")].map((part) => part.scrollWidth - part.clientWidth));
  expect.soft(await page.evaluate(overflow), name).toBe(0);
  if (process.env.SHOTS)
    await page.screenshot({ path: `${process.env.SHOTS}/${name.replaceAll(" ", "-")}.png`, fullPage: true });
}

async function openRoom(teacher) {
  await teacher.app.press("Open the room");
  await teacher.getByLabel("Access token").fill("chalk");
  await teacher.app.press("Continue");
  return teacher.getByRole("dialog", { name: "Room", exact: true });
}

const storedKeys = (teacher) =>
  teacher.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("fhe-playground-rooms"));
    return resultOf(database.transaction("rooms").objectStore("rooms").count()).finally(() => database.close());
  });

test("a class finds its mean salary, through reloads and a crash, and nothing is left afterwards", async ({
  school,
}) => {
  const title = "Your <b>salary</b>? <img src=x>";
  const teacher = await school.visit(school.address, { viewport: { width: 1280, height: 720 } });
  expect(await teacher.evaluate(() => isSecureContext)).toBe(false);
  await teacher.app.openExample("Room for 200: a mean salary");
  await teacher.app.press("Open a room");
  await expect(teacher.getByLabel("Capacity")).toHaveValue("200");
  await teacher.getByLabel("Question").fill(title);
  await expect(teacher.getByRole("region", { name: "Sizes" })).toContainText(/A phone sends\d+ KiB/);
  await looksRight(teacher, "the form");

  // The first reload comes with the keys half sent.
  const cut = teacher.waitForRequest("**/public-key");
  await teacher.route("**/public-key", (route) => route.abort());
  const board = await openRoom(teacher);
  await cut;
  const link = await board.getByRole("link").getAttribute("href");
  expect(link).toMatch(new RegExp(`^${school.address}r/\\w{12}$`));
  const ada = await school.visit(link, PHONE);
  const fetched = [];
  ada.context().on("request", (request) => fetched.push(request));
  await expect(ada.getByText("The teacher is making the keys")).toBeVisible();
  await teacher.goto("about:blank");
  await teacher.unrouteAll();
  await teacher.goto(school.address);
  await expect(board).toContainText("The room is open.");

  async function answer(phone, typed) {
    await phone.getByLabel("Salary", { exact: true }).fill(typed);
    await phone.app.press("Encrypt and send");
  }
  const sent = (phone) => expect(phone.getByText("✓ Sent")).toBeVisible();
  await ada.reload();
  await expect(ada.getByRole("heading", { level: 1 })).toHaveText(title);
  await answer(ada, "900000");
  await expect(ada.getByLabel("Salary", { exact: true })).toBeFocused();
  await expect(ada.getByRole("form")).toContainText("is out of range");
  await ada.getByText("The program", { exact: true }).click();
  await expect(ada.locator("pre")).toHaveText(/^input EncDouble\[\] salary in \[0, 200000\] = random/);
  await looksRight(ada, "a phone with a fault");
  await answer(ada, "99 999");
  await sent(ada);
  await ada.reload();
  await ada.app.press("Change my answer");
  await answer(ada, "41 234,50");
  await sent(ada);
  await expect(board.getByRole("listitem")).toHaveText([new RegExp(await ada.locator(".sent + p code").innerText())]);
  expect(fetched.filter((request) => /Editor|compile|planning/.test(request.url()))).toEqual([]);

  const bob = await school.visit(link, { ...PHONE, colorScheme: "dark" });
  await answer(bob, "1");
  await sent(bob);
  await bob.app.press("Change my answer");
  await school.whileDown(async () => {
    await answer(bob, "$60,000");
    await expect(bob.getByRole("alert")).toContainText("keeps trying");
  });
  await sent(bob);
  await expect(board).toContainText(await bob.locator(".sent + p code").innerText());
  await teacher.reload();
  await expect(board).toContainText("2 of up to 200 have answered");
  await teacher.app.press("Close and compute");
  await expect(board.getByRole("alert")).toContainText("may give a row away");
  await looksRight(teacher, "the board");
  await teacher.app.press("Close anyway");
  const mean = /Mean salary: 50\s617\.2(5|49)/;
  await expect(board.getByRole("region", { name: "Result" })).toContainText(mean);
  await expect(bob.getByText("when the teacher publishes it")).toBeVisible();
  await teacher.reload();
  await teacher.app.press("Publish to the class");
  for (const phone of [ada, bob]) await expect(phone.getByRole("region", { name: "Result" })).toContainText(mean);
  await expect(board).not.toContainText(/verified/i);
  await teacher.emulateMedia({ colorScheme: "dark" });
  await looksRight(teacher, "the board with a result");
  await looksRight(bob, "a phone with a result");

  expect(await storedKeys(teacher)).toBe(1);
  await teacher.app.press("End the room");
  await teacher.app.press("End it");
  for (const page of [ada, board]) await expect(page.getByText("The room has ended")).toBeVisible();
  expect([await storedKeys(teacher), school.files()]).toEqual([0, []]);
  await bob.reload();
  await expect(bob.getByRole("alert")).toContainText("There is no such room");
});

test("a room has choices and the teacher's own secret, and says what stands in its way", async ({ school }) => {
  const source = `enum Pet { cat, dog, guineaPig };
input EncInt secretBonus in [0, 9] = 7;
input EncInt[] pet in Pet = {cat};
input EncInt[][] freeOnDay in [0, 1] = {{0, 0}};
int main() {
  EncInt score = secretBonus;
  for (int i = 0; i < pet.size; i++) score += 10 * pet[i] + 100 * freeOnDay[i][1];
  print(score);
}`;
  const teacher = await school.visit(
    `${school.loopback}#${linkTo(source, { backends: ["tfhe-boolean"] }).replace("#", "")}`,
  );
  await teacher.app.press("Open a room");
  await expect(teacher.getByRole("dialog")).toContainText("has no public key");
  await teacher.app.press("Cancel");
  await teacher.app.choose("lattigo-bgv");
  await teacher.app.press("Open a room");
  await teacher.getByLabel("Capacity").fill("1");
  const board = await openRoom(teacher);
  await expect(board.getByRole("alert")).toContainText("--host 0.0.0.0");
  const link = await board.getByRole("link").getAttribute("href");

  const [ada, bob] = [await school.visit(link, PHONE), await school.visit(link, PHONE)];
  await ada.app.press("Encrypt and send");
  await expect(ada.getByRole("group", { name: "Pet" })).toContainText("Choose one.");
  await ada.getByLabel("Guinea pig").check();
  await ada.getByLabel("Free on day 2").check();
  await looksRight(ada, "a phone with choices");
  await ada.app.press("Encrypt and send");
  await expect(bob.getByText("The room is full.")).toBeVisible();
  await bob.getByLabel("Cat").check();
  await bob.app.press("Encrypt and send");
  await expect(bob.getByRole("alert")).toContainText("This room is full");

  // A server that offers weaker parameters gets no ciphertext.
  await bob.route("**/api/rooms/*", async (route) => {
    const room = await (await route.fetch()).json();
    room.interface.parameters.ring.ringDegree = 512;
    await route.fulfill({ json: room });
  });
  await bob.reload();
  await expect(bob.getByRole("alert")).toContainText("short of 128-bit security");
  await expect(bob.getByRole("form")).toHaveCount(0);

  // A server that listens on the network names its addresses, and the link then takes one of them.
  const addresses = ["http://192.0.2.1:8080/", "http://192.0.2.2:8080/"];
  await teacher.route("**/teaching", (route) => route.fulfill({ json: { addresses } }), { times: 1 });
  await teacher.reload();
  await board.getByLabel("address on the class's network").selectOption(addresses[1]);
  await expect(board.getByRole("link")).toHaveText(link.replace(school.loopback, addresses[1]));
  await expect(board.getByRole("alert")).toHaveCount(0);

  await teacher.app.press("Back to the editor");
  await teacher.app.press("Rooms (1)");
  await teacher.getByRole("button", { name: /^Show / }).click();
  await teacher.app.press("Close and compute");
  await teacher.app.press("Close anyway");
  await expect(board.getByRole("region", { name: "Result" })).toContainText("Score: 127");
  await teacher.setViewportSize(PHONE.viewport);
  await looksRight(teacher, "a narrow board");
});
