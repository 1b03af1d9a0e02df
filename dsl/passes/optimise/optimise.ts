/** The passes that know no scheme. They run at `--opt 1` and 2. */

import type { Circuit } from "../../circuit/circuit.ts";
import { balanceChoices, rankChoices } from "./balance-choices.ts";
import { balanceExtremes } from "./balance-extremes.ts";
import { dropDeadCode } from "./drop-dead-code.ts";
import { foldConstants } from "./fold-constants.ts";
import { foldRanges } from "./fold-ranges.ts";
import { hoistAddends } from "./hoist-addends.ts";
import { joinFlags } from "./join-flags.ts";
import { rankExtremes } from "./rank-extremes.ts";
import { rebalance } from "./rebalance.ts";
import { shareComparisons } from "./share-comparisons.ts";
import { shareSubexpressions } from "./share-subexpressions.ts";
import { simplifyConditions } from "./simplify-conditions.ts";
import { unguardExtremes } from "./unguard-extremes.ts";

type Passes = Record<string, (circuit: Circuit) => Circuit>;

const SIMPLIFYING: Passes = {
  "fold-ranges": foldRanges,
  "fold-constants": foldConstants,
  "simplify-conditions": simplifyConditions,
  "share-subexpressions": shareSubexpressions,
  "share-comparisons": shareComparisons,
  "unguard-extremes": unguardExtremes,
};

const RESHAPING: Passes = {
  "hoist-addends": hoistAddends,
  "join-flags": joinFlags,
  rebalance,
};

export const CIRCUIT_PASS_NAMES = [
  ...Object.keys(SIMPLIFYING),
  "balance-extremes",
  "rank-extremes",
  "drop-dead-code",
  "balance-choices",
  "rank-choices",
  ...Object.keys(RESHAPING),
  "share-branches",
  "erase-types",
];

/** With `inspects`, the circuit carries what each pass made of it. */
export function remembering(pass: string, before: Circuit, after: Circuit, inspects: boolean): Circuit {
  return inspects ? { ...after, history: [...(before.history ?? []), { pass, circuit: after }] } : after;
}

function applied(passes: Passes, start: Circuit, inspects: boolean): Circuit {
  return Object.entries(passes).reduce(
    (before, [name, pass]) => remembering(name, before, pass(before), inspects),
    start,
  );
}

function reshaped(start: Circuit, hasChanged: boolean, inspects: boolean): Circuit {
  const circuit = applied(RESHAPING, start, inspects);
  // A tree of equal factors has equal branches, so a power becomes squarings.
  return hasChanged || circuit.ops !== start.ops
    ? applied({ "share-branches": shareSubexpressions }, circuit, inspects)
    : circuit;
}

/** `admits` can turn down a tournament, which compares other pairs than the program does. */
export function optimise(written: Circuit, inspects: boolean, admits: (circuit: Circuit) => boolean): Circuit {
  const simple = applied(SIMPLIFYING, written, inspects);
  const balanced = balanceExtremes(simple);
  const admitted = balanced !== simple && admits(balanced) ? balanced : simple;
  const live = applied({ "balance-extremes": () => admitted, "drop-dead-code": dropDeadCode }, simple, inspects);
  const trees = applied({ "balance-choices": balanceChoices }, live, inspects);
  const hasTrees = admitted !== simple || trees.ops !== live.ops;
  return { ...reshaped(trees, hasTrees, inspects), unbalanced: hasTrees ? simple : undefined };
}

/** Optimises exact integers with ranks in place of trees, or gives undefined if there is nothing to rank. */
export function optimiseWithRanks(circuit: Circuit, inspects: boolean): Circuit | undefined {
  const extremes = applied({ "rank-extremes": rankExtremes }, circuit, inspects);
  const live = applied({ "drop-dead-code": dropDeadCode }, extremes, inspects);
  const ranked = applied({ "rank-choices": rankChoices }, live, inspects);
  if (extremes.ops === circuit.ops && ranked.ops === live.ops) return undefined;
  return reshaped(
    applied({ "share-subexpressions": shareSubexpressions, "balance-choices": balanceChoices }, ranked, inspects),
    true,
    inspects,
  );
}

/** Tidies up after `erase-types`, which leaves conditions that are no flags, and masks of constants. */
export function simplified(circuit: Circuit): Circuit {
  return applied(SIMPLIFYING, circuit, false);
}
