import { join } from "node:path";
import cookie from "@fastify/cookie";
import files from "@fastify/static";
import Fastify, { type FastifyError, type FastifyInstance } from "fastify";
import { formatBytes, LIBRARY_IDS, NATIVE_LIMITS } from "#dsl";
import { directoryOf, fingerprint, isBuilt, packageRoot, recipeFor } from "#engines";
import { GLUE_FILE, MODULE_FILE, VERSION } from "#runtime";
import { HttpError } from "./errors.ts";
import { addRunRoutes } from "./run-routes.ts";
import { Runs, type RunsSettings } from "./runs.ts";

/** JSON can spend six bytes on one byte of source, and two on one of a table. */
const BODY_LIMIT = 7 * NATIVE_LIMITS.sourceBytes + 2 * NATIVE_LIMITS.inputsBytes;
const TOO_LARGE = `The request is too large. The limits are ${formatBytes(NATIVE_LIMITS.sourceBytes)} of source and ${formatBytes(NATIVE_LIMITS.inputsBytes)} of inputs.`;

/** Nothing comes from elsewhere. Monaco sets styles inline, and the engines are WebAssembly. */
const CONTENT_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:";

function addEngineRoute(app: FastifyInstance): void {
  app.get<{ Params: { library: string; build: string; file: string } }>(
    "/engines/:library/:build/:file",
    ({ params }, reply) => {
      const library = LIBRARY_IDS.find((id) => id === params.library);
      const recipe = library && recipeFor({ library, runtime: "wasm" });
      const exists = typeof recipe === "object" && isBuilt(recipe) && fingerprint(recipe) === params.build;
      if (!exists || ![GLUE_FILE, MODULE_FILE].includes(params.file))
        throw new HttpError(404, "There is no such engine build.");
      return reply.sendFile(params.file, directoryOf(recipe), { immutable: true, maxAge: "1y", dotfiles: "allow" });
    },
  );
}

export async function createApp(settings: RunsSettings): Promise<FastifyInstance> {
  const app = Fastify({ bodyLimit: BODY_LIMIT, forceCloseConnections: true });
  const runs = new Runs(settings);
  await app.register(cookie);
  await app.register(files, { root: join(packageRoot, "dist", "web") });

  app.addHook("onRequest", async (_request, reply) => {
    reply.headers({ "content-security-policy": CONTENT_POLICY, "x-content-type-options": "nosniff" });
  });
  app.addHook("preClose", () => runs.cancelAll());
  app.setErrorHandler(({ statusCode = 500, code, message }: FastifyError, _request, reply) => {
    return reply
      .code(statusCode)
      .send({ error: { message: code === "FST_ERR_CTP_BODY_TOO_LARGE" ? TOO_LARGE : message } });
  });
  app.setNotFoundHandler((_request, reply) =>
    reply.code(404).send({ error: { message: "There is nothing at this address." } }),
  );

  app.get("/api/health", () => ({ status: "ok", version: VERSION }));
  app.get("/api/backends", () => settings.workshop.availability());
  addRunRoutes(app, runs);
  addEngineRoute(app);
  return app;
}
