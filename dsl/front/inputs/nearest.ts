/** Only so many names are compared, and only so much of each, so that a huge file costs nothing more. */
const MOST_COMPARED = 1000;
const LONGEST_COMPARED = 60;

/** Single letters count beside pairs, so that two swapped ones leave a short name recognisable. */
function piecesOf(name: string): Set<string> {
  const padded = ` ${name.slice(0, LONGEST_COMPARED).toLowerCase().replaceAll("_", " ")} `;
  return new Set([...padded.trim(), ...Array.from({ length: padded.length - 1 }, (_, i) => padded.slice(i, i + 2))]);
}

/** Names are ranked by the share of their letters and pairs that they have in common, from 0 to 1. */
export function nearestOf(wanted: string, names: string[]): { name: string; likeness: number } | undefined {
  const own = piecesOf(wanted);
  const ranked = names.slice(0, MOST_COMPARED).map((name) => {
    const other = piecesOf(name);
    return { name, likeness: (2 * [...other].filter((piece) => own.has(piece)).length) / (own.size + other.size) };
  });
  return ranked.sort((a, b) => b.likeness - a.likeness)[0];
}
