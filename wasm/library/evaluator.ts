import {
  familyOf,
  inputOperations,
  jsonPart,
  type OpenPlan,
  readMessage,
  readPlan,
  withThreads,
  writeMessage,
} from "#dsl";
import { type Evaluation, Scheduler } from "#runtime";
import { type Control, type HostFor, Party, type Placement } from "./party.ts";

export interface EvaluatorOptions extends Placement {
  /** It uses at most this many. By default it takes as many as a run would. */
  threads?: number | undefined;
}

/** An evaluator holds a plan and one client's evaluation keys, in engines that never had the secret key. */
export class Evaluator {
  private constructor(
    private readonly evaluation: Evaluation,
    private readonly known: OpenPlan["known"],
    private readonly belonging: { interface: string; keys: string },
    private readonly party: Party,
  ) {}

  static async create(
    hostFor: HostFor,
    planBytes: Uint8Array,
    keyBytes: Uint8Array,
    options: EvaluatorOptions,
  ): Promise<Evaluator> {
    const { plan, interface: opened, hoists, known } = readPlan(planBytes);
    const { parts, ...belonging } = readMessage("keys", keyBytes, { interface: opened.hash });
    const [{ backend }, host] = [opened, hostFor(opened.backend.id, options)];
    const [{ runtime, cores }, party] = [host, new Party("evaluator", backend, host, options)];
    const wanted = withThreads(plan, familyOf(backend), { runtime, cores }, options.threads).threads;
    const threads = await party.inTurn(options.signal, async () => {
      await party.pool.startClient();
      const built = await party.pool.takeKeys(plan.header, wanted, parts[0]);
      if (runtime === "wasm") await party.pool.growTo(wanted, plan.header, parts[0]);
      return Math.min(wanted, built.threads * party.pool.size);
    });
    // A plan's file has no timed regions, so all its operations are in one section.
    const evaluation = { plan, backend, runtime, threads, hoists, sections: new Int32Array(1) };
    return new Evaluator(evaluation, known, belonging, party);
  }

  async evaluate(request: Uint8Array, { signal, onProgress }: Control = {}): Promise<Uint8Array> {
    const { party, evaluation, belonging } = this;
    party.requireOpen();
    const [{ parts }, inputs] = [readMessage("request", request, belonging), inputOperations(evaluation.plan)];
    if (parts.length !== inputs.length)
      throw new Error(`This request has ${parts.length} ciphertexts, where the program takes ${inputs.length}.`);
    return party.inTurn(signal, async () => {
      const [{ resultStarts }, reply] = [evaluation.plan.operations, [jsonPart(this.known)]];
      onProgress?.({ type: "phase", phase: "evaluate" });
      for (const [place, index] of inputs.entries())
        await party.pool.importCiphertext(resultStarts[index], parts[place]);
      await new Scheduler(party.pool, evaluation, {
        now: () => performance.now(),
        progress: (done, total) => onProgress?.({ type: "progress", done, total }),
        async deliver(references) {
          for (const reference of references) reply.push(await party.pool.exportCiphertext(reference));
        },
      }).run();
      return writeMessage("reply", belonging, reply);
    });
  }

  async close(): Promise<void> {
    this.party.close();
  }
}
