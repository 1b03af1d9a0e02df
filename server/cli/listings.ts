/** `compile --emit` and `--after`. */

import { type Compiled, circuitAsDot, listBody, listCircuit, listPlan, passResults } from "#dsl";
import { factsText } from "./text.ts";

export const LISTINGS = ["circuit", "plan", "dot", "passes"] as const;

export interface ListingFlags {
  emit?: (typeof LISTINGS)[number];
  after?: string;
}

/** Throws for a pass that this compilation did not have. */
export function listingOf(compiled: Compiled, { emit, after }: ListingFlags): string {
  const [{ lines, plan }, results] = [compiled, passResults(compiled)];
  if (emit === "passes") return results.map(({ pass, facts }) => `${pass.padEnd(24)}${factsText(facts)}`).join("\n");
  if (emit === "plan" && after === undefined) return plan ? listPlan(plan) : "; the cleartext run has no plan";
  const result = results.find(({ pass }) => pass === (after ?? "unroll"));
  if (!result)
    throw new Error(`There is no pass \`${after}\` here. There are ${results.map(({ pass }) => pass).join(", ")}.`);
  if ("circuit" in result) return (emit === "dot" ? circuitAsDot : listCircuit)(result.circuit, lines);
  if (emit === "dot")
    throw new Error(`\`${after}\` makes a plan, and only a circuit can be drawn. Leave out \`--emit dot\`.`);
  return listBody(result.body);
}
