/** From source text to a circuit and its cleartext run: all that is the same on every backend. */

import { check } from "./check/check.ts";
import { argumentOf, type Circuit, Op } from "./circuit/circuit.ts";
import { coverDeclaredRanges } from "./clear/intervals.ts";
import type { Ranges } from "./clear/ranges.ts";
import { runClear } from "./clear/run.ts";
import type { Numbers } from "./inputs/data.ts";
import type { Ledger } from "./inputs/ledger.ts";
import { readInputs } from "./inputs/read.ts";
import type { Limits } from "./limits.ts";
import type { Lines } from "./lines.ts";
import type { Interval, Scalar } from "./meaning.ts";
import { optimise } from "./optimise/optimise.ts";
import { Problems } from "./problem.ts";
import type { Options } from "./schemas/request.ts";
import { parse } from "./syntax/parser.ts";
import type { Surroundings } from "./unroll/machine.ts";
import { unroll } from "./unroll/unroll.ts";

export interface Front {
  circuit: Circuit;
  ranges: Ranges;
  /** By print, from the cleartext run. */
  expected: Scalar[][];
  /** The same with the true functions in place of their polynomials, if the program has any. */
  ideal?: Scalar[][];
  /** By name: the values of the `input` declarations, before they were encrypted. */
  taken: ReadonlyMap<string, () => Numbers>;
  constants: Record<string, number>;
}

export interface Reading {
  lines: Lines;
  limits: Limits;
  problems: Problems;
  ledger: Ledger;
  /** By input of the circuit: a range for it, as if the program had declared that. */
  assumed?: ReadonlyMap<number, Interval> | undefined;
  /** Is told the names of the inputs as soon as they are known, which can be before an error in their values. */
  declared(inputs: string[]): void;
}

function analysed(circuit: Circuit, lines: Lines, problems: Problems): Omit<Front, "taken" | "constants"> {
  const { outputs: expected, ranges } = runClear(circuit, lines, problems);
  coverDeclaredRanges(circuit, ranges);
  return { circuit, ranges, expected };
}

/**
 * The outputs are still expected from the circuit as written, so every run checks the optimiser too. Integers that are
 * added up in another order wrap alike, so their ranges hold. Reals have a magnitude for each node.
 */
export function optimised(
  { circuit: written, ranges }: Front,
  lines: Lines,
  inspects: boolean,
): Pick<Front, "circuit" | "ranges"> {
  const circuit = optimise(written, inspects);
  const isSame = (["ops", "fields", "constants"] as const).every(
    (column) =>
      circuit[column].length === written[column].length &&
      circuit[column].every((value, i) => value === written[column][i]),
  );
  return {
    circuit,
    ranges: circuit.meaning.kind === "real" && !isSame ? analysed(circuit, lines, new Problems()).ranges : ranges,
  };
}

function withRanges(circuit: Circuit, assumed: ReadonlyMap<number, Interval>): Circuit {
  circuit.ops.forEach((op, node) => {
    const range = op === Op.input && assumed.get(argumentOf(circuit, node));
    if (range) circuit.bounds.set(node, range);
  });
  return circuit;
}

/** Undefined if the program has errors. */
export function frontOf(
  source: string,
  options: Options,
  { lines, limits, problems, ledger, assumed, declared }: Reading,
): Front | undefined {
  const program = check(parse(source, problems, limits), options, problems);
  if (!program) return undefined;
  declared(program.inputs);
  const given = readInputs(options, program.inputs, { limits, problems, ledger });
  const taken = new Map<string, () => Numbers>();
  const surroundings: Surroundings = {
    limits,
    problems,
    given,
    taken,
    ledger,
    seed: options.seed ?? 0,
    approximationBits: options.params?.approximation,
  };
  const analyse = (circuit: Circuit, to: Problems): Front => ({
    ...analysed(assumed ? withRanges(circuit, assumed) : circuit, lines, to),
    taken,
    constants: program.constants,
  });
  const warned = problems.list.length;
  const circuit = unroll(program, surroundings);
  if (circuit.sites.length === 0) return analyse(circuit, problems);

  // A polynomial depends on its argument's range, so the program runs once with the true functions to find that.
  const { ranges, expected: ideal } = analyse(circuit, new Problems());
  problems.list.length = warned;
  return { ...analyse(unroll(program, { ...surroundings, domains: ranges.domains }), problems), ideal };
}
