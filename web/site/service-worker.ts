/** Serves the static site without a network. `npm run build` fills in the constant. */

import { ENGINE_CACHE } from "./caches.ts";

declare const SITE: {
  version: string;
  /** The page, fetched at the first visit. */
  shell: string[];
  /** Every engine's files. Each is kept once it is used. */
  engines: string[];
  /** These are the files of the first example's engine. */
  firstEngine: string[];
};

// The page's types are a window's, and cannot be loaded together with a worker's.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** Several sites can share one origin, each under its own path. */
const PAGE_CACHES = `fhe-playground ${scope} `;
const PAGE_CACHE = PAGE_CACHES + SITE.version;
const addressesOf = (paths: string[]): string[] => paths.map((path) => new URL(path, scope).href);
const [shell, engines] = [new Set(addressesOf(SITE.shell)), new Set(addressesOf(SITE.engines))];

async function install(): Promise<void> {
  // What has no hash in its name must not come from the browser's own cache, which can hold the last version.
  const requests = [...shell].map(
    (href) => new Request(href, { cache: href.includes("/assets/") ? "default" : "reload" }),
  );
  await (await caches.open(PAGE_CACHE)).addAll(requests);
  await (await caches.open(ENGINE_CACHE)).addAll(addressesOf(SITE.firstEngine));
}

/** A new version takes over once the old one's tabs are closed, so no page loses its files. */
async function activate(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(PAGE_CACHES) && name !== PAGE_CACHE) await caches.delete(name);
  const cache = await caches.open(ENGINE_CACHE);
  for (const { url } of await cache.keys())
    if (url.startsWith(`${scope}engines/`) && !engines.has(url)) await cache.delete(url);
  await self.clients.claim();
}

async function respond(event: WorkerEvent, href: string): Promise<Response> {
  const cache = await caches.open(shell.has(href) ? PAGE_CACHE : ENGINE_CACHE);
  const kept = await cache.match(href, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok) event.waitUntil(cache.put(href, response.clone()));
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const href = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (event.request.method === "GET" && (shell.has(href) || engines.has(href))) event.respondWith(respond(event, href));
});
