import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { execFileSync } from "../children.ts";

const root = mkdtempSync(join(tmpdir(), "fhe-page-"));
const config = { root, configFile: false, logLevel: "error" } as const;
const SCRIPT = `import { Client, compile, Evaluator, run } from "fhe-playground";
const source = "input EncInt a in [0, 99] = 6; int main() { print(a * a + 1); }";
window.checked = async (backend, placement) => {
  const { status, outputs, diagnostics } = await run({ source, backend }, placement);
  return [status, outputs[0]?.values[0] ?? diagnostics[0].message];
};
window.privately = async (a) => {
  const program = await compile({ source, backend: "seal-bfv" });
  const client = await Client.create(program.interface);
  const evaluator = await Evaluator.create(program.plan, await client.evaluationKeys());
  return client.decrypt(await evaluator.evaluate(await client.encrypt({ a })));
};`;

/** Someone else's project has the real tarball, and none of its dependencies. */
test.beforeAll(() => {
  const [{ filename }] = JSON.parse(execFileSync("npm", ["pack", "--json", "--pack-destination", root]));
  const installed = join(root, "node_modules", "fhe-playground");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["xf", join(root, filename), "-C", installed, "--strip-components=1"]);
  execFileSync(process.execPath, ["server/bin.js", "modules", join(root, "public", "modules")]);
  writeFileSync(join(root, "index.html"), '<script type="module" src="main.js"></script>');
  writeFileSync(join(root, "main.js"), SCRIPT);
});
test.afterAll(() => rmSync(root, { recursive: true }));

const SERVERS = {
  builds: () => build(config).then(() => preview({ ...config, preview: { host: "127.0.0.1", port: 0 } })),
  serves: async () => (await createServer({ ...config, server: { host: "127.0.0.1" } })).listen(),
};

for (const [how, start] of Object.entries(SERVERS)) {
  test(`the library works in a page that Vite ${how}, and fetches only the engines that are used`, async ({ page }) => {
    const [server, modules] = [await start(), []];
    page.on("request", (request) => request.url().endsWith(".wasm") && modules.push(request.url()));
    try {
      await page.goto(server.resolvedUrls.local[0]);
      await page.waitForFunction("window.privately");
      expect(modules).toEqual([]);
      expect(await page.evaluate("privately(12)")).toEqual([{ line: 1, values: [145] }]);
      expect(modules).toHaveLength(1);
      expect(await page.evaluate("checked('lattigo-bgv')")).toEqual(["ok", 37]);
      expect(await page.evaluate("checked('seal-bgv', { modules: '/modules' })")).toEqual(["ok", 37]);
      expect(modules.at(-1)).toMatch(/\/modules\/seal\/engine.wasm$/);
      expect(await page.evaluate("checked('openfhe-bgv')")).toEqual([
        "unsupported",
        expect.stringContaining("came without a WebAssembly module of OpenFHE"),
      ]);
    } finally {
      await server.close();
    }
  });
}
