/** Programs from milliseconds to seconds, for fitting the cost model and, with other seeds, for testing it. */

import { type CompileRequest, compile, type EncryptedBackend } from "#dsl";
import { quickPrograms, randomProgramFor } from "#workloads";

const EXTRA_DEPTHS = [0, 3, 0, 8];
const MOST_BOOTSTRAPS = 80;

export function* sizedPrograms(backend: EncryptedBackend, count: number, firstSeed: number): Generator<CompileRequest> {
  const summaryOf = (request: CompileRequest) => compile(request, { runtime: "native" }).summary;
  if (backend.family === "levelled") {
    for (const program of quickPrograms(backend.id, count, firstSeed)) {
      // Most random programs fit a small ring. Spare depth puts some on the large ones.
      const extra = EXTRA_DEPTHS[program.seed % EXTRA_DEPTHS.length];
      const params = { ...program.options.params, depth: summaryOf(program).counts.depth + extra };
      const deeper = { ...program, options: { ...program.options, params } };
      const { status, diagnostics } = summaryOf(deeper);
      yield extra > 0 && status === "ok" && !diagnostics.some(({ message }) => message.includes("pinned"))
        ? deeper
        : program;
    }
    return;
  }
  // Keys alone take seconds here, and every program is the same work in other amounts, so a tenth as many do.
  for (let [seed, left] = [firstSeed, Math.ceil(count / 10)]; left > 0; seed++) {
    const request = { ...randomProgramFor(backend.scheme, seed), backend: backend.id };
    const { bootstraps } = summaryOf(request).counts;
    if (bootstraps < MOST_BOOTSTRAPS / 4 || bootstraps > MOST_BOOTSTRAPS) continue;
    left--;
    yield request;
  }
}

/** Just deep enough for one bootstrap. */
export function bootstrappedProgram(backend: EncryptedBackend, slots: number): CompileRequest {
  const values = Array.from({ length: slots }, (_, slot) => (0.99 - slot / slots).toFixed(3));
  const source = `int main() {
  EncDouble x = ${slots > 1 ? `{${values}}` : values};
  for (int i = 0; i < 8; i++) x = x * 0.999;
  print_batched(x, ${slots});
}`;
  return { source, backend: backend.id, options: { opt: 0, params: { precision: 12, bootstrap: "on" } } };
}
