import { compile } from "#dsl";
import type { CompileJob } from "./messages.ts";

addEventListener("message", ({ data }: MessageEvent<CompileJob>) =>
  postMessage(compile(data.request, data.target).summary),
);
