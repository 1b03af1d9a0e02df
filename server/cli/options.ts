/** The flags that `run` and `compile` share. Their values are checked by the compiler, like those of any request. */

import { type Command, Option } from "commander";
import { DEFAULT_BACKEND, type Runtime, runtimeSchema } from "#dsl";

export interface ProgramFlags {
  backend?: string[];
  runtime: Runtime;
  wordSize?: string;
  modulus?: string;
  opt?: string;
  threads?: string;
  repeat?: string;
  param?: string[];
  define?: string[];
  probe?: boolean;
  json?: boolean;
  csv?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withProgramFlags(command: Command): Command {
  return command
    .argument("<file>", "a .t2 program")
    .option("--backend <id>", `repeat it for several (default: ${DEFAULT_BACKEND})`, collect)
    .addOption(new Option("--runtime <runtime>", "wasm is the browser's module").choices(runtimeSchema.options).default("native"))
    .option("--word-size <bits>", "an EncInt is this many bits, and wraps")
    .option("--modulus <p>", "an EncInt is a residue modulo p")
    .option("--opt <level>", "0 evaluates every statement; 1 and 2 skip what no print needs (default: 2)")
    .option("--threads <n>", "for libraries that can use several (default: 1)")
    .option("--param <name=value>", "pin ringDegree, modulusChain, scale, depth, security or precision", collect)
    .option("--define <name=value>", "give a `const` another value", collect)
    .option("--repeat <n>", "run n times, and report the medians")
    .option("--probe", "measure the noise after every operation, outside the timings")
    .addOption(new Option("--json", "one report on each line").conflicts("csv"))
    .option("--csv", "one row for each backend");
}

/** What is not a number stays text, for the compiler to name in its message. */
function numeric(text: string | undefined): number | string | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

function settings(pairs: string[] | undefined, read: (name: string, value: string) => [string, unknown]): unknown {
  return pairs && Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s)).map(([name, value = ""]) => read(name.trim(), value)));
}

function parameter(given: string, value: string): [string, unknown] {
  const name = given.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
  return [name, name === "modulusChain" ? (value.match(/[^\s,[\]{}]+/g) ?? []).map(numeric) : numeric(value)];
}

export function optionsOf(flags: ProgramFlags): unknown {
  return {
    wordSize: numeric(flags.wordSize),
    modulus: flags.modulus,
    opt: numeric(flags.opt),
    threads: numeric(flags.threads),
    repeat: numeric(flags.repeat),
    params: settings(flags.param, parameter),
    defines: settings(flags.define, (name, value) => [name, numeric(value)]),
    probe: flags.probe,
  };
}
