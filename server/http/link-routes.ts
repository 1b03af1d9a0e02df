import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { attestedSchema, type LinkState, linkStateSchema, shortLinkSchema, storedLinkSchema } from "#dsl";
import { limitText } from "../limits.ts";
import { isSameSecret } from "../store/signer.ts";
import { HttpError } from "./errors.ts";
import { idSchema, NEEDS_TOKEN } from "./openapi.ts";
import { sendJson } from "./pieces.ts";
import type { Service } from "./service.ts";

const tags = ["links"];

function noSuchLink(): HttpError {
  const message = "This server has no such short link. It may be cut short, or belong to another server.";
  return new HttpError(404, "not_found", message);
}

export function addLinkRoutes(api: FastifyInstance, { links, signer, limits }: Service): void {
  const adding = {
    bodyLimit: limits.link,
    config: { tooLarge: `This is past the limit of ${limitText(limits, "link")} for a short link. Use the long link.` },
    schema: {
      tags,
      summary: "Store a link's state under its hash",
      security: NEEDS_TOKEN,
      body: linkStateSchema,
      response: { 201: shortLinkSchema.describe("`url` is from the playground's own address") },
    },
  };
  api.post<{ Body: LinkState }>("/links", adding, ({ body }, reply) => {
    const id = links.add(body);
    return reply
      .code(201)
      .header("location", `links/${id}`)
      .send({ id, url: `s/${id}` });
  });

  const reading = { tags, summary: "Read a short link's state", params: idSchema, response: { 200: storedLinkSchema } };
  api.get<{ Params: { id: string } }>("/links/:id", { schema: reading }, ({ params }, reply) => {
    const json = links.find(params.id);
    if (!json) throw noSuchLink();
    return sendJson(reply, [json]);
  });

  const claimSchema = z.object({ digest: z.string(), attestation: z.string() });
  const summary = "Ask whether this server measured a report, given the report's digest and its attestation";
  api.get<{ Params: z.infer<typeof claimSchema> }>(
    "/attestations/:digest/:attestation",
    { schema: { tags, summary, params: claimSchema, response: { 200: attestedSchema } } },
    ({ params }) => ({ measuredHere: isSameSecret(params.attestation, signer.sign("report", params.digest)) }),
  );
}

export function addShortLinkRoute(app: FastifyInstance, { links }: Service): void {
  const response = { 302: z.null().describe("To the page, with the id in the fragment") };
  const schema = { tags, summary: "Open a short link", params: idSchema, response };
  app.get<{ Params: { id: string } }>("/s/:id", { schema }, ({ params, headers }, reply) => {
    // A chat or a mail can add the punctuation that follows a link.
    const [id] = /^[\w-]*/.exec(params.id) as RegExpExecArray;
    // A person gets the page either way, and it says what is wrong.
    if (!headers.accept?.includes("text/html") && !links.has(id)) throw noSuchLink();
    return reply.redirect(`../#s=${id}`);
  });
}
