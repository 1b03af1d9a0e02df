/** Options as people type them, in flags or in a form. The compiler checks them, like those of any request. */

import type { InputFile, Options } from "./request.ts";

export interface TypedOptions {
  wordSize?: string | undefined;
  modulus?: string | undefined;
  opt?: string | undefined;
  threads?: string | undefined;
  repeat?: string | undefined;
  seed?: string | undefined;
  /** One file is its text alone, with no name. */
  inputs?: string | InputFile[] | undefined;
  probe?: boolean | undefined;
  memoryCap?: string | undefined;
  counters?: boolean | undefined;
  /** Each is `name=value`. */
  param?: string[] | undefined;
  define?: string[] | undefined;
  column?: string[] | undefined;
}

/** What is not a number stays text, for the compiler to name in its message. */
function numeric(text: string | undefined): number | string | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

function settings(pairs: string[] | undefined, read: (name: string, value: string) => [string, unknown]): unknown {
  return (
    pairs &&
    Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s)).map(([name, value = ""]) => read(name.trim(), value)))
  );
}

function parameter(given: string, value: string): [string, unknown] {
  const name = given.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
  return [name, name === "modulusChain" ? (value.match(/[^\s,+[\]{}]+/g) ?? []).map(numeric) : numeric(value)];
}

export function readTypedOptions(typed: TypedOptions): Record<keyof Options, unknown> {
  return {
    wordSize: numeric(typed.wordSize),
    modulus: typed.modulus?.trim(),
    opt: numeric(typed.opt),
    threads: numeric(typed.threads),
    repeat: numeric(typed.repeat),
    params: settings(typed.param, parameter),
    defines: settings(typed.define, (name, value) => [name, numeric(value)]),
    seed: numeric(typed.seed),
    inputs: typed.inputs,
    columns: settings(typed.column, (name, heading) => [name, heading]),
    probe: typed.probe,
    memoryCap: numeric(typed.memoryCap),
    counters: typed.counters,
  };
}
