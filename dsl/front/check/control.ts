/** Loops and switches, and the jumps that leave them. */

import { spanning } from "../../common/problem.ts";
import type { Expression, Statement, StatementOf } from "../syntax/ast.ts";
import { checkLink } from "./chains.ts";
import { constantValue } from "./constants.ts";
import { checkScalar, reject } from "./expressions.ts";
import { hasEffects, save } from "./places.ts";
import type { Scope } from "./scope.ts";
import { checkCondition, checkStatement } from "./statements.ts";
import type { Action, Breakable, Typed } from "./tree.ts";
import { ENC_INT, isReal, UNKNOWN } from "./types.ts";

export const UNBOUNDED_LOOP =
  "A loop cannot depend on an encrypted value alone: the evaluator does not know when to stop. " +
  "Bound it by a public number of times, as in `for (int i = 0; i < 10 && x != 0; i++)`.";

function inBreakable<T>(scope: Scope, isLoop: boolean, check: () => T): [own: Breakable, checked: T] {
  const [skipped, left] = [scope.reserve(ENC_INT).slot, scope.reserve(ENC_INT).slot];
  const own = { skipped, left, firstLocal: scope.nextSlot };
  scope.breakables.push({ isLoop });
  const checked = check();
  if (!scope.breakables.pop()?.hasContinue) own.left = skipped;
  return [own, checked];
}

/** Gives the parts that `&&` joins. In a chain, nothing that binds more tightly follows an `&&`. */
function conjunctsOf(test: Expression): Expression[] {
  if (test.kind !== "chain" || test.links.at(-1)?.operator !== "&&") return [test];
  const { first, links } = test;
  const head = links.slice(0, links.findLastIndex(({ operator }) => operator !== "&&") + 1);
  const last = head.at(-1);
  const left: Expression = last ? { ...test, links: head, span: spanning(first.span, last.right.span) } : first;
  return [left, ...links.slice(head.length).map(({ right }) => right)].flatMap(conjunctsOf);
}

export function checkLoop(scope: Scope, loop: StatementOf<"loop">): Action {
  const { span, testsLast = false } = loop;
  const start = loop.start ? [checkStatement(scope, loop.start)] : [];
  const tests = (loop.test ? conjunctsOf(loop.test) : []).map((part) => ({
    test: checkCondition(scope, part),
    isPure: !hasEffects(scope, part),
  }));
  if (loop.test && tests.every(({ test }) => test.type.kind === "encrypted"))
    scope.problems.error(loop.test.span, UNBOUNDED_LOOP);
  const step = loop.step && checkStatement(scope, loop.step);
  const [own, body] = inBreakable(scope, true, () => checkStatement(scope, loop.body));
  return { kind: "sequence", body: [...start, { kind: "loop", tests, testsLast, step, body, own, span }], span };
}

/** Gives `subject == label`. `seen` has the values of the labels before it. */
function checkCase(scope: Scope, subject: Typed, label: Expression, seen: Set<string>): Typed {
  const [typed, { span }] = [checkScalar(scope, label), label];
  if (typed.type === UNKNOWN) return typed;
  const value = typed.kind === "constant" && !isReal(typed.type) ? typed.value : constantValue(typed);
  if (value === undefined)
    return reject(
      scope,
      span,
      "A `case` is a whole number, a character, an enum's label, or made of `const int`s. For anything else, use `if`.",
    );
  if (seen.has(`${value}`)) scope.problems.error(span, `There is a case for ${value} already. Remove one of them.`);
  seen.add(`${value}`);
  const link = checkLink(scope, subject.type, "==", typed, span);
  return { kind: "chain", first: subject, links: [link], type: link.resultType, span };
}

export function checkSwitch(scope: Scope, statement: StatementOf<"switch">): Action {
  const { span } = statement;
  const given = checkScalar(scope, statement.subject);
  const fault =
    isReal(given.type) && `A \`switch\` goes by an integer, and this is of type ${given.type.name}. Use \`if\`.`;
  const { action, saved } = save(scope, fault ? reject(scope, given.span, fault) : given);
  const seen = new Set<string>();
  let otherwise: number | undefined;
  const [own, sections] = inBreakable(scope, false, () =>
    statement.sections.map(({ labels, body }, position) => {
      const tests = labels.flatMap((label) => {
        if (label) return checkCase(scope, saved, label, seen);
        if (otherwise !== undefined)
          scope.problems.error(body.span, "A `switch` has one `default`. Remove one of them.");
        otherwise = position;
        return [];
      });
      return { tests, body: checkStatement(scope, body) };
    }),
  );
  return { kind: "sequence", body: [action, { kind: "switch", sections, otherwise, own, span }], span };
}

export function checkJump(scope: Scope, { kind: to, span }: Statement & { kind: "break" | "continue" }): Action {
  const { breakables } = scope;
  const target = breakables.findLastIndex(({ isLoop }) => isLoop || to === "break");
  if (target < 0)
    scope.problems.error(span, `\`${to}\` belongs inside a loop${to === "break" ? " or a `switch`" : ""}.`);
  else if (to === "continue") breakables[target].hasContinue = true;
  return { kind: "jump", to, levels: breakables.length - target, span };
}
