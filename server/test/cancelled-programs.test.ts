import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { STANDARD_LIMITS as limits } from "../limits.ts";
import { Programs } from "../private/programs.ts";
import { Vault } from "../private/vault.ts";
import { Checker } from "../queue/checker.ts";
import { descendantsOf, temporaryFolder } from "./serving.ts";

const requestOf = (body) => ({ source: `int main() { ${body} }`, backend: "seal-bfv", options: {} });
const sender = { owner: "a", client: "a", address: "127.0.0.1" };

test("a private program that is given up while it compiles leaves the compiler warm, and no file behind", async () => {
  const [checker, vault] = [new Checker([], limits), new Vault(temporaryFolder(), limits)];
  onTestFinished(() => {
    checker.close();
    vault.close();
  });
  const programs = new Programs({ checker, vault, limits, pool: { runners: () => [] } });
  const prepare = (body, signal = new AbortController().signal) =>
    programs.prepare(requestOf(body), {}, sender, signal);
  await prepare("print(missing);");
  const [compiler] = descendantsOf(process.pid);

  process.kill(compiler, "SIGSTOP");
  const leaving = new AbortController();
  const givenUp = prepare("EncInt x = 3; print(x * x);", leaving.signal);
  leaving.abort(new Error("left"));
  await expect(givenUp).rejects.toThrow("left");
  expect([programs.waiting, descendantsOf(process.pid)]).toEqual([[], [compiler]]);

  process.kill(compiler, "SIGCONT");
  expect((await prepare("print(missing);")).report.status).toBe("invalid");
  expect([descendantsOf(process.pid), readdirSync(vault.folder)]).toEqual([[compiler], []]);
});
