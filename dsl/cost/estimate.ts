import type { EncryptedBackend } from "../backends.ts";
import type { Plan } from "../plan/plan.ts";
import type { Estimate, PhaseTimings } from "../schemas/report.ts";
import type { Runtime } from "../schemas/request.ts";
import fitted from "./rates.json" with { type: "json" };
import { type Measure, type Work, workOf } from "./work.ts";

/** By backend and runtime, as `npm run bench -- rates` fitted them on the reference machine, on one thread. */
const RATES: Record<string, Partial<Record<Runtime, Work>> | undefined> = fitted;

/** `slowdown` is how many times longer the calibration took on the machine at hand than on the reference machine. */
export function estimateRun(plan: Plan, backend: EncryptedBackend, runtime: Runtime, slowdown?: number): Estimate {
  const [work, rates] = [workOf(plan, backend), RATES[backend.id]?.[runtime]];
  const total = (measure: Measure): number =>
    Object.entries(work[measure]).reduce((sum, [kind, amount]) => sum + amount * (rates?.[measure][kind] ?? 0), 0);
  const time = (measure: Measure): number => total(measure) * (slowdown ?? 1);
  return {
    keygenMs: time("keygenMs"),
    encryptMs: time("encryptMs"),
    evaluateMs: time("evaluateMs"),
    decryptMs: time("decryptMs"),
    // The keys and ciphertexts themselves are a floor, whatever the fit says.
    peakMemoryBytes: Math.round(Math.max(total("peakMemoryBytes"), work.peakMemoryBytes.held)),
    calibrated: slowdown !== undefined,
  };
}

export function totalMs({ keygenMs, encryptMs, evaluateMs, decryptMs }: PhaseTimings): number {
  return keygenMs + encryptMs + evaluateMs + decryptMs;
}
