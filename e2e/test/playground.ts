import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { encodeLink } from "#dsl";
import { startServer } from "../servers.ts";

/** What a person does with the page. */
export function playgroundOn(page, frame = page) {
  const [editor, result] = [
    frame.locator(".monaco-editor .view-lines"),
    frame.getByRole("region", { name: "Result", exact: true }),
  ];
  const press = (name) => frame.getByRole("button", { name, exact: true }).click();
  // Playwright starts to intercept file choosers a moment after the first listener, and a key press can be sooner.
  page.on("filechooser", () => {});
  async function menu(name, item) {
    await press(name);
    await frame.getByRole("menu").getByText(item, { exact: true }).click();
  }
  return {
    editor,
    result,
    press,
    tab: (name) => frame.getByRole("tab", { name }).click(),
    rows: frame.getByRole("table", { name: "Results" }).locator("tbody tr"),
    notice: frame.locator(".notice"),
    name: frame.getByLabel("Name of the document"),
    lastFinished: frame.getByRole("region", { name: "Last finished run" }),
    /** Opens or closes a card or a fold. */
    unfold: (heading) => frame.locator("summary").getByRole("heading", { name: heading, exact: true }).click(),
    menu,
    /** The text of the file that `act` saves. */
    async saved(act) {
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      return readFile(await download.path(), "utf8");
    },
    async give(act, name, text) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), act()]);
      await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    },
    async share() {
      await press("Share");
      return frame.getByLabel("Link", { exact: true }).inputValue();
    },
    verdict: result.locator(".badge[role=status]"),
    decrypted: result.locator("td.decrypted"),
    problems: frame.getByRole("region", { name: "Problems" }),
    plan: frame.getByRole("region", { name: "Plan" }),
    choose: (backend) => frame.getByLabel("Backend", { exact: true }).selectOption(backend),
    openExample: (title) => menu("Examples", title),
    async write(source) {
      await editor.click();
      await page.evaluate((text) => navigator.clipboard.writeText(text), source);
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.press("ControlOrMeta+V");
      await expect(editor).toContainText(source.split("\n")[0].slice(0, 30));
    },
  };
}

export async function seriousViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
  );
}

export function linkTo(source, more = {}) {
  return encodeLink({ source, options: {}, backends: ["seal-bfv"], runtime: "wasm", results: [], ...more });
}

/** Every test also holds the page to no errors, and to fetching nothing from elsewhere. */
export const test = base.extend({
  address: [
    async ({ browserName: _ }, use) => {
      const server = await startServer();
      await use(server.address);
      await server.stop();
    },
    { scope: "worker" },
  ],
  app: async ({ page, address }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
    await page.goto(address);
    await use(playgroundOn(page));
    expect(faults).toEqual([]);
  },
});

/** A recurrence, which the optimiser cannot pack. */
export const LONG_PROGRAM = `#pragma modulus 65537
int main() {
  EncInt a = 11, b, sum;
  print(a);
  for (int i = 0; i < 20000; i++) { b += a; sum += b * a; }
  print(sum);
}`;
