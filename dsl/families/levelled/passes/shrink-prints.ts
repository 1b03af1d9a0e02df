import { type Budget, PlanBuilder, rewritePrinted } from "../../../plan/builder.ts";
import { type Body, Opcode } from "../../../plan/plan.ts";
import { levelOf, stagesOf } from "../stages.ts";

/** Takes each print down to the reply's level: print(x) becomes print(rescale(x)). CKKS only drops the primes. */
export function shrinkPrints(body: Body, budget: Budget, level: number, keepsScale: boolean): Body {
  const [builder, stages] = [new PlanBuilder(budget), stagesOf(body.operations)];
  return rewritePrinted(body, builder, (value, old) =>
    levelOf(stages[old]) === level
      ? value
      : builder.emit(keepsScale ? Opcode.dropPrimes : Opcode.rescale, [value], [level]),
  );
}
