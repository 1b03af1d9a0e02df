/** The page among other people's programs: a proxy, another host, another browser, and LaTeX. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { execFileSync, spawn, spawnSync, TIME_LIMIT } from "../children.ts";
import { IS_ROOT, programIn } from "../programs.ts";
import { freePort, startServer } from "../servers.ts";
import { LONG_PROGRAM, playgroundOn, test } from "./playground.ts";

/** Runs in the tab and on the server, and opens a short link of both. */
async function teachAt(page, address) {
  const app = playgroundOn(page);
  await page.goto(address);
  for (const [where, heading] of [
    ["Browser", "in the browser"],
    ["Server", "on the server"],
  ]) {
    await page.getByLabel(where, { exact: true }).check();
    await app.press("Run");
    await expect(app.result).toContainText(new RegExp(`^VerifiedSEAL BFV, ${heading}.*4877`));
  }
  await page.reload();
  await expect(app.verdict).toHaveText("Verified");
  await app.share();
  await app.press("Store a short link");
  const link = page.getByLabel("Link", { exact: true });
  await expect(link).toHaveValue(new RegExp(`^${address}s/`));
  const student = await page.context().browser().newPage();
  await student.goto(await link.inputValue());
  await expect(playgroundOn(student).rows).toHaveText([/Claimed/, /Measured by this server/]);
  await student.close();
  return app;
}

test("behind nginx, set up under a path as the manual says, runs stream and short links open", async ({
  page,
}, testInfo) => {
  const [server, port, folder] = [
    await startServer(["--trust-proxy", "127.0.0.1"]),
    await freePort(),
    testInfo.outputPath(),
  ];
  const manual = readFileSync(new URL("../../docs/deploying.md", import.meta.url), "utf8");
  const location = /```nginx\n(.*?)```/s.exec(manual)[1].replace("http://127.0.0.1:8080/", server.address);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(" ")} server { listen 127.0.0.1:${port}; ${location} } }`,
  );
  const nginx = spawn(programIn("nginx-light", "nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"]);
  try {
    const address = `http://127.0.0.1:${port}/playground/`;
    await expect(async () => expect((await page.request.get(address)).ok()).toBe(true)).toPass();
    const app = await teachAt(page, address);
    await app.write(LONG_PROGRAM);
    await app.press("Run");
    await expect(app.result).toContainText(/Evaluating…[1-9]\d* of \d+/);
    await app.press("Cancel");
  } finally {
    nginx.kill();
    await server.stop();
  }
});

test("a class reaches a server on another host over plain HTTP", async ({ page }) => {
  test.skip(!IS_ROOT, "Only root can make a network namespace.");
  const [program, host] = [programIn("iproute2", "ip"), `fhe${process.pid}`];
  const ip = (command) => execFileSync(program, command.split(" "));
  // These addresses are set aside for tests, and the pair of links leads nowhere else.
  const [student, teacher] = ["198.18.77.1", "198.18.77.2"];
  ip(`netns add ${host}`);
  let server: Awaited<ReturnType<typeof startServer>> | undefined;
  try {
    ip(`link add ${host}a type veth peer name ${host}b netns ${host}`);
    for (const [inside, end, address] of [
      ["", "a", student],
      [`-n ${host} `, "b", teacher],
    ]) {
      ip(`${inside}address add ${address}/30 dev ${host}${end}`);
      ip(`${inside}link set ${host}${end} up`);
    }
    ip(`-n ${host} link set lo up`);
    server = await startServer(["--host", teacher], {}, [program, "netns", "exec", host]);
    await teachAt(page, server.address);
    expect(await page.evaluate(() => [location.hostname, isSecureContext])).toEqual([teacher, false]);
  } finally {
    await server?.stop();
    ip(`netns delete ${host}`);
  }
});

// Playwright drives only its own build of Firefox, and Puppeteer the one that people have.
test("in Firefox, a program is edited, run in the tab and on the server, kept and shared", async ({ address }) => {
  const executablePath = programIn("firefox-esr", "firefox-esr", "firefox");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1366, height: 768 },
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(TIME_LIMIT.timeout);
    const textsOf = (selector) =>
      page.$$eval(selector, (all) => all.map(({ textContent }) => textContent.replace(/\s/g, " ")).join());
    const shows = (selector, pattern) => expect.poll(() => textsOf(selector)).toMatch(pattern);
    const click = (selector) => page.locator(selector).click();
    await page.goto(address);
    await click(".monaco-editor .view-lines");
    await page.keyboard.press("End");
    await page.keyboard.type(" // mine");
    for (const [backend, where] of [
      ["seal-bfv", 1],
      ["lattigo-bgv", 1],
      ["seal-bgv", 2],
    ]) {
      await page.select("[aria-label=Backend]", backend);
      await click(`[aria-label=Where] label:nth-child(${where})`);
      await click(".go");
      await shows("[aria-label=Result]", new RegExp(`^Verified${backend.replace("-", " ")}.*4877`, "i"));
    }
    await page.reload();
    await shows(".view-lines", /\/\/ mine/);
    await shows("[aria-label=Result]", /^VerifiedSEAL BGV, on the server/);
    await click("[role=tab]:nth-child(3)");
    await shows(".node", /multiply/);
    await click("header > button");
    const link = await page
      .locator("[aria-label=Link]")
      .map(({ value }) => value)
      .wait();
    await page.goto("about:blank");
    await page.goto(link);
    await shows("[aria-label=Results] .badge", /^Claimed,Claimed,Verified$/);
  } finally {
    await browser.close();
  }
});

test("the exported LaTeX compiles, whatever a report's text holds", async ({ app }, testInfo) => {
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  const report = JSON.parse(await app.saved(() => app.menu("Export", "JSON")));
  const latin = Array.from({ length: 224 }, (_, i) => String.fromCodePoint(32 + i)).join("");
  const cpu = `\\input{missing} ${latin} ™ 龙芯 😀`;
  const theirs = { ...report, environment: { ...report.environment, cpu } };
  await app.give(() => app.menu("File", "Import reports…"), "theirs.json", JSON.stringify(theirs));
  await expect(app.rows).toHaveCount(2);
  const [table, cwd] = [await app.saved(() => app.menu("Export", "LaTeX")), testInfo.outputPath()];
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "paper.tex"), `\\documentclass{article}\\begin{document}\n${table}\\end{document}\n`);
  const flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"];
  const { status, stdout } = spawnSync(programIn("texlive-latex-base", "pdflatex"), flags, { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining("Output written on paper.pdf")]);
});
