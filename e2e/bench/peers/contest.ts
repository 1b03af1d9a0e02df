/** The same task on `tfhe-shortint` and on a peer, taking turns on equal threads. Both are judged by plain arithmetic. */

import { formatMs, SeededRandom } from "#dsl";
import { Keyring, median, run } from "#runtime";
import { nodeHost } from "../../../server/engines/host.ts";
import { geometricMean, printHeader, printRow, succeeded } from "../selection.ts";
import { type Peer, THREADS, type Timed } from "./peer.ts";

export interface Contest {
  /** The peer knows it by this, and `--only` selects by its start. */
  name: string;
  title: string;
  source: string;
  /** The peer gets these, which the source has as its inputs' defaults. */
  values: bigint[];
  expected: bigint[];
}

/** A contest has this many rounds, or as many as it starts within this time. */
const [MOST_ROUNDS, ENOUGH_MS] = [5, 3000];

export const CONTEST_METHOD = `Each task takes turns with its peer on two threads, for 5 rounds or 3 s. Only evaluation is timed, and both results
  are checked against plain arithmetic. A ratio is our time over the peer's.`;

/** The values depend on the seed alone. */
export function randomValues(seed: number, count: number, bits: number): bigint[] {
  const random = new SeededRandom(seed);
  const word = (): bigint => BigInt(random.between(0, 2 ** 32 - 1));
  return Array.from({ length: count }, () => BigInt.asUintN(bits, (word() << 32n) | word()));
}

export function inputOf(name: string, bits: number, values: bigint[]): string {
  return `input EncUint<${bits}>[] ${name} = {${values.map(literalOf).join(", ")}};`;
}

export function literalOf(value: bigint): string {
  return `0x${value.toString(16)}`;
}

export function sumOf(values: bigint[]): bigint {
  return values.reduce((sum, value) => sum + value, 0n);
}

export function largestOf(values: bigint[]): bigint {
  return values.toSorted((a, b) => Number(b - a))[0];
}

async function runOurs({ source }: Contest, keyring: Keyring): Promise<Timed> {
  const request = { source, backend: "tfhe-shortint", options: { threads: THREADS } };
  const { timings, counts, outputs } = succeeded(await run(request, nodeHost("native"), { keyring }));
  const results = outputs.flatMap(({ values }) => values.map(BigInt));
  return { ms: timings.evaluateMs, bootstraps: counts.bootstraps, failureBits: 128, results };
}

/** Prints a row, and returns our time over the peer's. */
async function hold(contest: Contest, peer: Peer, keyring: Keyring): Promise<number> {
  const rounds: Timed[][] = [];
  for (let spent = 0; rounds.length < MOST_ROUNDS && spent < ENOUGH_MS; ) {
    const round = [await peer.run(contest.name, contest.values), await runOurs(contest, keyring)];
    for (const [side, { results, ms }] of round.entries()) {
      spent += ms;
      if (`${results}` !== `${contest.expected}`)
        throw new Error(
          `${side ? "Our run" : peer.name} gave ${results} for ${contest.name}, and not ${contest.expected}.`,
        );
    }
    rounds.push(round);
  }
  const [theirs, ours] = [0, 1].map((side) => median(rounds.map((round) => round[side].ms)));
  const [{ failureBits, bootstraps }, own] = rounds[0];
  const looser = failureBits < own.failureBits ? `, failing at 2^-${failureBits}` : "";
  printRow(
    contest.title,
    own.bootstraps,
    bootstraps,
    formatMs(ours),
    formatMs(theirs) + looser,
    (ours / theirs).toFixed(2),
    rounds.length,
  );
  return ours / theirs;
}

export interface Target {
  /** No contest may take more than this many times the peer's time. */
  worst?: number;
  /** The geometric mean must be this many times faster. */
  faster: number;
}

/** It closes the peer. */
export async function holdAll(
  contests: Contest[],
  peer: Peer,
  target: Target,
  only: string[] = [""],
): Promise<boolean> {
  const [keyring, ratios] = [new Keyring(), [] as number[]];
  printHeader("Task", "Our bootstraps", `${peer.name}'s`, "Our time", `${peer.name}'s`, "Ratio", "Rounds");
  try {
    for (const contest of contests.filter(({ name }) => only.some((start) => name.startsWith(start))))
      ratios.push(await hold(contest, peer, keyring));
  } finally {
    keyring.close();
    peer.close();
  }
  if (ratios.length === 0) return true;
  const [faster, worst] = [1 / geometricMean(ratios), Math.max(...ratios)];
  console.log(
    `\nOn ${THREADS} threads, ours is ${faster.toFixed(2)}× as fast by geometric mean (target: ${target.faster}×).`,
  );
  console.log(`Its worst ratio is ${worst.toFixed(2)}${target.worst ? ` (target: ${target.worst})` : ""}.`);
  const allButBest = [...ratios].sort((a, b) => a - b).slice(1);
  if (allButBest.length > 0)
    console.log(`Without the task with the best ratio, it is ${(1 / geometricMean(allButBest)).toFixed(2)}× as fast.`);
  return faster >= target.faster && worst <= (target.worst ?? worst);
}
