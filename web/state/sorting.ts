import { useMemo } from "react";
import { MEASURES } from "#dsl";
import { ui } from "../stores/index.ts";
import type { Result } from "../stores/results.ts";
import { useComparedResults } from "./results.ts";

/** What was not measured comes last, either way. */
export function useSortedResults(): Result[] {
  const [results, { by, isDescending }] = [useComparedResults(), ui.use(({ sorting }) => sorting)];
  return useMemo(() => {
    const [sign, of] = [isDescending ? -1 : 1, MEASURES.find(({ id }) => id === by)?.of];
    const rank = ({ report }: Result): number => sign * (of?.(report) ?? sign * Number.MAX_VALUE);
    return results.toSorted((a, b) =>
      by === "backend" ? sign * a.report.backend.localeCompare(b.report.backend) : rank(a) - rank(b),
    );
  }, [results, by, isDescending]);
}
