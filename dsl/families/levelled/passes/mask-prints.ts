import { PlanBuilder, rewritePrinted } from "../../../plan/builder.ts";
import type { Lowering } from "../../../plan/lowering.ts";
import { type Body, Opcode, wiresOf } from "../../../plan/plan.ts";

/**
 * Whoever decrypts sees every slot, so those that no print reads are zeroed: print(x·y) on lists becomes
 * print(x·y·{1, 0, …}). No mask is needed where they hold zeros or copies of a printed value already.
 */
export function maskPrints(body: Body, lowering: Lowering): Body {
  const { circuit, layout } = lowering;
  const [counts, harmless] = [new Map<number, number>(), new Set<number>()];
  circuit.prints.forEach((print, index) => {
    if (!("node" in print)) return;
    // Packing fills a printed vector with printed values and zeros alone.
    const showsAll = print.slot !== undefined || print.count >= layout.extentOf(print.node);
    for (const wire of wiresOf(body.outputs[index])) {
      counts.set(wire, Math.max(counts.get(wire) ?? 0, print.count));
      if (showsAll) harmless.add(wire);
    }
  });
  if (harmless.size === counts.size) return body;
  const builder = new PlanBuilder(lowering);
  return rewritePrinted(body, builder, (value, old) =>
    harmless.has(old) ? value : builder.emit(Opcode.multiplyMask, [value], [0, counts.get(old) as number]),
  );
}
