import { basename, join } from "node:path";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import type { CompileRequest, Options, Report } from "#dsl";
import { packageRoot } from "#engines";
import { launchOptions } from "../browser.ts";
import { startServer } from "../servers.ts";
import type { InPage, Products } from "./in-page.ts";
import { succeeded } from "./selection.ts";

export interface Tab {
  playground(request: CompileRequest, reusesKeys?: boolean): Promise<Report & { startMs: number }>;
  nodeSeal(products: Products): Promise<number>;
}

async function bundled(file: string): Promise<string> {
  const loader = { ".t2": "text", ".csv": "text", ".md": "text" } as const;
  const { outputFiles } = await build({
    entryPoints: [join(packageRoot, file)],
    bundle: true,
    format: "iife",
    loader,
    write: false,
  });
  return outputFiles[0].text;
}

/** Opens a tab that has the page's own pipeline and engines, from the real server, and node-seal beside them. */
export async function inChromium<T>(use: (tab: Tab) => Promise<T>): Promise<T> {
  const [server, browser] = [await startServer(), await chromium.launch(launchOptions())];
  try {
    console.log(`Chromium ${browser.version()}`);
    const page = await browser.newPage({ bypassCSP: true });
    await page.route("**/node-seal/*", (route) =>
      route.fulfill({ path: join(packageRoot, "node_modules", "node-seal", "dist", basename(route.request().url())) }),
    );
    const engine = await bundled("web/workers/engine.ts");
    await page.route("**/bench/engine.js", (route) => route.fulfill({ contentType: "text/javascript", body: engine }));
    // The page itself would start on keys of its own.
    await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto(`${server.address}blank`);
    await page.addScriptTag({ content: await bundled("e2e/bench/in-page.ts") });
    return await use({
      playground: (request, reusesKeys = false) =>
        page
          .evaluate((given) => (self as unknown as InPage).benchmarks.playground(...given), [
            request,
            reusesKeys,
          ] as const)
          .then(succeeded),
      nodeSeal: (products) =>
        page.evaluate((given) => (self as unknown as InPage).benchmarks.nodeSeal(given), products),
    });
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

/** In each of `width` chains, each of `depth` bootstraps is on the output of the one before. */
export function gateChains(backend: string, width: number, depth: number, options: Options = {}): CompileRequest {
  const chain = `EncInt a = 1, b = 1; for (int i = 0; i < ${depth}; i++) a = a & b; print(a);`;
  const source = `int main() { for (int chain = 0; chain < ${width}; chain++) { ${chain} } }`;
  return { source, backend, options: { wordSize: 1, opt: 0, threads: 1, ...options } };
}

export function gateChain(backend: string, count: number, probe = false): CompileRequest {
  return gateChains(backend, 1, count, { probe });
}
