/** Each library's own parameters differ by a few bits, and sometimes by a ring. A comparison needs one set for all. */

import { type Compilation, compile, type Pinned, type RunRequest, type Runtime } from "#dsl";

/** OpenFHE's. */
const LARGEST_PRIME_BITS = 57;

function soundly(request: RunRequest, runtime: Runtime): Compilation | undefined {
  const compilation = compile(request, { runtime, suggests: false });
  return compilation.compiled && !compilation.compiled.prediction?.fault ? compilation : undefined;
}

type Candidate = { ringDegree: NonNullable<Pinned["ringDegree"]>; modulusChain: number[]; scale?: number };

/** The longest chain, with each prime as large as any library's in that place, and the last as large as all of them. */
function widest(all: Candidate[]): Candidate {
  const [first] = all.toSorted((a, b) => b.modulusChain.length - a.modulusChain.length);
  const chain = first.modulusChain.map((_, i) =>
    Math.max(...all.map(({ modulusChain }) => modulusChain.slice(0, -1)[i] ?? 0)),
  );
  return { ...first, modulusChain: chain.with(-1, Math.max(...chain)) };
}

/** As many bits and a few more, in equal primes that every library takes. That suits BFV, which drops none. */
function evened(candidate: Candidate): Candidate {
  const bits = candidate.modulusChain.slice(0, -1).reduce((sum, size) => sum + size, 0) + 4;
  const count = Math.ceil(bits / LARGEST_PRIME_BITS);
  return { ...candidate, modulusChain: new Array(count + 1).fill(Math.max(30, Math.ceil(bits / count))) };
}

/**
 * The requests differ only in their library. Returns the smallest parameters, among their own and blends of those, that
 * suit every one that can run at all. Undefined if there are none.
 */
export function sameParametersFor(requests: RunRequest[], runtime: Runtime): Pinned | undefined {
  const own = requests.map((request) => soundly(request, runtime));
  const able = requests.filter((_, i) => own[i]);
  // A library that bootstraps has one set of parameters for it.
  if (able.length < 2 || own.some((each) => each?.summary.counts.bootstraps)) return able.length < 2 ? {} : undefined;
  const candidates = own.flatMap((each): Candidate[] => {
    const { ringDegree, modulusChain, scaleBits: scale } = each?.summary.parameters ?? {};
    return modulusChain
      ? [{ ringDegree: ringDegree as Candidate["ringDegree"], modulusChain, ...(scale && { scale }) }]
      : [];
  });
  const size = ({ ringDegree, modulusChain }: Candidate): number =>
    ringDegree * 1e6 + modulusChain.length * 1e4 + modulusChain.reduce((sum, bits) => sum + bits, 0);
  const blends = [widest(candidates), ...candidates.map(evened)];
  const roomier = blends.map((blend) => ({ ...blend, ringDegree: 2 * blend.ringDegree }) as Candidate);
  return [...candidates, ...blends, ...(able[0].options.params?.ringDegree ? [] : roomier)]
    .sort((a, b) => size(a) - size(b))
    .find((pinned) =>
      able.every((request) => {
        const params = { ...request.options.params, ...pinned };
        return (
          soundly({ ...request, options: { ...request.options, params } }, runtime)?.summary.parameters.insecure ===
          false
        );
      }),
    );
}
