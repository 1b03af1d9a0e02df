/** A message quotes only a little of a file, however large that is. */

const MOST_LISTED = 8;
const LONGEST_QUOTE = 40;

export function shortened(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export function quoted(text: string): string {
  return `\`${shortened(text)}\``;
}

export function listed(items: readonly string[], count = items.length): string {
  const shown = items.slice(0, MOST_LISTED);
  return shown.join(", ") + (count > shown.length ? ` and ${(count - shown.length).toLocaleString("en-US")} more` : "");
}
