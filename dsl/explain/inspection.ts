/** What each pass made of a program that was compiled with `inspects`. */

import type { Circuit } from "../circuit/circuit.ts";
import type { Compiled } from "../compile/compile.ts";
import { familyOf } from "../families/index.ts";
import { countPlan } from "../plan/counts.ts";
import type { Body } from "../plan/plan.ts";
import { countFacts, type Fact } from "../results/facts.ts";

export type PassResult = { pass: string; facts: Fact[] } & ({ circuit: Circuit } | { body: Body });

export function passResults({ written, circuit, plan, backend }: Compiled): PassResult[] {
  const circuits = [{ pass: "unroll", circuit: written }, ...(circuit.history ?? [])].map((result) => ({
    ...result,
    facts: [["Nodes", result.circuit.ops.length.toLocaleString("en-US")]] satisfies Fact[],
  }));
  if (!plan || backend.family === "clear") return circuits;
  const bodies = (plan.history ?? []).map((result) => ({
    ...result,
    facts: countFacts({ ...countPlan(result.body.operations, familyOf(backend)), nodes: 0 }),
  }));
  return [...circuits, ...bodies];
}
