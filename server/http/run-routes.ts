import { timingSafeEqual } from "node:crypto";
import { Readable } from "node:stream";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { backendOf, explain, inputsTooLarge, NATIVE_LIMITS, requestSchema, sourceTooLarge } from "#dsl";
import { HttpError } from "./errors.ts";
import type { Run } from "./run.ts";
import { MOST_UNFINISHED, type Runs } from "./runs.ts";

type ById = FastifyRequest<{ Params: { id: string } }>;

const OWNER_COOKIE = "cancelToken";

/** A browser sends the cookie back by itself. A script can send the same token as a bearer. */
function isOwner(request: ById, run: Run): boolean {
  const given = Buffer.from(
    request.headers.authorization?.replace(/^Bearer /i, "") ?? request.cookies[OWNER_COOKIE] ?? "",
  );
  return given.length === run.cancelToken.length && timingSafeEqual(given, Buffer.from(run.cancelToken));
}

async function* serverSentEvents(run: Run, seen: number, signal: AbortSignal): AsyncGenerator<string> {
  // A comment, so that the headers go out before the next event does.
  yield ":\n\n";
  for await (const { id, event } of run.follow(seen, signal)) yield `id: ${id}\ndata: ${JSON.stringify(event)}\n\n`;
}

export function addRunRoutes(app: FastifyInstance, runs: Runs): void {
  async function runOf({ params }: ById): Promise<Run> {
    const run = await runs.find(params.id);
    if (!run) throw new HttpError(404, "There is no such run. The server may have been restarted since.");
    return run;
  }

  app.post("/api/runs", (request, reply) => {
    const { data, error } = requestSchema.safeParse(request.body);
    if (error) throw new HttpError(400, explain(error).join(" "));
    if (!backendOf(data.backend)) throw new HttpError(400, "There is no such backend. GET /api/backends lists them.");
    if (Buffer.byteLength(data.source) > NATIVE_LIMITS.sourceBytes)
      throw new HttpError(413, sourceTooLarge(NATIVE_LIMITS));
    const { inputs = "" } = data.options;
    if (Buffer.byteLength(typeof inputs === "string" ? inputs : JSON.stringify(inputs)) > NATIVE_LIMITS.inputsBytes)
      throw new HttpError(413, inputsTooLarge(NATIVE_LIMITS));
    const run = runs.submit(data);
    if (!run) throw new HttpError(503, `The queue is at its limit of ${MOST_UNFINISHED} runs. Try again soon.`);
    const { id, cancelToken } = run;
    const path = `/api/runs/${id}`;
    reply.setCookie(OWNER_COOKIE, cancelToken, { path, httpOnly: true, sameSite: "strict", maxAge: 3600 });
    return reply.code(202).header("location", path).send({ id, cancelToken });
  });

  app.get("/api/runs/:id", async (request: ById) => {
    const { state, report } = await runOf(request);
    return { state, report };
  });

  app.get("/api/runs/:id/events", async (request: ById, reply) => {
    const run = await runOf(request);
    const seen = Number(request.headers["last-event-id"]) || 0;
    // This is what tells an EventSource not to connect again.
    if (run.endsAt(seen)) return reply.code(204).send();
    const gone = new AbortController();
    reply.raw.on("close", () => gone.abort());
    reply.headers({ "content-type": "text/event-stream", "cache-control": "no-store", "x-accel-buffering": "no" });
    return reply.send(Readable.from(serverSentEvents(run, seen, gone.signal)));
  });

  app.delete("/api/runs/:id", async (request: ById, reply) => {
    const run = await runOf(request);
    if (!isOwner(request, run))
      throw new HttpError(403, "Only whoever started a run can cancel it: send its cancelToken as a bearer token.");
    run.cancellation.abort();
    return reply.code(204).send();
  });
}
