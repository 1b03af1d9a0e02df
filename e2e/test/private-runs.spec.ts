import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { decodeLink } from "#dsl";
import { ApiClient } from "../api-client.ts";
import { record } from "../recorder.ts";
import { freePort, startServer } from "../servers.ts";
import { LONG_PROGRAM, linkTo, playgroundOn, seriousViolations, test } from "./playground.ts";

const PRIVATE = { runtime: "native", private: true };
const SQUARE = "input EncInt x in [0, 99] = 12;\nint main() { print(x * x + 1); }";
const SLOW = LONG_PROGRAM.replace("EncInt a = 11, b, sum;", "input EncInt a = 11; EncInt b, sum;");

const messagesIn = (app) => app.result.getByRole("table", { name: "Messages" }).locator("tbody tr td:first-child");
const cardOn = (page) => page.getByRole("region", { name: "Private run" });
const choosePlace = (page, place) => page.getByLabel(place, { exact: true }).check();

async function openPrivately(page, app, address, source, more = {}) {
  await page.goto(`${address}#${linkTo(source, { ...PRIVATE, ...more })}`);
  await expect(app.editor).toContainText(source.split("\n")[0].slice(0, 20));
}

test("the first example gets its ranges in one click, and a second query sends only ciphertexts", async ({
  page,
  app,
}) => {
  await choosePlace(page, "Private");
  await expect(app.problems).toContainText(/line 4.*`hours` is secret.*in \[0, 100\]/i);
  await app.press("Declare these ranges");
  await expect(app.editor).toContainText("rates in [0, 100] = {31");
  await app.unfold("The text that is sent");
  await expect(cardOn(page).locator("pre")).toContainText("hours in [0, 100] = random(4);");
  await expect(cardOn(page).locator("pre")).not.toContainText(/38|team/);
  await app.press("Run");
  await expect(app.result).toContainText("VerifiedSEAL BFV, in a private run");
  await expect(app.decrypted).toHaveText("4877");
  await expect(messagesIn(app)).toHaveText([/program/, /interface/, /keys/, /inputs/, /outputs/]);

  await app.unfold("Inputs");
  await page.getByLabel("Input values").fill('{"hours": [1, 2, 3, 4]}');
  await app.press("Run");
  await expect(app.decrypted).toHaveText(`${31 + 2 * 27 + 3 * 45 + 4 * 36}`);
  await expect(messagesIn(app)).toHaveText(["Encrypted inputs", "Encrypted outputs"]);
  await expect(app.result).toContainText("Only ciphertexts were sent");
  await page.reload();
  await expect(page.getByLabel("Private", { exact: true })).toBeChecked();
  await expect(messagesIn(app)).toHaveCount(2);
});

for (const backend of ["lattigo-bgv", "tfhe-boolean"]) {
  test(`${backend} runs privately from the tab`, async ({ page, app, address }) => {
    await openPrivately(page, app, address, "input EncInt x in [0, 3] = 2;\nint main() { print(x * x + 1); }", {
      backends: [backend],
    });
    await app.press("Run");
    await expect(app.verdict).toHaveText("Verified");
    await expect(app.decrypted).toHaveText("5");
    await expect(messagesIn(app)).toHaveCount(5);
  });
}

/** These are a default, a comment, a value in a file, the seed, the document's name, and the result. */
const SECRETS = [731902846, 558213907, 604417329, 1987654321, 917364528, 731902846 + 604417329];
const SECRET_PROGRAM = `// My account is ${SECRETS[1]}.
input EncInt salary in [0, 999999999] = ${SECRETS[0]};
input EncInt bonus in [0, 999999999];
input EncInt drawn in [0, 9] = random();
int main() { print(salary + bonus); }`;

/** Four bytes would turn up in ciphertexts by chance, so the numbers are looked for in eight. */
function secretsIn(haystack) {
  return SECRETS.filter((secret) => {
    const forms = [`${secret}`, new BigInt64Array([BigInt(secret)]).buffer, new Float64Array([secret]).buffer];
    return forms.some((form) => Buffer.from(haystack).includes(Buffer.from(form)));
  });
}

function contentOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Buffer.concat(files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))));
}

test("no secret is in a request, the server's folder, its log, a link or a file", async ({ page, app, browser }) => {
  const folder = mkdtempSync(join(tmpdir(), "fhe-data-"));
  const server = await startServer(["--data-dir", folder]);
  const recorder = await record(server.address);
  const seenByServer = () =>
    secretsIn(Buffer.concat([recorder.traffic(), contentOf(folder), Buffer.from(server.log.join())]));
  try {
    const options = { inputs: `bonus\n${SECRETS[2]}`, seed: SECRETS[3] };
    await openPrivately(page, app, recorder.address, SECRET_PROGRAM, { options, name: `Pay of ${SECRETS[4]}` });
    await choosePlace(page, "Browser");
    await app.press("Run");
    await expect(app.result).toContainText("VerifiedSEAL BFV, in the browser");
    await app.press("Pin");
    await choosePlace(page, "Private");
    await app.press("Run");
    await expect(app.result).toContainText("VerifiedSEAL BFV, in a private run");
    await expect(app.decrypted).toHaveText(`${SECRETS[5]}`);
    const exported = (item) => app.saved(() => app.menu("Export", item));
    expect(secretsIn((await exported("JSON")) + (await exported("CSV")))).toEqual([]);
    expect(secretsIn(await exported("JSON with my secrets"))).toContain(SECRETS[0]);

    await app.tab("Noise");
    await app.press("Measure the noise");
    await expect(page.getByText("The least that was measured")).toBeVisible();
    await app.tab("Compare");
    await page.getByLabel("Vary").selectOption("opt");
    await page.getByLabel("Over the values").fill("1");
    await app.press("Sweep on SEAL BFV");
    await expect(page.getByRole("table", { name: "Points" }).locator("tbody tr")).toHaveCount(1);

    const [link, box] = [page.getByLabel("Link", { exact: true }), page.getByLabel("Include my secrets")];
    const shared = async () => JSON.stringify(decodeLink(new URL(await link.inputValue()).hash));
    await app.press("Share");
    expect(secretsIn(await shared())).toEqual([]);
    await box.click();
    await expect(app.notice).toContainText("It holds your secrets");
    expect(secretsIn(await shared())).toEqual(SECRETS);
    await box.click();
    await app.press("Store a short link");
    await expect(link).toHaveValue(/\/s\//);

    const other = await browser.newPage();
    const reader = playgroundOn(other);
    await other.goto(await link.inputValue());
    await expect(reader.rows).toHaveCount(1);
    await reader.tab("Result");
    await expect(other.getByRole("region", { name: "Secrets withheld" })).toContainText("salary, bonus, drawn");
    await expect(reader.verdict).toHaveText("Claimed");
    await expect(reader.result).toContainText("withheld with the secrets");
    await expect(other.getByLabel("Private", { exact: true })).toBeChecked();
    await other.close();

    await choosePlace(page, "Server");
    await app.press("Run");
    await expect(page.getByRole("dialog")).toContainText("The server would see your secrets");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    expect(recorder.traffic().toString("latin1")).toMatch(/POST \/api\/programs\/[^/]+\/runs/);
    expect(seenByServer()).toEqual([]);

    // The same search does find the secrets once the user sends them.
    await app.press("Run");
    await app.press("Send my secrets");
    await expect(app.result).toContainText("VerifiedSEAL BFV, on the server");
    expect(secretsIn(recorder.traffic())).toEqual(SECRETS.toSpliced(4, 1));
    expect(secretsIn(contentOf(folder))).toContain(SECRETS[5]);
  } finally {
    recorder.close();
    await server.stop();
    rmSync(folder, { recursive: true });
  }
});

test("Cancel and a reload each stop a private run on the server", async ({ page, app, address }) => {
  await openPrivately(page, app, address, SLOW.replace("20000", "4000"));
  for (const stop of [() => app.press("Cancel"), () => page.reload()]) {
    const following = page.waitForRequest("**/api/runs/*/events");
    await app.press("Run");
    const run = (await following).url().replace("/events", "");
    await expect(messagesIn(app)).toHaveCount(4);
    await expect(app.result).toContainText(/Waiting|Evaluating/);
    await stop();
    await expect(app.verdict).toHaveText("Cancelled");
    await expect.poll(async () => (await (await page.request.get(run)).json()).report?.status).toBe("cancelled");
  }
});

test("a private run asks for the token once, waits in the queue, and outlasts a killed server", async ({
  page,
  app,
}) => {
  const folder = mkdtempSync(join(tmpdir(), "fhe-data-"));
  const flags = ["--data-dir", folder, "--port", `${await freePort()}`, "--token", "open-sesame"];
  let server = await startServer(flags);
  try {
    const classmate = new ApiClient(server.address, { authorization: "Bearer open-sesame" });
    const ahead = await classmate.submit({ source: LONG_PROGRAM, backend: "seal-bfv" });
    await openPrivately(page, app, server.address, SQUARE);
    await classmate.follow(ahead, ({ type }) => type === "output");
    await app.press("Run");
    await page.getByLabel("Access token").fill("open-sesame");
    await app.press("Continue");
    await expect(app.result).toContainText("you are next");
    await server.stop("SIGKILL");
    await expect(app.result).toContainText("The connection to the server is lost");
    server = await startServer(flags);
    await classmate.cancel(ahead);
    await expect(app.decrypted).toHaveText("145");
    await expect(app.verdict).toHaveText("Verified");
    await server.stop();
    await app.press("Run");
    await expect(app.result).toContainText("The server cannot be reached");
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
});

test("what cannot run privately says why, and sends nothing", async ({ page, app }) => {
  const server = await startServer([], { OPENFHE_WASM_PREFIX: "" });
  const posts = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  try {
    await openPrivately(page, app, server.address, SQUARE);
    for (const [backend, wayOut] of [
      ["openfhe-bgv", "--backend openfhe-bgv --private --server"],
      ["clear", "Choose an encrypted backend"],
    ]) {
      await app.choose(backend);
      await expect(cardOn(page)).toContainText(wayOut);
      await app.press("Run");
      await expect(app.result).toContainText(wayOut);
    }
    expect(posts).toEqual([]);
  } finally {
    await server.stop();
  }
});

test("the private example's parts have no serious violation, and fit a laptop and a phone", async ({ page, app }) => {
  const check = async (shown) => {
    await expect(shown).toBeVisible();
    for (const [colorScheme, width] of [
      ["dark", 390],
      ["light", 1366],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      expect.soft(await seriousViolations(page)).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  };
  await choosePlace(page, "Private");
  await check(page.getByLabel("Most of rates"));
  await app.openExample("Variance: approximate reals");
  await choosePlace(page, "Private");
  await expect(cardOn(page)).toContainText("Nothing here is secret, so the evaluator sees every value");
  await app.openExample("Credit score: a private run");
  await app.press("Run");
  await expect(app.verdict).toHaveText("Verified");
  await expect(app.decrypted).toHaveText(/^626\.7/);
  await app.unfold("The text that is sent");
  await app.unfold("What the server can and cannot see");
  await app.press("Share");
  await check(page.getByLabel("Include my secrets"));
});
