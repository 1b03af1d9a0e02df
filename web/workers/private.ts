/** This is the client of private runs. The secret key is in its memory and its engine's, and is never sent to the page. */

import type { Report } from "#dsl";
import { PrivateSession, ServerCounterpart, ServerError } from "#private";
import { messageOf } from "#runtime";
import { pageTransport } from "../running/page-transport.ts";
import { browserHost } from "./browser-host.ts";
import { isShown, type PrivateJob, type PrivateMessage } from "./messages.ts";

const server = new ServerCounterpart({ base: "" }, pageTransport);
const session = new PrivateSession(server);

function send(message: PrivateMessage): void {
  postMessage(message);
}

function carryOut(job: PrivateJob): Promise<Report> {
  const host = browserHost(job, () => new Worker(new URL("./engine.ts", import.meta.url), { type: "module" }));
  server.access = {
    base: job.base,
    token: job.token,
    onAccepted: (accepted) => send({ accepted }),
    onSilence: () => send({ isSilent: true }),
  };
  return session.run(job.request, host, {
    onEvent: (event) => isShown(event) && send({ event }),
    onDisclosure: (sent) => send({ sent }),
    onTransfer: (transfer) => send({ transfer }),
  });
}

addEventListener("message", ({ data }: MessageEvent<PrivateJob>) =>
  carryOut(data).then(
    (report) => send({ report }),
    (error) => send({ error: messageOf(error), code: error instanceof ServerError ? error.code : undefined }),
  ),
);
