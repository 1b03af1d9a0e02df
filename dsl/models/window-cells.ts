import type { Window } from "./layers.ts";
import { listOf } from "./tensors.ts";

interface Cell {
  row: number;
  column: number;
  /** This is its place in the plane, or −1 in the padding. */
  at: number;
}

function findCells({ height, width, kernel, stride, dilation, before, after, stops }: Window): Cell[][] {
  return listOf(stops[0] * stops[1], (stop) =>
    listOf(kernel[0] * kernel[1], (cell) => [Math.floor(cell / kernel[1]), cell % kernel[1]]).flatMap(
      ([row, column]) => {
        const y = Math.floor(stop / stops[1]) * stride[0] + row * dilation[0] - before[0];
        const x = (stop % stops[1]) * stride[1] + column * dilation[1] - before[1];
        if (y >= height + after[0] || x >= width + after[1]) return [];
        return { row, column, at: y >= 0 && y < height && x >= 0 && x < width ? y * width + x : -1 };
      },
    ),
  );
}

const knownCells = new WeakMap<Window, Cell[][]>();

/** Gives the cells under the window at each of its stops. Those past the padding are left out. */
export function cellsOf(window: Window): Cell[][] {
  const cells = knownCells.get(window) ?? findCells(window);
  knownCells.set(window, cells);
  return cells;
}
