import { byArithmetic, byBranch, listed, sum, times } from "../catalogue/numbers.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./kepler.t2?raw";

type Steps = Record<"F" | "SINE_TERMS" | "ITERATIONS" | "NEWTON_STEPS" | "HALVINGS" | "TERMS" | "BESSEL_TERMS", number>;
type Given = Steps & { times: number[]; eccentricities: number[] };

const SETTLED = 1e-6;
const METHODS = ["Iteration", "Newton", "Bisection", "Power series", "Bessel series"];

function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}

function stepsOf({ ITERATIONS, NEWTON_STEPS, HALVINGS, TERMS }: Steps): number[] {
  return [ITERATIONS, NEWTON_STEPS, HALVINGS, TERMS, TERMS];
}

function solved(given: Given, exitsEarly: boolean): number[] {
  const choose = exitsEarly ? byBranch : byArithmetic;

  function iterated(steps: number, next: (E: number, step: number) => number): number {
    let [E, change] = [Math.PI / 2, 1];
    for (let step = 0; step < steps && !(exitsEarly && change < SETTLED); step++) {
      const moved = choose(change < SETTLED, E, next(E, step));
      [E, change] = [moved, Math.abs(moved - E)];
    }
    return E;
  }

  function bessel(n: number, x: number): number {
    let [total, term] = [0, (x / 2) ** n / factorial(n)];
    for (let k = 1; exitsEarly ? total + term !== total : k <= 12; k++) {
      total += term;
      term *= -(x * x) / (4 * k * (n + k));
    }
    return total;
  }

  const series = (M: number, terms: number, term: (n: number) => number): number =>
    M + sum(times(terms, (i) => term(i + 1)));
  const lagrange = (M: number, n: number, k: number): number =>
    ((-1) ** k * (n - 2 * k) ** (n - 1) * Math.sin((n - 2 * k) * M)) / (2 ** (n - 1) * factorial(k) * factorial(n - k));
  const methods: ((M: number, e: number, steps: number) => number)[] = [
    (M, e, steps) => iterated(steps, (E) => M + e * Math.sin(E)),
    (M, e, steps) => iterated(steps, (E) => E + (M + e * Math.sin(E) - E) / (1 - e * Math.cos(E))),
    (M, e, steps) =>
      iterated(steps, (E, step) => E + (choose(M > E - e * Math.sin(E), 1, -1) * Math.PI) / 2 ** (step + 2)),
    (M, e, terms) => series(M, terms, (n) => e ** n * sum(times((n + 1) >> 1, (k) => lagrange(M, n, k)))),
    (M, e, terms) => series(M, terms, (n) => (2 / n) * bessel(n, n * e) * Math.sin(n * M)),
  ];
  return stepsOf(given).flatMap((steps, i) => {
    const [M, isMirrored] = [given.times[i], given.times[i] > Math.PI];
    return steps > 0
      ? [choose(isMirrored, -1, 1) * methods[i](choose(isMirrored, 2 * Math.PI - M, M), given.eccentricities[i], steps)]
      : [];
  });
}

const FULL = { F: 28, SINE_TERMS: 7, ITERATIONS: 16, NEWTON_STEPS: 16, HALVINGS: 16, TERMS: 15, BESSEL_TERMS: 12 };

export const kepler: Workload<Given> = {
  id: "kepler",
  suite: "vip",
  title: "Kepler's equation",
  description: "Finds five planets' places in their orbits: by iteration, Newton's method, bisection and two series.",
  class: "high complexity: linear, division, relational, selection",
  secret: "Each orbit's time and eccentricity, and the answers",
  public: "The methods and their numbers of steps",
  departures: [
    "Fixed-point numbers stand in for doubles, and the sine is a Taylor polynomial.",
    "A time lies within one turn, so folding it takes no floor.",
    "Below the published size, each method has the steps that its precision can use.",
  ],
  variants: [
    binary(source, {
      small: size("1 orbit, 2 iterations, 8 bits", {
        F: 4,
        SINE_TERMS: 2,
        ITERATIONS: 2,
        NEWTON_STEPS: 0,
        HALVINGS: 0,
        TERMS: 0,
        BESSEL_TERMS: 0,
      }),
      server: size("5 orbits, 4 to 11 steps, 17 bits", {
        F: 13,
        SINE_TERMS: 4,
        ITERATIONS: 6,
        NEWTON_STEPS: 4,
        HALVINGS: 11,
        TERMS: 5,
        BESSEL_TERMS: 2,
      }),
      published: size("5 orbits, 16 steps, 32 bits", FULL, { estimate: { constants: {}, times: 1 } }),
    }),
  ],
  reference: (given) => solved(given, true),
  oblivious: (given) => solved(given, false),
  tolerance({ F, SINE_TERMS, HALVINGS, TERMS }) {
    const sine = (Math.PI / 2) ** (2 * SINE_TERMS + 1) / factorial(2 * SINE_TERMS + 1);
    // Bisection can take another turn at the last step that the sine's error decides.
    return (4 + TERMS) * 2 ** -F + sine + (HALVINGS > 0 ? Math.PI / 2 ** HALVINGS : 0);
  },
  known: [{ constants: FULL, values: [0.448376, -0.32777, 1.635004, -0.024548, 0.335515], within: 3e-5 }],
  // An eccentricity below the last place would be stored as 0.
  draw: (random, { F }) => ({
    times: times(5, () => 0.3 + 5.6 * random.fraction()),
    eccentricities: times(5, () => Math.max(0.25 * random.fraction(), 2 ** -F)),
  }),
  answers: (values, given) =>
    METHODS.filter((_, i) => stepsOf(given)[i] > 0).map((method, i) => [method, listed([values[i]], 5)]),
};
