/** Replaces the functions and divisions of a circuit on reals by sums and products. */

import { type Circuit, functionAt, Op, spanOf } from "../../circuit/circuit.ts";
import { FUNCTIONS } from "../../circuit/functions.ts";
import type { Reach } from "../../clear/truth.ts";
import type { Limits } from "../../common/limits.ts";
import { hullOf, type Interval } from "../../common/meaning.ts";
import { pastLimit, unsupported } from "../../common/problem.ts";
import { type Rewriter, rewriteCircuit } from "../optimise/rewrite.ts";
import { argumentNodeOf, type Call, callsOf, type Group, groupsOf, rootsIn } from "./calls.ts";
import { ARGUMENT, type Formula } from "./formula.ts";
import { inverseRoot, reciprocal, root } from "./iterations.ts";
import { exponential, sigmoid, wave } from "./reductions.ts";

interface Prepared {
  call: Call;
  formula: Formula;
  /** By step that is a factor of a product of ciphertexts. Interval analysis alone would overrate these without end. */
  bounds: Map<number, Interval<number>>;
}

function formulaFor({ calls, domain }: Group, bits: number): Formula | undefined {
  const [{ method }] = calls;
  if (method === "reciprocal") return reciprocal(domain, bits);
  if (method === "inverseRoot") return inverseRoot(domain, bits);
  if (method === "sqrt")
    return root(
      domain,
      bits,
      calls.some((call) => call.reachesZero),
    );
  if (method === "sin" || method === "cos") return wave(method, domain, bits);
  return method === "exp" ? exponential(domain, bits) : sigmoid(domain, bits);
}

function prepare(circuit: Circuit, group: Group, bits: number): Prepared[] {
  const { calls, domain } = group;
  // Past these, a double has no digits left to tell one turn of a sine, or one side of a quotient, from the next.
  const isWithinDoubles =
    domain[1] > domain[0] && domain[1] - domain[0] < 1e300 && !(domain[0] > 0 && domain[0] < 1e-300);
  const formula = isWithinDoubles ? formulaFor(group, bits) : undefined;
  if (!formula) {
    const what = `From ${domain[0]} to ${domain[1]}, this function cannot be approximated.`;
    unsupported(spanOf(circuit, calls[0].node), `${what} Scale its argument, or narrow the ranges that lead to it.`);
  }
  const extremes = formula.extremesOver(calls.some((call) => call.reachesZero) ? hullOf([0, ...domain]) : domain);
  const isConstant = (step: number): boolean => formula.steps[step].op === Op.constant;
  const factors = formula.steps
    .flatMap((step) => (step.op === Op.multiply && !isConstant(step.b) ? [step.a, step.b] : []))
    .filter((step) => step !== ARGUMENT);
  const bounds = new Map(factors.map((step) => [step, extremes[step]]));
  return calls.map((call) => ({ call, formula, bounds }));
}

function copyOut(out: Rewriter, { call, formula, bounds }: Prepared, argument: number): number {
  const nodes: number[] = [];
  formula.steps.forEach((step, index) => {
    if ("a" in step) nodes.push(out.emit(step.op, nodes[step.a], nodes[step.b]));
    else nodes.push("value" in step ? out.constant(step.value) : argument);
    if (bounds.has(index) && "a" in step) out.builder.bounds.set(nodes[index], bounds.get(index) as Interval);
  });
  const ends = call.reachesZero ? [0, ...call.interval] : call.interval;
  const image = FUNCTIONS[call.method]?.bounds ?? hullOf(ends.map((x) => formula.valuesAt(x)[formula.result]));
  if ("a" in formula.steps[formula.result]) out.builder.bounds.set(nodes[formula.result], image);
  return nodes[formula.result];
}

/** Each function is followed to within 2^-bits of its value, or of 1 if it is bounded, over its argument's reach. */
export function approximateOnReals(
  circuit: Circuit,
  reaches: Map<number, Reach>,
  bits: number,
  limits: Limits,
): Circuit {
  const [direct, inverse] = [new Map<number, Prepared>(), new Map<number, Prepared>()];
  let size = circuit.ops.length;
  for (const group of groupsOf(circuit, callsOf(circuit, reaches, bits))) {
    for (const prepared of prepare(circuit, group, bits)) {
      (prepared.call.method === "inverseRoot" ? inverse : direct).set(prepared.call.node, prepared);
      size += prepared.formula.steps.length;
      if (size > limits.nodes) {
        const span = spanOf(circuit, prepared.call.node);
        pastLimit(span, limits.nodes, "nodes in a circuit", "Loop fewer times, or put values in slots.");
      }
    }
  }
  const publicArgument = (node: number): number => (reaches.get(node) as Reach).least;
  const inverses = new Map<number, number>();

  function inverseOfRoot(out: Rewriter, node: number): number {
    const prepared = inverse.get(node);
    if (!prepared) return out.constant(publicArgument(node) ** -0.5);
    if (!inverses.has(node)) inverses.set(node, copyOut(out, prepared, out.renamed[argumentNodeOf(circuit, node)]));
    return inverses.get(node) as number;
  }

  return rewriteCircuit(circuit, (out, node) => {
    const name = functionAt(circuit, node);
    if (!name) return out.copy();
    const [argument, prepared] = [argumentNodeOf(circuit, node), direct.get(node)];
    const product = name === "reciprocal" ? rootsIn(circuit, argument) : undefined;
    const factors = circuit.ops[node] === Op.divide ? [out.field(0)] : [];
    if (prepared) factors.push(copyOut(out, prepared, out.renamed[argument]));
    else if (!product) factors.push(out.constant(FUNCTIONS[name].at(publicArgument(node))));
    else {
      if (product.factor !== 1) factors.push(out.constant(1 / product.factor));
      factors.push(...product.roots.map((each) => inverseOfRoot(out, each)));
    }
    return factors.reduce((a, b) => out.emit(Op.multiply, a, b));
  });
}
