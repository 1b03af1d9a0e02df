import { backendOf, familyOf, type Prepared, type Report, type RunRequest, readEnvelope } from "#dsl";
import type { Host } from "#runtime";
import { type Answer, Evaluator } from "../library/evaluator.ts";
import { compilePrivately } from "../library/program.ts";
import type { Calling, Counterpart, Query } from "./counterpart.ts";

/** Fills in the report of compiling with what the evaluator measured. */
export function answeredReport(report: Report, answer: Answer, { params = {} }: RunRequest["options"]): Report {
  const [{ evaluateMs, libraryMs, peakMemoryBytes, threads, built }, backend] = [answer, backendOf(report.backend)];
  if (!backend?.library) return report;
  return {
    ...report,
    parameters: familyOf(backend).builtParameters(built, report.parameters, params),
    timings: { ...report.timings, evaluateMs, libraryMs },
    sizes: { ...report.sizes, peakMemoryBytes },
    environment: { ...report.environment, library: built.library, threads },
  };
}

/** This evaluator is on the client's machine, in engines of its own. It keeps one program, and one set of keys. */
export class LocalCounterpart implements Counterpart {
  private program: { request: RunRequest; report: Report; plan: Uint8Array } | undefined;
  private keyed: { hash: string; evaluator: Evaluator } | undefined;

  constructor(private readonly host: Host) {}

  async prepare(request: RunRequest): Promise<Prepared> {
    this.close();
    const { report, program } = compilePrivately(request, this.host);
    this.program = program && { request, report, plan: program.plan };
    return { report, program: program && { id: "local", interface: program.interface } };
  }

  async hasKeys(_program: string, hash: string): Promise<boolean> {
    return this.keyed?.hash === hash;
  }

  async sendKeys(_program: string, keys: Uint8Array, { signal }: Calling): Promise<void> {
    if (!this.program) throw new Error("The evaluator has no program.");
    const { plan, request } = this.program;
    const evaluator = await Evaluator.create(() => this.host, plan, keys, { signal, threads: request.options.threads });
    this.keyed = { hash: readEnvelope("keys", keys).keys, evaluator };
  }

  async sendRequest(_program: string, request: Uint8Array, { signal }: Calling): Promise<Query> {
    const { program, keyed } = this;
    if (!program || !keyed) throw new Error("The evaluator has no keys.");
    let answer: Answer;
    return {
      async finish(onProgress) {
        answer = await keyed.evaluator.answer(request, { signal, onProgress });
        return answeredReport(program.report, answer, program.request.options);
      },
      reply: async () => answer.reply,
    };
  }

  close(): void {
    void this.keyed?.evaluator.close();
    this.keyed = undefined;
  }
}
