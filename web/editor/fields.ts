import type { Declared } from "#dsl";

/** Splits what stands before a final dot into its steps: `f(x).a[i + 1].` gives `f`, `()`, `a` and `[]`. */
function stepsOf(line: string): string[] {
  const tokens = line.match(/[\p{ID_Continue}$]+|\S/gu) ?? [];
  const steps: string[] = [];
  for (let [at, depth] = [tokens.length - 2, 0]; at >= 0; at--) {
    const token = tokens[at];
    if (token === "]" || token === ")") {
      if (depth++ === 0) steps.unshift(token === "]" ? "[]" : "()");
    } else if (depth > 0) depth -= Number(token === "[" || token === "(");
    else {
      steps.unshift(token);
      if (tokens[--at] !== ".") break;
    }
  }
  return steps;
}

/** Gives the fields that can follow a line that ends in a dot. It is undefined unless that is after a struct. */
export function fieldsBefore(line: string, visible: Declared[]): Declared[] | undefined {
  let parts: Declared["parts"] = { dimensions: 0, fields: visible.filter(({ kind }) => kind !== "type") };
  for (const step of stepsOf(line)) {
    if (step === "[]") parts &&= { ...parts, dimensions: parts.dimensions - 1 };
    else if (step !== "()") parts = parts?.fields.find(({ name }) => name === step)?.parts;
  }
  return line.trim() !== "." && parts?.dimensions === 0 ? parts.fields : undefined;
}
