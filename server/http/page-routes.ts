import { join } from "node:path";
import files from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { LIBRARY_IDS } from "#dsl";
import { directoryOf, fingerprint, isBuilt, packageRoot, recipeFor } from "#engines";
import { GLUE_FILE, MODULE_FILE } from "#runtime";
import { HttpError } from "./errors.ts";

/** Nothing comes from elsewhere, and no script is inline. Monaco sets styles inline, and the engines are WebAssembly. */
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

export function addSafetyHeaders(app: FastifyInstance): void {
  app.addHook("onRequest", async (_request, reply) => {
    reply.headers({
      "content-security-policy": CONTENT_POLICY,
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
    });
  });
}

export async function addPageRoutes(app: FastifyInstance): Promise<void> {
  await app.register(files, { root: join(packageRoot, "dist", "web") });
  app.get<{ Params: { library: string; build: string; file: string } }>(
    "/engines/:library/:build/:file",
    ({ params }, reply) => {
      const library = LIBRARY_IDS.find((id) => id === params.library);
      const recipe = library && recipeFor({ library, runtime: "wasm" });
      const exists = typeof recipe === "object" && isBuilt(recipe) && fingerprint(recipe) === params.build;
      if (!exists || ![GLUE_FILE, MODULE_FILE].includes(params.file))
        throw new HttpError(404, "not_found", "There is no such engine build.");
      return reply.sendFile(params.file, directoryOf(recipe), { immutable: true, maxAge: "1y", dotfiles: "allow" });
    },
  );
}
