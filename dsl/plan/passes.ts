import type { Lowering } from "./lowering.ts";
import type { Body } from "./plan.ts";

/** A pass is one rewrite of a plan. A family lists its own in the order in which they run. */
export interface Pass<Context = Lowering> {
  name: string;
  /** Without this, the pass always runs. */
  when?(context: Context): boolean;
  apply(body: Body, context: Context): Body;
}

export function whenOptimising({ optimises }: Lowering): boolean {
  return optimises;
}

export function whenPrivate({ isPrivate }: Lowering): boolean {
  return isPrivate;
}

/** Where the lowering is inspected, the result carries what it started from and what each pass made of that. */
export function applyPasses<Context extends Lowering>(lowered: Body, context: Context, passes: Pass<Context>[]): Body {
  let [body, history] = [lowered, lowered.history ?? [{ pass: "lower", body: lowered }]];
  for (const { name, when, apply } of passes) {
    if (when && !when(context)) continue;
    body = apply(body, context);
    if (context.inspects) history = [...history, { pass: name, body }];
  }
  return context.inspects ? { ...body, history } : body;
}
