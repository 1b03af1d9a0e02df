import type { Lowering } from "./lowering.ts";
import type { Body } from "./plan.ts";

/** By name, in order. One that is false does not apply. */
export type Passes = Record<string, false | ((body: Body, lowering: Lowering) => Body)>;

/** Where the lowering is inspected, the result carries what it started from and what each pass made of that. */
export function applyPasses(lowered: Body, lowering: Lowering, passes: Passes): Body {
  let [body, history] = [lowered, lowered.history ?? [{ pass: "lower", body: lowered }]];
  for (const [pass, apply] of Object.entries(passes)) {
    if (!apply) continue;
    body = apply(body, lowering);
    if (lowering.inspects) history = [...history, { pass, body }];
  }
  return lowering.inspects ? { ...body, history } : body;
}
