import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const fixture = (name) => readFileSync(new URL(`../../workloads/test/fixtures/${name}`, import.meta.url), "utf8");

test("a paper's study runs in the tab, draws as it goes, and carries on after a reload", async ({ app, page }) => {
  const open = async () => {
    await app.press("Studies");
    await page.getByRole("button", { name: "The ring for each depth" }).click();
  };
  const [chart, findings] = [
    page.getByRole("img", { name: "Rings: Ring degree" }),
    page.getByRole("region", { name: "Findings" }),
  ];
  await open();
  await app.press("Run the study");
  await expect(chart).toBeVisible();
  await app.press("Stop");
  await expect(findings.locator(".badge")).toHaveCount(0);
  await page.reload();
  await open();
  await expect(chart).toBeVisible();
  await app.press("Carry on");
  await expect(findings.locator(".badge")).toHaveText([
    /holds|other size/,
    /holds|other size/,
    "not testable here",
    "not testable here",
  ]);
  await expect(page.getByRole("list", { name: "Circumstances" })).toContainText("OpenFHE runs natively here");
  await expect(findings.getByRole("listitem").first()).toContainText(/Here the ring degree is .* the paper's figure/);
  await expect(findings.getByRole("img").first()).toContainText(/Here.*The paper/);

  await app.press("Run it again");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^[1-9]/);
  await app.press("Stop");
  await expect(findings.locator(".badge")).toHaveCount(4);
  await page.reload();
  await open();
  await expect(findings.locator(".badge")).toHaveCount(4);
  await expect(page.getByLabel("Run of the study").locator("option")).toHaveText([/\d/, /stopped$/]);
});

test("a user's study runs on the server, beside another machine's results, and its text stays text", async ({
  app,
  page,
}) => {
  const dialog = page.getByRole("dialog");
  const choose = (text) => app.give(() => dialog.getByRole("button", { name: /results…/ }).click(), "study.json", text);
  await app.press("Studies");
  await choose("{ broken");
  await expect(dialog.getByRole("alert")).toContainText("study.json: It is not JSON");
  await choose(JSON.stringify({ ...JSON.parse(fixture("study-1.json")), title: "<i>Powers</i>", repeats: 1 }));
  await expect(dialog.getByRole("heading", { name: "<i>Powers</i>" })).toBeVisible();
  await page.getByLabel("Full, on the server").check();
  await app.press("Run the study");
  await expect(dialog.locator(".badge")).toHaveText("holds");
  await choose(fixture("study-results-1.json"));
  await expect(page.getByRole("img", { name: "Squarings: Evaluate" })).toContainText("Lattigo BGV, machine 2");
  const saved = JSON.parse(await app.saved(() => app.menu("Export", "JSON")));
  expect(saved).toMatchObject({ size: "server", runtime: "native", isComplete: true, samples: { length: 6 } });
});

test("a logarithmic axis names every value that was swept", async ({ app, page }) => {
  const study = JSON.parse(fixture("study-1.json"));
  study.programs.power[3] = "  for (int i = 0; i < N; i++) x = x + x;";
  study.parts.Squarings.sweep = { backend: ["seal-bgv"], N: [2, 8, 60] };
  await app.press("Studies");
  await app.give(() => app.press("Open a study or its results…"), "study.json", JSON.stringify(study));
  await app.press("Run the study");
  const labels = page.getByRole("img", { name: "Squarings: Evaluate" }).locator("text");
  await expect(labels.filter({ hasText: /^\d+$|^N\b/ })).toHaveText(["2", "8", "60", /^N, logarithmic/]);
});
