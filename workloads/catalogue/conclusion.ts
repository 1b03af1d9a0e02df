/** What a run of a workload's program comes to: whether it agrees with the reference, and the client's answer. */

import { type Compiled, DEFAULT_PRECISION_BITS, largestMagnitude, type Report } from "#dsl";
import { diagnosis } from "../examples/diagnosis.ts";
import { WORKLOADS } from "./all.ts";
import { sizeOf } from "./requests.ts";
import { SIZE_NAMES, type Variant, type Workload } from "./workload.ts";

export interface Recognised {
  workload: Workload;
  variant: Variant;
}

/** The workload whose program this is, to the letter. */
export function recognise(source: string, backend?: string): Recognised | undefined {
  const matches = [...WORKLOADS, diagnosis].flatMap((workload) =>
    workload.variants.filter((variant) => variant.source === source).map((variant) => ({ workload, variant })),
  );
  return matches.find(({ variant }) => variant.backends.includes(backend ?? "")) ?? matches[0];
}

/** What the reference is given. Each workload has its own type for that, which only its program can vouch for. */
export function givenTo({ variant }: Recognised, { taken, constants }: Compiled): never {
  const inputs = [...taken].map(([name, numbers]) => [name, numbers()]);
  return { ...constants, ...Object.fromEntries(inputs), encoding: variant.encoding } as never;
}

/** The places where the values are not the reference's. With a word size or a modulus, the reference wraps too. */
export function disagreements(recognised: Recognised, compiled: Compiled, values: number[]): number[] {
  const [{ workload, variant }, { meaning }] = [recognised, compiled.written];
  const given = givenTo(recognised, compiled);
  const truths = workload.reference(given);
  const modulus =
    meaning.kind === "word" ? 2 ** meaning.bits : meaning.kind === "residue" ? Number(meaning.modulus) : 0;
  const bits = compiled.plan ? (compiled.options.params?.precision ?? DEFAULT_PRECISION_BITS) - 1 : 40;
  const magnitude = largestMagnitude(compiled.standards.map((standard) => standard?.magnitude ?? 0));
  const noise = variant.encoding === "real" ? 2 ** -bits * magnitude : 0;
  const tolerance = noise + (workload.tolerance?.(given) ?? 0);
  const isOff = (gap: number): boolean => Math.abs(modulus ? gap % modulus : gap) > tolerance;
  const places = Array.from({ length: Math.max(values.length, truths.length) }, (_, place) => place);
  return places.filter(
    (place) => place >= Math.min(values.length, truths.length) || isOff(values[place] - truths[place]),
  );
}

/** This serves as `RunControl.conclude`. Any other program's report stays as it is. */
export function concludeWorkload(source: string, report: Report, compiled: Compiled): Report {
  const recognised = report.status === "ok" ? recognise(source, report.backend) : undefined;
  if (!recognised) return report;
  const { workload, variant } = recognised;
  const values = report.outputs.flatMap((output) => output.values.map(Number));
  const size = SIZE_NAMES.find((name) => {
    const constants = Object.entries(sizeOf(variant, name).constants);
    return constants.length > 0 && constants.every(([constant, value]) => compiled.constants[constant] === value);
  });
  try {
    const agrees = disagreements(recognised, compiled, values).length === 0;
    const answers = workload.answers?.(values, givenTo(recognised, compiled)) ?? [];
    const message =
      "The outputs differ from those of the workload's reference code. A type may be too narrow for these inputs.";
    const diagnostics = [...report.diagnostics, ...(agrees ? [] : [{ severity: "warning", message } as const])];
    return { ...report, diagnostics, workload: { id: workload.id, size, agrees, answers } };
  } catch {
    // The program takes inputs of more shapes than its reference does, such as one value where a list is usual.
    return report;
  }
}
