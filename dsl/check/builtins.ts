import type { Span } from "../problem.ts";
import type { Expression, StatementOf } from "../syntax/ast.ts";
import { checkExpression, checkPlainInteger, checkScalar } from "./expressions.ts";
import { checkPlace } from "./places.ts";
import { type Scope, suggestion } from "./scope.ts";
import type { Action } from "./tree.ts";

interface Builtin {
  parameters: string[];
  check(scope: Scope, args: Expression[], span: Span): Action | undefined;
}

function rotation(direction: 1 | -1): Builtin {
  return {
    parameters: ["x", "steps"],
    check(scope, [x, amount], span) {
      const target = checkPlace(scope, x);
      const steps = checkPlainInteger(scope, amount, "The number of steps");
      if (!target) return undefined;
      const { type } = target;
      if (type.kind !== "encrypted") {
        scope.problems.error(x.span, `Rotation moves the slots of one ciphertext, and this is of type ${type.name}.`);
      }
      return { kind: "assign", target, value: { kind: "rotate", operand: target, steps, direction, type, span }, span };
    },
  };
}

/** T2 manages levels by hand with these. Here the compiler does, so they change nothing. */
function levelHint(...parameters: string[]): Builtin {
  return {
    parameters,
    check(scope, args) {
      for (const argument of args) checkExpression(scope, argument);
      return undefined;
    },
  };
}

const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    print: { parameters: ["x"], check: (scope, [x], span) => ({ kind: "print", value: checkScalar(scope, x), span }) },
    print_batched: {
      parameters: ["x", "slots"],
      check(scope, [x, slots], span) {
        const value = checkScalar(scope, x);
        return { kind: "print", value, count: checkPlainInteger(scope, slots, "The number of slots"), span };
      },
    },
    rotate_left: rotation(1),
    rotate_right: rotation(-1),
    reduce_noise: levelHint("x"),
    match_params: levelHint("x", "y"),
    tstart: { parameters: [], check: (_scope, _args, span) => ({ kind: "timer", starts: true, span }) },
    tstop: { parameters: [], check: (_scope, _args, span) => ({ kind: "timer", starts: false, span }) },
  } satisfies Record<string, Builtin>),
);

export const BUILTIN_NAMES: readonly string[] = [...BUILTINS.keys()];

export function checkCall(scope: Scope, { callee, args, span }: StatementOf<"call">): Action | undefined {
  const builtin = BUILTINS.get(callee.text);
  if (!builtin) {
    const wayOut = suggestion(callee.text, BUILTIN_NAMES) ?? `The built-ins are ${BUILTIN_NAMES.join(", ")}.`;
    scope.problems.error(callee.span, `There is no function \`${callee.text}\`. ${wayOut}`);
    return undefined;
  }
  if (args.length === builtin.parameters.length) return builtin.check(scope, args, span);
  const form = `${callee.text}(${builtin.parameters.join(", ")})`;
  scope.problems.error(span, `This has the wrong number of arguments. Write \`${form}\`.`);
  return undefined;
}
