#!/usr/bin/env node
// Node 20 cannot run TypeScript, so this loads a bundle. In a checkout, it first rebuilds a stale one.
import { existsSync } from "node:fs";

const checkout = new URL("checkout/prepare.js", import.meta.url);
if (existsSync(checkout)) {
  const { prepare } = await import(checkout.href);
  await prepare({ page: process.argv[2] === "serve" });
}
await import(new URL("../dist/server/main.js", import.meta.url).href);
