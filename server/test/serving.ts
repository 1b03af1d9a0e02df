import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { ApiClient } from "../../e2e/api-client.ts";
import { startServer } from "../../e2e/servers.ts";
import { childrenOf, readProc } from "../running/usage.ts";

export const quick = { source: "int main() { EncInt a = 6, b = 7; print(a * b); }", backend: "seal-bfv" };
export const clear = { ...quick, backend: "clear" };

/** It prints 11 at once, and its sum after about 4 ms for each product. */
export function products(count) {
  const source = `int main() { EncInt a = 11, s; print(a); for (int i = 0; i < ${count}; i++) s += (a + i) * a; print(s); }`;
  return { source, backend: "seal-bfv", options: { modulus: 65537, opt: 0, threads: 1 } };
}

export const endless = products(10_000);
export const sumOf = (count) => (11 * (11 * count + (count * (count - 1)) / 2)) % 65537;

/** A bound on a hang. */
export const patiently = { timeout: 120_000 };
export const isEvaluating = ({ type, total }) => type === "progress" && total > 10;
export const causeOf = ({ status, diagnostics }) => `${status}: ${diagnostics.at(-1)?.message}`;

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "fhe-data-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A real server for one test, and a user of it who has no cookie. */
export async function serve(flags = "", env = {}) {
  const server = await startServer(flags.match(/\S+/g) ?? [], env);
  onTestFinished(() => server.stop());
  const user = (headers) => new ApiClient(server.address, headers);
  return { ...server, api: user(), user, student: () => user().arrive() };
}

export async function refusalOf(pending) {
  const response = await pending;
  const body = await response.json();
  expect(body).toEqual({ error: { code: expect.any(String), message: expect.any(String) } });
  return `${response.status} ${body.error.code}: ${body.error.message}`;
}

export const descendantsOf = (pid) => childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);
export const enginesOf = (pid) => descendantsOf(pid).filter((each) => readProc(`${each}/comm`) === "engine\n");
export const isAlive = (pid) => /^State:\s*[^Z\s]/m.test(readProc(`${pid}/status`));
