/** The flags of the T2 compiler, so that its users' scripts need only another command name. */

import { type Command, Option } from "commander";
import { byWholePrint, type Compiled, type Report, T2_LIBRARIES, type T2Library } from "#dsl";

export interface T2Flags extends Partial<Record<T2Library | "printbin" | "debug" | "helib" | "bootstrap", boolean>> {
  w?: string;
  config?: string;
}

const DESCRIPTIONS = {
  "--seal": "SEAL: BFV modulo 786433, or CKKS",
  "--palisade": "OpenFHE: BFV modulo 65537, or CKKS",
  "--lattigo": "Lattigo: BFV modulo 65929217, or CKKS",
  "--tfhe": "TFHE-rs gates, on words of 8 bits",
  "--w <bits>": "the word size",
  "--printbin": "print the bits of each word",
  "--debug": "show what each compiler pass leaves",
};

const INSTEAD = {
  helib:
    "HElib is not one of the libraries here. For its scheme, use --backend openfhe-bgv or --backend seal-bgv, with " +
    "--modulus 509 or --w N. Where it bootstraps bits, use --tfhe.",
  config:
    "--config put library code in place of the key set-up, and the compiler chooses parameters itself here. To pin " +
    "them, use --modulus P, --param ringDegree=N, --param modulusChain=60,40,60 or --param scale=40. To edit the " +
    "set-up as code, use `export`.",
  bootstrap:
    "--bootstrap is not needed: leave it out. --tfhe bootstraps every gate. BFV and BGV do not bootstrap here, so use " +
    "--tfhe for a deep program. CKKS does when it must, or sooner with --param bootstrap=on.",
};

const NAMES = [...Object.keys(DESCRIPTIONS).map((flag) => flag.slice(2).split(" ")[0]), ...Object.keys(INSTEAD)];
const SPELLINGS = new RegExp(`^--?(${NAMES.join("|")})(?==|$)`, "i");

/** T2 takes its flags in any letter case, and with one dash or two. */
export function withT2Spellings(words: string[]): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return words.map((word, i) =>
    i < end ? word.replace(SPELLINGS, (_, name: string) => `--${name.toLowerCase()}`) : word,
  );
}

export function withT2Flags(command: Command): Command {
  command.optionsGroup("The T2 compiler's flags, in any letter case and with one dash or two:");
  for (const [flag, description] of Object.entries(DESCRIPTIONS))
    command.addOption(new Option(flag, description).conflicts(flag === "--w <bits>" ? ["wordSize", "modulus"] : []));
  for (const flag of ["--helib", "--config <file>", "--bootstrap"]) command.addOption(new Option(flag).hideHelp());
  return command.optionsGroup("Options:");
}

/** What to use in place of the flags that have no meaning here. */
export function t2Refusal(flags: T2Flags): string {
  return Object.entries(INSTEAD)
    .flatMap(([name, advice]) => (flags[name as keyof typeof INSTEAD] === undefined ? [] : [advice]))
    .join(" ");
}

/** With its other flags and no library, T2 compiles for SEAL. */
export function t2LibrariesOf(flags: T2Flags & { backend?: string[] }): T2Library[] {
  const named = (Object.keys(T2_LIBRARIES) as T2Library[]).filter((name) => flags[name]);
  return named.length === 0 && !flags.backend && (flags.w || flags.printbin || flags.debug) ? ["seal"] : named;
}

/** Adds what `--printbin` asks for. */
export function withBits(report: Report, { plan, circuit }: Compiled): Report {
  if (plan?.header.encoding.kind !== "bits") return report;
  const wholes = byWholePrint(circuit.prints, plan.outputs);
  const outputs = report.outputs.map((output, index) => {
    const words = wholes[index].map((planned) => ("words" in planned ? planned : undefined));
    if (!words.every((word) => word?.words[0]?.length)) return output;
    const bits = (value: number | string, position: number): string => {
      const word = words[Math.min(position, words.length - 1)];
      const [width, fraction] = [word?.words[0].length ?? 0, word?.type?.fraction];
      const raw = BigInt(fraction ? Math.floor(Number(value) * 2 ** fraction) : value);
      return BigInt.asUintN(width, raw).toString(2).padStart(width, "0");
    };
    return { ...output, bits: output.values.map(bits) };
  });
  return { ...report, outputs };
}
