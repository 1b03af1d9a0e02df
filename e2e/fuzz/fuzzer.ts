import { SeededRandom } from "#dsl";

/** A case that takes this long has hung. The slowest that do not take about a second. */
export const HANG_MS = 20_000;

export interface Fuzzer {
  /** Makes one input from the random and tries it. Returns whether it was accepted, and throws on any fault. */
  attempt(random: SeededRandom): boolean | Promise<boolean>;
  close?(): void;
}

export interface Findings {
  cases: number;
  accepted: number;
  /** Each starts with its seed, which makes the same case again. */
  faults: string[];
}

/** Tries the seeds from `first` on, for as long as `goesOn` says. */
export async function fuzz(fuzzer: Fuzzer, first: number, goesOn: (cases: number) => boolean): Promise<Findings> {
  const findings: Findings = { cases: 0, accepted: 0, faults: [] };
  for (; goesOn(findings.cases); findings.cases++) {
    const seed = first + findings.cases;
    try {
      findings.accepted += Number(await fuzzer.attempt(new SeededRandom(seed)));
    } catch (error) {
      findings.faults.push(`Seed ${seed}: ${`${(error as Error).stack ?? error}`.slice(0, 700)}`);
    }
  }
  fuzzer.close?.();
  return findings;
}
