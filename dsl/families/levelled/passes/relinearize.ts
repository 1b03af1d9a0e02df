import { type Budget, PlanBuilder, rewrite } from "../../../plan/builder.ts";
import { type Body, Opcode } from "../../../plan/plan.ts";

/** Brings each product back to two polynomials at once: a·b becomes relin(a·b). */
export function relinearize(body: Body, budget: Budget): Body {
  const builder = new PlanBuilder(budget);
  return rewrite(body, builder, ({ opcode, copy }) =>
    opcode === Opcode.multiply ? builder.emit(Opcode.relinearize, [copy()]) : copy(),
  );
}
