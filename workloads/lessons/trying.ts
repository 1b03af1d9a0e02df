/** What is asked of a student's program besides its run. */

import { type CompileRequest, compile, type Names, namesIn, type Options, reportedNumber } from "#dsl";
import type { Attempt } from "./checks.ts";
import { type Lesson, readLesson, withoutSolutionBlocks } from "./lesson.ts";

const FULL_OPTIMISATION = 2;

/** A check's inputs take the place of the lesson's of the same names, and the others stay. */
function overlaid(own: Options["inputs"], changes: string): Options["inputs"] {
  if (typeof own !== "string") return changes;
  try {
    const entries = [own, changes].flatMap((text) => Object.entries(JSON.parse(text)));
    return Object.fromEntries(new Map(entries.map((entry) => [entry[0].toLowerCase(), entry])).values());
  } catch {
    // The compiler then names the fault, and the text that has it.
    return [
      { name: "the lesson's inputs", text: own },
      { name: "the check", text: changes },
    ];
  }
}

function printedFor({ source, options }: CompileRequest, inputs: Options["inputs"]): (number | string)[] | string {
  const request = { source, backend: "clear", options: { ...(options as object), inputs, columns: undefined } };
  const { summary, compiled } = compile(request, { runtime: "wasm" });
  const cause = summary.diagnostics.find(({ severity }) => severity === "error")?.message ?? "";
  return compiled?.expected.flat().map(reportedNumber) ?? cause;
}

/** A secret that the lesson's own solution makes public may become so. */
function exposedIn(source: string, { program, solution }: Lesson): string[] {
  const variablesOf = ({ declared }: Names, isSecret: boolean): string[] =>
    declared.flatMap((each) => (each.kind !== "function" && each.isSecret === isSecret ? each.name : []));
  const [given, solved, theirs] = [program.source, solution?.source ?? "", source].map(namesIn);
  const mayBePublic = [...variablesOf(given, false), ...variablesOf(solved, false)];
  const secrets = variablesOf(given, true).filter((name) => !mayBePublic.includes(name));
  return [...new Set(variablesOf(theirs, false))].filter((name) => secrets.includes(name));
}

function shortcutsIn({ source, options }: CompileRequest, lesson: Lesson): string[] {
  if (lesson.allowsShortcuts) return [];
  const levelOf = (given: unknown): number => (given as Options | undefined)?.opt ?? FULL_OPTIMISATION;
  const most = Math.max(...[lesson.program, lesson.solution ?? lesson.program].map((each) => levelOf(each.options)));
  return [
    ...exposedIn(source, lesson).map((name) => `${name} is public`),
    ...(levelOf(options) > most ? [`the optimiser did the work, so set Optimisation back to ${most}`] : []),
  ];
}

/** Runs a student's program in cleartext on each of a lesson's other inputs, and looks for shortcuts. */
export function tryOut(request: CompileRequest, lesson: Lesson): Omit<Attempt, "report"> {
  const others = lesson.checks.flatMap((check) => (check.kind === "prints" && check.inputs) || []);
  const { inputs } = (lesson.solution ?? lesson.program).options;
  return {
    tried: new Map(others.map((changes) => [changes, printedFor(request, overlaid(inputs, changes))])),
    shortcuts: shortcutsIn(request, lesson),
  };
}

/** Gives the file as a student should get it. What only the solution showed to be allowed is then said outright. */
export function withoutSolution(file: string): string {
  const { solution, ...lesson } = readLesson(file);
  const takesShortcuts = solution && shortcutsIn(solution, lesson).length > 0;
  return withoutSolutionBlocks(file, takesShortcuts ? "shortcuts: allowed" : undefined);
}
