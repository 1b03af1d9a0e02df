import { spanning } from "../../common/problem.ts";
import type { Declarator, Expression, Statement, StatementOf } from "../syntax/ast.ts";
import { checkCallStatement } from "./builtins.ts";
import { constantValue } from "./constants.ts";
import { checkScalar, checkStored } from "./expressions.ts";
import { checkInput } from "./inputs.ts";
import { operatorFault } from "./operators.ts";
import { checkPlace, saveIndices } from "./places.ts";
import type { Scope } from "./scope.ts";
import type { Action, CheckedFunction, Typed } from "./tree.ts";
import { resolveType } from "./type-names.ts";
import { INT, type Type, UNKNOWN } from "./types.ts";

const ENCRYPTED_LOOP =
  "A loop cannot depend on an encrypted value: the evaluator does not know when to stop. " +
  "Loop a public number of times and test inside, as in `for (int i = 0; i < 10; i++) if (x != 0) x--;`.";

function checkPublic(scope: Scope, expression: Expression, whenEncrypted: string): Typed {
  const typed = checkScalar(scope, expression);
  if (typed.type.kind === "encrypted") scope.problems.error(typed.span, whenEncrypted);
  return typed;
}

/** The value that `--define` gives a constant, if it gives one. */
function definedValue(scope: Scope, { name }: Declarator, type: Type): Expression | undefined {
  const value = scope.defines.get(name.text);
  if (value === undefined || type.kind !== "plain") return undefined;
  scope.usedDefines.add(name.text);
  if (type === INT && (value | 0) !== value) {
    scope.problems.error(name.span, `\`${name.text}\` is a 32-bit int, so it cannot be defined as ${value}.`);
    return undefined;
  }
  return { kind: "literal", value: Number.isInteger(value) && type === INT ? BigInt(value) : value, span: name.span };
}

function checkDeclaration(scope: Scope, declaration: StatementOf<"declaration">): Action {
  const { constant, input, span } = declaration;
  const declared = resolveType(scope, declaration.type);
  const body = declaration.declarators.map((declarator): Action => {
    const { name } = declarator;
    if (constant && !input && !declarator.value)
      scope.problems.error(name.span, "A constant needs a value. Add `= …`.");
    const type = declarator.value?.kind === "error" ? UNKNOWN : declared;
    if (declarator.range && !input)
      scope.problems.error(name.span, "Only an input has a range. Put `input` before the type.");
    const source = (constant && !input && definedValue(scope, declarator, type)) || declarator.value;
    const zero: Typed = { kind: "new", sizes: [], type, span };
    const value = input ? checkInput(scope, declarator, type) : source ? checkStored(scope, source, type) : zero;
    const { slot } = scope.declare(name, type, constant);
    const known = constant && type === INT ? constantValue(scope, value) : undefined;
    if (known !== undefined) {
      scope.constants.set(slot, known);
      scope.namedConstants.set(name.text, known);
    }
    return { kind: "assign", target: { kind: "variable", slot, name: name.text, type, span: name.span }, value, span };
  });
  return { kind: "sequence", body, span };
}

function checkLoop(scope: Scope, loop: StatementOf<"loop">): Action {
  const { span } = loop;
  const start = loop.start ? [checkStatement(scope, loop.start)] : [];
  const test = loop.test && checkPublic(scope, loop.test, ENCRYPTED_LOOP);
  const step = loop.step && checkStatement(scope, loop.step);
  scope.loopDepth++;
  const body = checkStatement(scope, loop.body);
  scope.loopDepth--;
  return { kind: "sequence", body: [...start, { kind: "loop", test, step, body, span }], span };
}

function checkIf(scope: Scope, { branches: given, otherwise, span }: StatementOf<"if">): Action {
  const firstLocal = scope.variableCount;
  const branches = given.map(({ test: condition, body }) => {
    const test = checkScalar(scope, condition);
    if (operatorFault("?:", test.type, scope.integers)) {
      scope.problems.error(
        test.span,
        "An EncDouble cannot be a condition: CKKS can only add and multiply. Use EncFixed<I, F>.",
      );
    }
    return { test, body: checkStatement(scope, body) };
  });
  return { kind: "if", branches, otherwise: otherwise && checkStatement(scope, otherwise), firstLocal, span };
}

function checkReturn(scope: Scope, { value, span }: StatementOf<"return">): Action {
  const from = scope.current as CheckedFunction;
  if (from.name === "main") {
    if (value) checkPublic(scope, value, "`main` returns a plain int. `print` this instead.");
    return { kind: "return", from, span };
  }
  if (Boolean(value) !== Boolean(from.result)) {
    scope.problems.error(
      span,
      from.result
        ? `\`${from.name}\` must return a value of type ${from.result.name}.`
        : `\`${from.name}\` is void. To return a value, give it a type.`,
    );
  }
  return { kind: "return", value: value && checkStored(scope, value, from.result ?? UNKNOWN, false), from, span };
}

export function checkStatement(scope: Scope, statement: Statement): Action {
  const { span } = statement;
  const nothing: Action = { kind: "sequence", body: [], span };
  switch (statement.kind) {
    case "declaration":
      return checkDeclaration(scope, statement);
    case "assignment": {
      const [saved, target] = [saveIndices(scope, statement.target), checkPlace(scope, statement.target)];
      const value = checkStored(scope, statement.value, target?.type ?? UNKNOWN);
      return target ? { ...nothing, body: [...saved, { kind: "assign", target, value, span }] } : nothing;
    }
    case "call":
      return checkCallStatement(scope, statement) ?? nothing;
    case "block":
      return scope.inBlock(span, () => ({
        ...nothing,
        body: statement.body.map((inner) => checkStatement(scope, inner)),
      }));
    case "if":
      return checkIf(scope, statement);
    case "loop":
      return scope.inBlock(spanning(span, statement.body.span), () => checkLoop(scope, statement));
    case "break":
    case "continue":
      if (scope.loopDepth === 0) scope.problems.error(span, `\`${statement.kind}\` belongs inside a loop.`);
      return { kind: "jump", to: statement.kind, span };
    case "return":
      return checkReturn(scope, statement);
  }
}
