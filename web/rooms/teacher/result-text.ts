import { LONGEST_RESULT } from "#dsl";
import { inWords, shownNumber } from "../fields.ts";

interface Printed {
  line: number;
  values: (number | string)[];
}

/** A print is named by what it prints: `print(meanSalary)` gives "Mean salary". */
function captionOf(lines: string[], line: number): string {
  const [printed, other] = [...(lines[line - 1] ?? "").matchAll(/\bprint\w*\s*\(([^;]*)\)\s*;/g)].map(([, text]) =>
    text.trim(),
  );
  if (!printed || other) return `Line ${line}`;
  // The values of `print(votes[i])` in a loop come together.
  const name = /^(\w+)(\[[A-Za-z_]\w*\])*$/.exec(printed)?.[1];
  return name ? inWords(name) : printed;
}

/** This is the text that the teacher is offered to publish. A line that prints several times in a row has them all. */
export function resultText(prints: Printed[], source: string): string {
  const lines = source.split("\n");
  const pieces = prints.map(({ line, values }, i) => {
    const lead = line === prints[i - 1]?.line ? ", " : `\n${captionOf(lines, line)}: `;
    return lead + values.map(shownNumber).join(", ");
  });
  return pieces.join("").trim();
}

export function lengthFault(text: string): string | undefined {
  const [length, most] = [text.trim().length, LONGEST_RESULT].map((count) => count.toLocaleString("en-US"));
  return text.trim().length > LONGEST_RESULT
    ? `It has ${length} characters, and ${most} can be published. Shorten it.`
    : undefined;
}
