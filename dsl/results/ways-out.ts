/** The page has a button for some ways out of a refusal. A diagnostic has no code, so each is known here by its words. */

import type { Limits } from "../common/limits.ts";
import type { Diagnostic } from "../schemas/report.ts";

function mentions(diagnostics: Diagnostic[], words: string): boolean {
  return diagnostics.some(({ severity, message }) => severity === "error" && message.includes(words));
}

export function asksForRange(diagnostics: Diagnostic[]): boolean {
  return mentions(diagnostics, "Declare its range, as in");
}

export function pointsToServer(diagnostics: Diagnostic[]): boolean {
  return mentions(diagnostics, "the server");
}

export function isPastNodeLimit(diagnostics: Diagnostic[], { nodes }: Limits): boolean {
  return mentions(diagnostics, `limit of ${nodes.toLocaleString("en-US")} nodes`);
}
