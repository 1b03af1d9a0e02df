/**
 * An evaluator's statements are tasks that name the variables they write and read, from which it works out what can run
 * at once. C++ and Go write them alike.
 */

import { type Call, ciphertextBytesOf, type Exportable, isLevelled, type Line, type Statement } from "#dsl";
import { annotated, callsIn, type Literals } from "./circuit-text.ts";
import { type Calls, type Constants, type Job, templateOf } from "./project.ts";

/** Each thread may work so far ahead of the oldest task, in bytes of ciphertexts. */
const BYTES_AHEAD = 32 * 2 ** 20;
/** A ciphertext of a bit or a digit takes this much with the usual parameter sets, at most. */
const BIT_BYTES = 2 ** 14;
/** A product takes several statements, so a thread needs room for this many however large the ciphertexts are. */
const FEWEST_AHEAD = 8;
const NAMES_ON_A_LINE = 8;

export function aheadPerThread({ plan: { header } }: Exportable): number {
  const bytes = isLevelled(header) ? ciphertextBytesOf(header.ring) : BIT_BYTES;
  return Math.max(FEWEST_AHEAD, Math.floor(BYTES_AHEAD / bytes));
}

/** How a language writes each part. None has the indent of the place where it stands. */
export interface TaskSyntax {
  indent: string;
  declare(type: "Ciphertext" | "Digits", names: string): string;
  /** An input is taken at once, and is no task. */
  input(variable: string | undefined): string;
  statement(result: string | undefined, call: string): string;
  task(writes: string, reads: string, body: string[]): string;
  /** It runs when all before it have ended, and before any after it starts. */
  alone(statement: string): string;
}

interface Task {
  line: number;
  statements: Statement[];
}

function isTimer(call: Call): boolean {
  return call === "startTimer" || call === "stopTimer";
}

function writesOf({ call, results, operands }: Statement, calls: Calls): string[] {
  const changed = call in calls.changes || call === "move" ? [operands[0]] : [];
  return [...results.filter((result) => result !== undefined), ...changed];
}

/** A statement joins the task that made its operand, unless that would then have to wait for one more value. */
function tasksOf({ statements }: Job, calls: Calls): Task[] {
  const tasks: Task[] = [];
  for (const statement of statements) {
    const [{ call, line, operands }, task] = [statement, tasks.at(-1)];
    const last = task?.line === line ? task.statements.at(-1) : undefined;
    const goesOn = last && last.call !== "input" && call in calls.changes && writesOf(last, calls)[0] === operands[0];
    if (goesOn && (operands.length === 1 || last.call === "copy" || last.call === "move"))
      task?.statements.push(statement);
    else tasks.push({ line, statements: [statement] });
  }
  return tasks;
}

function taskText(
  statements: Statement[],
  calls: Calls,
  syntax: TaskSyntax,
  constantsOf: (statement: Statement) => Constants,
): string {
  const [{ call, results }] = statements;
  if (call === "input") return syntax.input(results[0]);
  const body = statements.map((each) =>
    syntax.statement(each.results[0], templateOf(calls, each.call)(each.operands, constantsOf(each))),
  );
  if (isTimer(call)) return syntax.alone(body[0]);
  const writes = new Set(statements.flatMap((statement) => writesOf(statement, calls)));
  const reads = new Set(statements.flatMap(({ operands }) => operands).filter((name) => !writes.has(name)));
  const addresses = (names: Set<string>): string => [...names].map((name) => `&${name}`).join(", ");
  return syntax.task(addresses(writes), addresses(reads), body);
}

export function indented(text: string, indent: string): string {
  return text.replace(/^/gm, indent);
}

/** Gives the body of the function that lists the circuit: its variables, and then its tasks. */
export function listedTasks(job: Job, calls: Calls, syntax: TaskSyntax, literals: Literals): Line[] {
  const declarations = (["Ciphertext", "Digits"] as const).flatMap((type) => {
    const names = job.statements
      .filter(({ call }) => (call === "decompose") === (type === "Digits"))
      .flatMap(({ results }) => results.filter((result) => result !== undefined));
    return Array.from({ length: Math.ceil(names.length / NAMES_ON_A_LINE) }, (_, i) => ({
      text:
        syntax.indent + syntax.declare(type, names.slice(i * NAMES_ON_A_LINE, (i + 1) * NAMES_ON_A_LINE).join(", ")),
    }));
  });
  const tasks = annotated(job, tasksOf(job, calls), `${syntax.indent}//`, ({ statements }) =>
    indented(
      taskText(statements, calls, syntax, (statement) => literals.of(statement)),
      syntax.indent,
    ),
  );
  return tasks.length > 0 ? [...declarations, { text: "" }, ...tasks, { text: "" }] : [];
}

/** Gives the task for each call that the table has, where `at` has the numbers of a row's variables. */
export function tabledTasks(job: Job, calls: Calls, syntax: TaskSyntax, constants: Constants): [Call, string][] {
  return callsIn(job).map((statement) => {
    const { call, results, operands } = statement;
    const digitsAt = call === "decompose" ? 0 : call === "rotateDecomposed" ? 2 : -1;
    const names = [...results, ...operands].map((_, i) => `${i === digitsAt ? "digits" : "values"}[at[${i}]]`);
    const row = { ...statement, results: names.slice(0, results.length), operands: names.slice(results.length) };
    return [call, taskText([row], calls, syntax, () => constants)];
  });
}

export function decomposes({ statements }: Job): boolean {
  return statements.some(({ call }) => call === "decompose");
}
