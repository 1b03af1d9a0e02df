/**
 * A run sizes its parameters for the values at hand. An export will meet others, so an input that declares no range is
 * given one here, and the program is compiled as if it had declared that.
 */

import type { EncryptedBackend } from "../backends/backends.ts";
import { NATIVE_LIMITS } from "../common/limits.ts";
import { hullOf, type Interval, modulusOf, type Scalar } from "../common/meaning.ts";
import { bitLength } from "../common/modular.ts";
import { type Problem, Problems } from "../common/problem.ts";
import { type Compiled, type CompileRequest, compile, type Summary, type Target } from "../compile/compile.ts";
import { parse } from "../front/syntax/parser.ts";
import { adaptsToInputs } from "../plan/parameters.ts";
import type { Plan } from "../plan/plan.ts";
import type { Parameters } from "../schemas/report.ts";
import { type Holder, holdersOf } from "./holders.ts";
import { type NamedInput, namedInputsOf, shownNumber } from "./inputs.ts";
import { quotesOf } from "./quotes.ts";

export interface Exportable extends Compiled {
  source: string;
  backend: EncryptedBackend;
  plan: Plan;
  parameters: Parameters;
  inputs: NamedInput[];
  /** The names of the inputs whose ranges were chosen here, and of those for which none could be. */
  assumed: string[];
  unbounded: string[];
  holders: Holder[];
  /** These are the source's lines, by number. */
  quotes: Map<number, string>;
}

/** From zero to the next power of two, on each side that has values. */
function rounded({ values, capacity }: NamedInput): Interval {
  const [least, most] = hullOf(values);
  const beyond = (end: Scalar): Scalar =>
    typeof end === "number" ? 2 ** Math.ceil(Math.log2(end || 1)) : (1n << BigInt(Math.max(1, bitLength(end)))) - 1n;
  const zero = typeof least === "number" ? 0 : 0n;
  const [low, high] = [least < 0 ? -beyond(-least) : zero, most > 0 || least >= 0 ? beyond(most) : zero];
  return [low > capacity[0] ? low : capacity[0], high < capacity[1] ? high : capacity[1]];
}

/** Each is tried in turn: a wide range can overflow, or take in a zero that the program divides by. */
function guesses({ written }: Compiled): ((input: NamedInput) => Interval)[] {
  const wraps = modulusOf(written.meaning) !== undefined;
  return [(input) => (input.type || wraps ? input.capacity : rounded(input)), rounded, ({ values }) => hullOf(values)];
}

const DECLARE = "Declare one, as in `input EncInt x in [0, 100]`.";

function noteOn(input: NamedInput, range: Interval | undefined): Problem {
  const { name, span } = input;
  if (!range) {
    const message = `No range could be found for \`${name}\` in which the parameters are sure to hold, so other values may decrypt wrongly. ${DECLARE}`;
    return { severity: "warning", span, message };
  }
  const [least, most] = range.map((end) => shownNumber(end, input));
  const message = `\`${name}\` declares no range, so the export takes it to be ${least} to ${most}. Choose another with \`in [least, most]\` in an \`input\` declaration.`;
  return { severity: "note", span, message };
}

/** An export runs natively, wherever it is made. */
export function compileForExport(
  request: CompileRequest,
  limits?: Target["limits"],
): { summary: Summary; exportable?: Exportable } {
  const target: Target = { runtime: "native", limits, isReused: true };
  const first = compile(request, target);
  if (!first.compiled) return first;
  const { backend, written, lines, prediction } = first.compiled;
  if (backend.family === "clear") {
    const message = "The cleartext run has no library to export to. Choose an encrypted backend.";
    return { summary: { ...first.summary, status: "unsupported", diagnostics: [{ severity: "error", message }] } };
  }
  const source = request.source.replace(/^\uFEFF/, "");
  const program = parse(source, new Problems(), NATIVE_LIMITS);
  const holders = holdersOf(program);
  const open = namedInputsOf(first.compiled, holders).filter(
    ({ isFixed, bounds, values }) => !isFixed && !bounds && values.length > 0,
  );

  function finish(planned: Summary, compiled: Compiled, ranges?: Interval[]): ReturnType<typeof compileForExport> {
    const chosen = adaptsToInputs(written) ? open : [];
    const summary = { ...planned, parameters: { ...planned.parameters, sizedFromValues: chosen.length > 0 } };
    const notes = chosen.map((input, i) => lines.locate(noteOn(input, ranges?.[i])));
    const names = chosen.map(({ name }) => name);
    return {
      summary: { ...summary, diagnostics: [...summary.diagnostics, ...notes] },
      exportable: {
        ...(compiled as Exportable),
        source,
        parameters: summary.parameters,
        inputs: namedInputsOf(compiled, holders),
        assumed: ranges ? names : [],
        unbounded: ranges ? [] : names,
        holders,
        quotes: quotesOf(source, program, compiled.written, lines),
      },
    };
  }

  const tried = open.length > 0 && adaptsToInputs(written) ? guesses(first.compiled) : [];
  for (const guess of tried) {
    const ranges = open.map(guess);
    const assumed = new Map(open.flatMap(({ parts }, i) => parts.map((part) => [part, ranges[i]])));
    const { summary, compiled } = compile(request, { ...target, assumed, suggests: false });
    if (compiled?.dividesNearZero && guess !== tried.at(-1)) continue;
    if (compiled && (!compiled.prediction?.fault || prediction?.fault)) return finish(summary, compiled, ranges);
  }
  return finish(first.summary, first.compiled);
}
