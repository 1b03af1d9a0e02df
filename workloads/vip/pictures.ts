import { times } from "../catalogue/numbers.ts";

export type Given = { picture: number[][] };

/** Applies a filter at each place of a picture and of a frame of zeros around it. */
export function filtered(
  { picture }: Given,
  filter: (pixel: (down: number, right: number) => number) => number,
): number[] {
  const width = picture.length + 2;
  return times(width * width, (slot) => {
    const [row, column] = [Math.floor(slot / width) - 1, (slot % width) - 1];
    return filter((down, right) => picture[row + down]?.[column + right] ?? 0);
  });
}

/** The values at the picture's own pixels. */
export function unframed(values: number[], { picture }: Given): number[] {
  return picture.flatMap((row, r) => row.map((_, c) => values[(r + 1) * (row.length + 2) + c + 1]));
}
