import { estimateIfBeyondLimits } from "#catalogue";
import { compile, type Summary } from "#dsl";
import { browserMachine } from "../running/machine.ts";
import type { CompileJob } from "./messages.ts";

function summaryOf({ request, target }: CompileJob): Summary {
  const host = {
    ...target,
    cores: target.cores ?? 1,
    machine: browserMachine(),
    now: () => 0,
    slowdown: () => target.slowdown,
  };
  const estimated = estimateIfBeyondLimits(request, host);
  if (!estimated) return compile(request, target).summary;
  return { ...estimated, status: estimated.status === "invalid" ? "invalid" : "unsupported" };
}

addEventListener("message", ({ data }: MessageEvent<CompileJob>) => postMessage(summaryOf(data)));
