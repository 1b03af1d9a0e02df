/** Answers the page's questions. `null` follows an answer's last part. */

import { estimateIfBeyondLimits } from "#catalogue";
import {
  asksForRange,
  type Compilation,
  compile,
  costsOf,
  disclose,
  foldGraph,
  loopsIn,
  namesIn,
  predictedNoise,
  type Summary,
  secretsWithoutRange,
  stageGraph,
} from "#dsl";
import { tryOut } from "#workloads";
import { browserMachine } from "../running/machine.ts";
import { firstErrorMessage } from "../state/problems.ts";
import type { Analysis, CompileJob, Question, Reply } from "./questions.ts";

function compiling({ request, target }: CompileJob): Compilation {
  const host = {
    ...target,
    cores: target.cores ?? 1,
    machine: browserMachine(),
    now: () => 0,
    slowdown: () => target.slowdown,
    ready: () => target.ready ?? [],
  };
  const estimated = estimateIfBeyondLimits(request, host);
  if (!estimated) return compile(request, target);
  return { summary: { ...estimated, status: estimated.status === "invalid" ? "invalid" : "unsupported" } };
}

/** Adds what a private run would send, with its warnings, or else the secrets that lack a range. */
function withDisclosure(summary: Summary, { request, target }: CompileJob): Analysis {
  if (asksForRange(summary.diagnostics)) return { summary, unranged: secretsWithoutRange(request.source) };
  const chosen = { ...request, backend: summary.backend ?? request.backend };
  const disclosure = summary.status === "ok" ? disclose(chosen, target).disclosure : undefined;
  const diagnostics = [...summary.diagnostics, ...(disclosure?.diagnostics ?? [])];
  return { summary: { ...summary, diagnostics }, sent: disclosure?.sent, leaks: disclosure?.diagnostics };
}

/** Opening a group or changing the stage asks about the same program again. */
let drawn: { key: string; compilation: Compilation; written: Compilation } | undefined;

function folded({ request, target, stage, folding }: Question & { task: "fold" }): Reply["fold"] {
  const key = JSON.stringify([request, target]);
  if (drawn?.key !== key) {
    const compilation = compiling({ request, target });
    // A program that this backend cannot run still has a circuit as written.
    const isClear = compilation.summary.status === "unsupported" && compilation.summary.counts.nodes === 0;
    drawn = { key, compilation, written: isClear ? compile({ ...request, backend: "clear" }, target) : compilation };
  }
  const { compiled, summary } = stage === "written" ? drawn.written : drawn.compilation;
  const graph = compiled && stageGraph(compiled, stage);
  if (graph) return { folded: foldGraph(graph, compiled.lines, loopsIn(request.source), folding) };
  const error = firstErrorMessage(summary.diagnostics);
  return { absence: error ?? "A cleartext run takes the circuit as written. Choose an encrypted backend." };
}

async function* answer(question: Question): AsyncGenerator<Reply[Question["task"]]> {
  if (question.task === "analyse") {
    yield { names: namesIn(question.request.source) };
    const { summary, compiled } = compiling(question);
    const more = compiled && { costs: costsOf(compiled, question.target), noise: predictedNoise(compiled) };
    const told = question.target.isPrivate ? withDisclosure(summary, question) : { summary };
    yield { ...told, ...more, constants: compiled?.constants };
  } else if (question.task === "disclose") {
    const { summary, disclosure } = disclose(question.request, { runtime: "native" });
    yield { sent: disclosure?.sent, diagnostics: (disclosure ?? summary).diagnostics };
  } else if (question.task === "rank") {
    for (const job of question.jobs) yield { backend: job.request.backend, summary: compiling(job).summary };
  } else if (question.task === "fold") yield folded(question);
  else if (question.task === "try") yield tryOut(question.request, question.lesson);
  else if (question.task === "match")
    yield { shared: (await import("#studies")).sameParametersFor(question.requests, question.runtime) };
  else yield (await import("./exporting.ts")).exported(question);
}

async function reply(question: Question): Promise<void> {
  for await (const part of answer(question)) postMessage(part);
  postMessage(null);
}

addEventListener("message", ({ data }: MessageEvent<Question>) => reply(data).catch(reportError));
