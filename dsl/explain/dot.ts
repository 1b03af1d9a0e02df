import type { Box, Folded } from "./folding.ts";

const SHAPES: Record<Box["role"], string> = {
  input: "box",
  constant: "plaintext",
  cheap: "ellipse",
  costly: "ellipse, penwidth=2",
  maintenance: "ellipse, style=dashed",
  print: "note",
  group: "box3d",
};

/** A label is made of numbers and the compiler's own words, and holds nothing that DOT would need escaped. */
export function foldedAsDot({ boxes, arrows }: Folded): string {
  return [
    "digraph circuit {",
    ...boxes.map(({ label, detail, role }, i) => `  n${i} [label="${label}\\n${detail}", shape=${SHAPES[role]}];`),
    ...arrows.map(({ from, to, count }) => `  n${from} -> n${to}${count > 1 ? ` [label=${count}]` : ""};`),
    "}",
  ].join("\n");
}
