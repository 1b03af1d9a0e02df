import { useMemo } from "react";
import { create } from "zustand";
import { MEASURES } from "#dsl";
import { type Result, useResultsWithRole } from "./results.ts";

/** `by` is a measure's id or `backend`. Without it, results are in the order in which they came. */
export const useSorting = create<{ by?: string; isDescending: boolean }>(() => ({ isDescending: false }));

export function sortBy(id: string): void {
  useSorting.setState(({ by, isDescending }) => ({ by: id, isDescending: by === id && !isDescending }));
}

/** What was not measured comes last, either way. */
export function useSortedResults(): Result[] {
  const [results, { by, isDescending }] = [useResultsWithRole(), useSorting()];
  return useMemo(() => {
    const [sign, of] = [isDescending ? -1 : 1, MEASURES.find(({ id }) => id === by)?.of];
    const rank = ({ report }: Result): number => sign * (of?.(report) ?? sign * Number.MAX_VALUE);
    return results.toSorted((a, b) =>
      by === "backend" ? sign * a.report.backend.localeCompare(b.report.backend) : rank(a) - rank(b),
    );
  }, [results, by, isDescending]);
}
