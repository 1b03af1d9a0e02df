/** The passes that know no scheme. They run at `--opt 1` and 2. */

import type { Circuit } from "../../circuit/circuit.ts";
import { dropDeadCode } from "./drop-dead-code.ts";
import { foldConstants } from "./fold-constants.ts";
import { rebalance } from "./rebalance.ts";
import { shareComparisons } from "./share-comparisons.ts";
import { shareSubexpressions } from "./share-subexpressions.ts";

const CIRCUIT_PASSES: Record<string, (circuit: Circuit) => Circuit> = {
  "fold-constants": foldConstants,
  "share-subexpressions": shareSubexpressions,
  "share-comparisons": shareComparisons,
  "drop-dead-code": dropDeadCode,
  rebalance,
};

export const CIRCUIT_PASS_NAMES = [...Object.keys(CIRCUIT_PASSES), "share-branches"];

/** With `inspects`, the circuit carries what each pass made of it. */
export function remembering(pass: string, before: Circuit, after: Circuit, inspects: boolean): Circuit {
  return inspects ? { ...after, history: [...(before.history ?? []), { pass, circuit: after }] } : after;
}

export function optimise(written: Circuit, inspects: boolean): Circuit {
  let circuit = written;
  const apply = (pass: string, name = pass): boolean => {
    const after = CIRCUIT_PASSES[pass](circuit);
    const hasChanged = after !== circuit;
    circuit = remembering(name, circuit, after, inspects);
    return hasChanged;
  };
  const hasRebalanced = Object.keys(CIRCUIT_PASSES)
    .map((pass) => apply(pass))
    .at(-1);
  // A tree of equal factors has equal branches, so a power becomes squarings.
  if (hasRebalanced) apply("share-subexpressions", "share-branches");
  return circuit;
}
