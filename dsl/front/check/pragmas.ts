import type { Meaning } from "../../common/meaning.ts";
import type { Problems, Span } from "../../common/problem.ts";
import type { Options } from "../../schemas/request.ts";
import type { Pragma } from "../syntax/ast.ts";

export interface ChosenMeaning {
  meaning: Meaning;
  /** This is the pragma that chose it. */
  span?: Span;
}

function meaningOf({ name, value }: Pragma, problems: Problems): Meaning | undefined {
  const number = value.kind === "literal" && typeof value.value === "bigint" ? value.value : -1n;
  if (name.text === "word_size") {
    if (number >= 1n && number <= 64n) return { kind: "word", bits: Number(number) };
    problems.error(value.span, "A word size is a whole number from 1 to 64.");
  } else if (name.text === "modulus") {
    if (number >= 2n && number < 2n ** 64n) return { kind: "residue", modulus: number };
    problems.error(value.span, "A modulus is a whole number from 2 to 2^64 − 1.");
  } else {
    problems.error(name.span, `There is no pragma \`${name.text}\`. There are \`word_size\` and \`modulus\`.`);
  }
  return undefined;
}

/** The meaning of EncInt: from the options, or else from a pragma, or else exact. */
export function chooseMeaning(pragmas: Pragma[], options: Options, problems: Problems): ChosenMeaning {
  let chosen: ChosenMeaning = { meaning: { kind: "exact" } };
  for (const pragma of pragmas) {
    const { span } = pragma.name;
    const meaning = meaningOf(pragma, problems);
    if (meaning && chosen.span) problems.error(span, "A program has one word size or one modulus. Remove this pragma.");
    else if (meaning) chosen = { meaning, span };
  }
  if (options.wordSize !== undefined) return { meaning: { kind: "word", bits: options.wordSize } };
  if (options.modulus !== undefined) return { meaning: { kind: "residue", modulus: BigInt(options.modulus) } };
  return chosen;
}
