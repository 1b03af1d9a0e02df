import type { Problems } from "../problem.ts";
import type { Options } from "../schemas/request.ts";
import type { Program } from "../syntax/ast.ts";
import { chooseMeaning } from "./pragmas.ts";
import { Scope } from "./scope.ts";
import { checkStatement } from "./statements.ts";
import type { CheckedProgram } from "./tree.ts";
import { ENC_DOUBLE } from "./types.ts";

const START = { start: 0, end: 0 };

/** Resolves names and types. The result can be unrolled only if no error was reported. */
export function check(program: Program, options: Options, problems: Problems): CheckedProgram {
  const integers = chooseMeaning(program.pragmas, options, problems);
  const scope = new Scope(problems, integers.meaning, new Map(Object.entries(options.defines ?? {})));

  const main = program.functions.find(({ name }) => name.text === "main");
  if (!main && !problems.hasErrors) problems.error(START, "There is no `main`. Start with `int main(void) { … }`.");
  if (main && main.parameters.length > 0) problems.error(main.name.span, "`main` takes no parameters.");
  for (const { name } of program.functions.filter((definition) => definition !== main)) {
    problems.error(name.span, "A program has one function, `main`. Write this one's statements where it is called.");
  }
  const statements = main ? [...program.globals, main.body] : program.globals;
  const body = statements.map((statement) => checkStatement(scope, statement));

  for (const name of scope.defines.keys()) {
    if (scope.usedDefines.has(name)) continue;
    problems.error(undefined, `\`${name}\` cannot be defined: the program has no \`const int ${name} = …;\`.`);
  }
  const real = scope.encrypted?.type === ENC_DOUBLE;
  if (real && integers.meaning.kind !== "exact") {
    const message = "A word size or modulus applies to EncInt, and this program uses EncDouble. Remove it.";
    problems.error(integers.span ?? scope.encrypted?.span, message);
  }
  return {
    meaning: real ? { kind: "real" } : integers.meaning,
    encryptedAt: scope.encrypted?.span,
    variableCount: scope.variableCount,
    body: { kind: "sequence", body, span: START },
  };
}
