/** Only so many names are compared, and only so much of each, so that a huge file costs nothing more. */
const MOST_COMPARED = 1000;
const LONGEST_COMPARED = 60;

function letterPairs(name: string): Set<string> {
  const padded = ` ${name.slice(0, LONGEST_COMPARED).toLowerCase().replaceAll("_", " ")} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, i) => padded.slice(i, i + 2)));
}

/** Names are ranked by the share of their letter pairs that they have in common, from 0 to 1. */
export function nearestOf(wanted: string, names: string[]): { name: string; likeness: number } | undefined {
  const own = letterPairs(wanted);
  const ranked = names.slice(0, MOST_COMPARED).map((name) => {
    const other = letterPairs(name);
    return { name, likeness: (2 * [...other].filter((pair) => own.has(pair)).length) / (own.size + other.size) };
  });
  return ranked.sort((a, b) => b.likeness - a.likeness)[0];
}
