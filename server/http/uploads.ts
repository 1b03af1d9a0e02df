/** Routes whose bodies are keys or ciphertexts take them as a stream. */

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { OpenInterface, ShapedKind } from "#dsl";
import { receive, type Upload } from "../private/upload.ts";
import { HttpError } from "./errors.ts";

const BYTES = "application/octet-stream";

/** Like JSON, this type is one that another site's page cannot send without asking first. */
export function acceptUploads(app: FastifyInstance): void {
  app.addContentTypeParser(BYTES, (request, stream, done) =>
    request.routeOptions.config.isUpload
      ? done(null, stream)
      : done(new HttpError(415, "bad_request", "This route takes JSON.")),
  );
}

export function bytesOf(description: string): object {
  return { description, content: { [BYTES]: { schema: { type: "string", format: "binary" } } } };
}

/** These are the options of such a route, given the rest of its schema. */
export function uploading(schema: object): { config: { isUpload: true }; bodyLimit: number; schema: object } {
  // The limit is for JSON that is sent here by mistake. A stream's length follows from its interface.
  return { config: { isUpload: true }, bodyLimit: 1024, schema: { ...schema, consumes: [BYTES] } };
}

export function receiveUpload<Result>(
  kind: ShapedKind,
  { body, headers }: FastifyRequest,
  opened: OpenInterface,
  keep: (upload: Upload) => Promise<Result>,
): Promise<Result> {
  if (!(body instanceof Readable)) throw new HttpError(415, "bad_request", `Send the file's bytes as ${BYTES}.`);
  const length = headers["content-length"];
  return receive(kind, { stream: body, declared: length === undefined ? undefined : Number(length) }, opened, keep);
}

export async function sendFile(reply: FastifyReply, path: string): Promise<FastifyReply> {
  const { size } = await stat(path);
  return reply.type(BYTES).header("content-length", size).send(createReadStream(path));
}
