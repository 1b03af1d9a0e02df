import type { Declarator, Expression, Statement, StatementOf } from "../syntax/ast.ts";
import { checkCall } from "./builtins.ts";
import { checkScalar, checkStored } from "./expressions.ts";
import { checkPlace } from "./places.ts";
import type { Scope } from "./scope.ts";
import type { Action, Typed } from "./tree.ts";
import { INT, type Type, UNKNOWN } from "./types.ts";

const ENCRYPTED_BRANCH =
  "An `if` cannot branch on an encrypted value: the evaluator does not know which way to go. " +
  "Compute both results and select one, as in `x = condition ? a : b;`.";
const ENCRYPTED_LOOP =
  "A loop cannot depend on an encrypted value: the evaluator does not know when to stop. " +
  "Loop a public number of times and select, as in `for (i = 0; i < 10; i++) x = (x != 0) ? x - 1 : x;`.";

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
  const { constant, span } = declaration;
  const declared = scope.resolveType(declaration.type);
  const body = declaration.declarators.map((declarator): Action => {
    const { name } = declarator;
    if (constant && !declarator.value) scope.problems.error(name.span, "A constant needs a value. Add `= …`.");
    const type = declarator.value?.kind === "error" ? UNKNOWN : declared;
    const zero: Typed =
      type.kind === "array" ? { kind: "list", items: [], type, span } : { kind: "constant", value: 0, type, span };
    const source = (constant && definedValue(scope, declarator, type)) || declarator.value;
    const value = source ? checkStored(scope, source, type) : zero;
    const { slot } = scope.declare(name, type, constant);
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

export function checkStatement(scope: Scope, statement: Statement): Action {
  const { span } = statement;
  const nothing: Action = { kind: "sequence", body: [], span };
  switch (statement.kind) {
    case "declaration":
      return checkDeclaration(scope, statement);
    case "assignment": {
      const target = checkPlace(scope, statement.target);
      const value = checkStored(scope, statement.value, target?.type ?? UNKNOWN);
      return target ? { kind: "assign", target, value, span } : nothing;
    }
    case "call":
      return checkCall(scope, statement) ?? nothing;
    case "block":
      return scope.inBlock(() => ({ ...nothing, body: statement.body.map((inner) => checkStatement(scope, inner)) }));
    case "if": {
      const branches = statement.branches.map(({ test, body }) => ({
        test: checkPublic(scope, test, ENCRYPTED_BRANCH),
        body: checkStatement(scope, body),
      }));
      return {
        kind: "if",
        branches,
        otherwise: statement.otherwise && checkStatement(scope, statement.otherwise),
        span,
      };
    }
    case "loop":
      return scope.inBlock(() => checkLoop(scope, statement));
    case "break":
    case "continue":
      if (scope.loopDepth === 0) scope.problems.error(span, `\`${statement.kind}\` belongs inside a loop.`);
      return { kind: "jump", to: statement.kind, span };
    case "return":
      if (statement.value) checkPublic(scope, statement.value, "`main` returns a plain int. `print` this instead.");
      return { kind: "jump", to: "return", span };
  }
}
