/** A loop runs until a public test ends it. An encrypted test beside that is a `break`. */

import { Op, ZERO_NODE } from "../../circuit/circuit.ts";
import { invalid, Refusal } from "../../common/problem.ts";
import { UNBOUNDED_LOOP } from "../check/control.ts";
import type { ActionOf } from "../check/tree.ts";
import { prepareAction, prepareStatements } from "./actions.ts";
import { warnWhere } from "./alarms.ts";
import { prepareNumber } from "./expressions.ts";
import type { Evaluate, Machine } from "./machine.ts";
import { branch, type Execute, type Jump, Region, runSequence, sequenceOf } from "./regions.ts";

type Loop = ActionOf<"loop">;

const BOUND_FIRST =
  "This bound ends the loop while its encrypted test still holds, so the result may be unfinished. Raise the bound.";

/**
 * Gives a node that is 1 where the tests all hold. Past the bound one may not be possible, as `a[i] != 0` is not after
 * `i < a.size`. The loop has then come to the end of its data, and there is no node.
 */
function whereAllHold(machine: Machine, tests: Evaluate<number>[], { span }: Loop): number | undefined {
  const { circuit, speculation } = machine;
  try {
    return tests.reduce(
      (held, test) => circuit.node(Op.select, undefined, span, test(), held, ZERO_NODE),
      circuit.constant(1n, undefined, span),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    machine.speculation = speculation;
    return undefined;
  }
}

/** Each test is a statement that leaves the loop unless it holds. */
function prepareTests(machine: Machine, loop: Loop): Execute[] {
  const tests = loop.tests.map((each) => ({ ...each, holds: prepareNumber(machine, each.test) }));
  const hasSecret = tests.some(({ test }) => test.type.kind === "encrypted");
  const leave = (): Jump => {
    const region = machine.region as Region;
    if (machine.speculation !== region.base) region.jump("break");
    return "break";
  };
  return tests.map(({ test: { type, span }, holds }, position): Execute => {
    if (type.kind === "encrypted") {
      const { firstLocal } = loop.own;
      return () => branch(machine, { condition: holds(), span, firstLocal }, [() => undefined, leave]);
    }
    if (!hasSecret) return () => (holds() ? undefined : leave());
    return () => {
      if (holds()) return undefined;
      // A test that has effects is not run again, and counts as holding.
      const later = tests.slice(position).filter(({ test, isPure }) => isPure && test.type.kind === "encrypted");
      const unfinished = whereAllHold(
        machine,
        later.map((each) => each.holds),
        loop,
      );
      if (unfinished !== undefined) warnWhere(machine, unfinished, span, BOUND_FIRST);
      return leave();
    };
  });
}

export function prepareLoop(machine: Machine, loop: Loop): Execute {
  const { own, span, testsLast } = loop;
  const [tests, body] = [prepareTests(machine, loop), prepareStatements(machine, loop.body)];
  const [turn, step] = [[...tests, ...body], loop.step && prepareAction(machine, loop.step)];
  const [test, whole] = [tests, body].map((statements) => sequenceOf(machine, statements));
  const hasSecret = loop.tests.some(({ test }) => test.type.kind === "encrypted");

  /** This takes over from a turn that has ended in `first`, and either ends the loop or guards the later turns. */
  function guardedTurns(region: Region, first: Jump): Jump {
    for (let [jump, before] = [first, -1]; ; ) {
      if (jump === "return") return jump;
      if (jump === "break" || (jump === "all" && !region.hasContinued)) return undefined;
      region.endTurn();
      if (step) region.hasBroken ? region.guarded(step) : step();
      // With no public change, every later turn would be the same as this one.
      if (region.publicChanges === before) invalid(span, UNBOUNDED_LOOP);
      before = region.hasBroken ? region.publicChanges : -1;
      machine.step(span);
      machine.chargeBulk(tests.length);
      jump = region.hasBroken ? region.rest(turn, 0) : runSequence(machine, turn);
    }
  }

  function turns(region: Region): Jump {
    for (let skipsTest = testsLast; ; skipsTest = false) {
      machine.step(span);
      if (tests.length > 1) machine.chargeBulk(tests.length);
      const jump = skipsTest ? whole() : hasSecret ? runSequence(machine, turn) : (test() ?? whole());
      if (jump && (jump !== "continue" || region.hasContinued)) return guardedTurns(region, jump);
      step?.();
    }
  }

  return () => {
    const region = new Region(machine, own, span);
    return region.run(() => turns(region));
  };
}
