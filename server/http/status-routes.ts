import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { availabilitySchema, healthSchema } from "#dsl";
import { VERSION } from "#runtime";
import { bestEngine } from "../queue/runner-pool.ts";
import { DISK_FULL, HttpError } from "./errors.ts";
import type { Service } from "./service.ts";

const tags = ["server"];

export function addStatusRoutes(
  api: FastifyInstance,
  { builder, pool, queue, journal, store, links, log }: Service,
): void {
  const health = { tags, summary: "Ask whether the server can take runs", response: { 200: healthSchema } };
  api.get("/health", { schema: health }, (): z.infer<typeof healthSchema> => {
    const damage = store.findDamage() ?? links.findDamage();
    if (damage) log.error(damage.message);
    const trouble = damage?.publicMessage ?? (journal.failure ? DISK_FULL : pool.trouble());
    if (trouble) throw new HttpError(503, "unhealthy", trouble);
    const runs = queue.unfinished();
    const running = runs.filter(({ state }) => state === "running").length;
    return { status: "ok", version: VERSION, queued: runs.length - running, running, seats: pool.runners().length };
  });

  const backends = { tags, summary: "List the backends", response: { 200: availabilitySchema.array() } };
  api.get("/backends", { schema: backends }, () => {
    const runners = pool.runners();
    return builder.availability((name) => bestEngine(runners, name));
  });

  const description = { tags, summary: "Read this description", response: { 200: z.looseObject({}) } };
  // The address is relative, so that it holds under a proxy's path too.
  api.get("/openapi.json", { schema: description }, () => ({ ...api.swagger(), servers: [{ url: ".." }] }));
}
