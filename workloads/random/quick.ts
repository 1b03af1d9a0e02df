import { type CompileRequest, compile, type Options } from "#dsl";
import { randomProgramFor } from "./programs.ts";

export interface QuickProgram extends CompileRequest {
  seed: number;
  options: Options;
}

/** Multiplications × ring degree × modulus bits. This much takes a second or two on the slowest scheme. */
const MOST_WORK = 1e8;

/**
 * The random programs for a levelled backend, seed by seed, without those that it refuses or that would take long.
 * Only the compiler's counts decide, so every machine gets the same ones.
 */
export function* quickPrograms(backend: string, count: number, firstSeed = 0): Generator<QuickProgram> {
  for (let [seed, found] = [firstSeed, 0]; found < count; seed++) {
    const { source, options } = randomProgramFor(backend.split("-")[1], seed);
    const { status, counts, parameters } = compile({ source, backend, options }, { runtime: "native" }).summary;
    const work = (counts.multiplications + 1) * (parameters.ringDegree ?? 0) * (parameters.modulusBits ?? 0);
    if (status !== "ok" || counts.operations === 0 || work > MOST_WORK) continue;
    found++;
    yield { seed, source, backend, options };
  }
}
