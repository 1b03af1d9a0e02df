/** The programs that the server has compiled for private runs. It never takes a plan from anyone. */

import { readFile, rename, rm, stat } from "node:fs/promises";
import { LRUCache } from "lru-cache";
import {
  bodyBytesOf,
  bodyShapeOf,
  canonicalJson,
  formatBytes,
  type Interface,
  type OpenInterface,
  openInterface,
  type Parties,
  type Prepared,
  type Report,
  type RunRequest,
} from "#dsl";
import { ended } from "#runtime";
import { limitText, type ServerLimits } from "../limits.ts";
import type { Check, Checker, Verdict } from "../queue/checker.ts";
import { machineFor, type RunnerPool } from "../queue/runner-pool.ts";
import { unrunReport } from "../running/runner.ts";
import type { Sender } from "../sender.ts";
import { sha256 } from "../store/signer.ts";
import { storedProgramSchema } from "./stored.ts";
import type { Preparing } from "./tasks.ts";
import type { Vault } from "./vault.ts";

export interface PrivateProgram {
  id: string;
  report: Report;
  interface: Interface;
  opened: OpenInterface;
}

/** These are a program's two names in the vault. */
export function programNames(id: string): { program: string; plan: string } {
  return { program: `program-${id}`, plan: `plan-${id}` };
}

async function readProgram(path: string): Promise<Omit<PrivateProgram, "id">> {
  const stored = storedProgramSchema.parse(JSON.parse(await readFile(path, "utf8")));
  return { report: stored.report, interface: stored.interface as Interface, opened: openInterface(stored.interface) };
}

/** Nobody should make keys that the server would then refuse. */
function trafficFault(opened: OpenInterface, limits: ServerLimits): string | undefined {
  // A program for records is refused here only if not even one of them fits.
  const records = opened.isPerRecord && 1;
  const requests = opened.senders.map((_, owner) =>
    bodyShapeOf("request", opened, { from: { owner, isShared: owner > 0 }, records }),
  );
  const sizes = [
    ["evaluation keys", bodyBytesOf(bodyShapeOf("keys", opened, {}))],
    ["encrypted inputs", Math.max(...requests.map(bodyBytesOf))],
    ["encrypted outputs", bodyBytesOf(bodyShapeOf("reply", opened, { records }))],
  ] as const;
  const [what, bytes] = sizes.find(([, size]) => size > limits.upload) ?? [];
  if (!bytes) return undefined;
  return `Its ${what} would take ${formatBytes(bytes)}, past the server's upload limit of ${limitText(limits, "upload")}. Make the program smaller, or choose another backend.`;
}

async function removeFiles({ programPath, planPath }: Preparing): Promise<void> {
  await Promise.all([programPath, planPath].map((path) => rm(path, { force: true })));
}

export class Programs {
  /** These senders are each waiting for one to be compiled. */
  readonly waiting: Sender[] = [];
  private readonly read = new LRUCache<string, PrivateProgram>({ max: 16 });

  constructor(private readonly parts: { checker: Checker; pool: RunnerPool; vault: Vault; limits: ServerLimits }) {}

  private compile(
    request: RunRequest,
    preparing: Preparing,
    { client }: Sender,
    signal: AbortSignal,
  ): Promise<Verdict> {
    const { checker, pool } = this.parts;
    const machine = machineFor(pool.runners(), request);
    return new Promise((done, failed) => {
      // The checker drops a check that has been aborted, and would never answer.
      signal.throwIfAborted();
      signal.addEventListener("abort", () => failed(signal.reason));
      const load: Check["load"] = () => ({ request, hash: "", ...machine, preparing });
      checker.add({ client, load, done, failed, discard: () => removeFiles(preparing), signal });
    });
  }

  /** A program that cannot run here comes back as a report alone. */
  async prepare(request: RunRequest, parties: Parties, sender: Sender, signal: AbortSignal): Promise<Prepared> {
    const { vault } = this.parts;
    const preparing = { parties, programPath: vault.scratchPath(), planPath: vault.scratchPath() };
    this.waiting.push(sender);
    try {
      const verdict = await this.compile(request, preparing, sender, signal);
      return "refusal" in verdict ? { report: verdict.refusal } : await this.keep(request, preparing, sender);
    } finally {
      this.waiting.splice(this.waiting.indexOf(sender), 1);
      await removeFiles(preparing);
    }
  }

  private async keep(request: RunRequest, { programPath, planPath }: Preparing, sender: Sender): Promise<Prepared> {
    const { vault, limits } = this.parts;
    const [own, plan] = await Promise.all([stat(programPath), stat(planPath)]);
    const tooLong = `Its interface takes ${formatBytes(own.size)}, past the server's limit of ${limitText(limits, "interface")}. Use fewer inputs and prints.`;
    if (own.size > limits.interface) return { report: unrunReport(request, "unsupported", tooLong) };
    const program = await readProgram(programPath);
    const [{ report }, fault] = [program, trafficFault(program.opened, limits)];
    if (fault) return { report: ended(report, "unsupported", fault) };
    const id = sha256(canonicalJson([request, program.interface, report.environment.planHash])).slice(0, 32);
    const names = programNames(id);
    const release = vault.hold(Object.values(names));
    try {
      await vault.put(names.plan, plan.size, sender, (path) => rename(planPath, path));
      await vault.put(names.program, own.size, sender, (path) => rename(programPath, path));
    } finally {
      release();
    }
    this.read.set(id, { ...program, id });
    return { report, program: { id, interface: program.interface } };
  }

  /** Finding a program counts as a use of it, which keeps it in the vault for longer. */
  async find(id: string): Promise<PrivateProgram | undefined> {
    const [{ vault }, names] = [this.parts, programNames(id)];
    const path = vault.find(names.plan) && vault.pathOf(names.program);
    if (!path) return undefined;
    const program = this.read.get(id) ?? { ...(await readProgram(path)), id };
    this.read.set(id, program);
    return program;
  }
}
