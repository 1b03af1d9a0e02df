/** These operators slide a window over lines or planes. A line is taken as a plane of one row. */

import type { LayerOf, Window } from "../layers.ts";
import type { Node, Operator } from "../node.ts";
import { type Computed, listOf, sizeOf, type Tensor } from "../tensors.ts";
import { cellsOf } from "../window-cells.ts";
import { combined, layerOn, scalar } from "./building.ts";
import { reduced } from "./reducing.ts";

function planesOf(node: Node): Computed {
  const x = node.computed(0);
  return x.shape.length === 3 || x.shape.length === 4 ? x : node.lacks("in other than one or two dimensions");
}

function windowOf(node: Node, { shape }: Computed, given: number[], roundsUp: boolean): Window {
  const rank = shape.length - 2;
  const pair = (values: number[] | undefined, usual: number): number[] => {
    node.require(
      !values || (values.length === rank && values.every((value) => value >= usual)),
      "has a window that does not fit its input",
    );
    return [usual, ...(values ?? [usual, usual])].slice(-2);
  };
  const [size, kernel, stride, dilation] = [
    shape.slice(2),
    given,
    node.integers("strides"),
    node.integers("dilations"),
  ].map((values) => pair(values, 1));
  const [pads, automatic] = [
    node.integers("pads"),
    node.choice("auto_pad", ["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"]),
  ];
  const [before, after] = [pads?.slice(0, rank), pads?.slice(rank)].map((values) => pair(values, 0));
  const stops = size.map((length, axis) => {
    const reach = (kernel[axis] - 1) * dilation[axis] + 1;
    if (automatic.startsWith("SAME")) {
      const total = Math.max(0, (Math.ceil(length / stride[axis]) - 1) * stride[axis] + reach - length);
      before[axis] = automatic === "SAME_UPPER" ? Math.floor(total / 2) : Math.ceil(total / 2);
      after[axis] = total - before[axis];
    }
    const steps = (roundsUp ? Math.ceil : Math.floor)((before[axis] + length + after[axis] - reach) / stride[axis]);
    // A last stop that would start in the padding is left out.
    return steps + Number(!roundsUp || steps * stride[axis] < before[axis] + length);
  });
  node.require(
    stops.every((count) => count > 0),
    "has a window that is larger than its input",
  );
  node.sized([...stops, ...kernel]);
  return { height: size[0], width: size[1], kernel, stride, dilation, before, after, stops };
}

function shapeAfter(node: Node, { shape }: Computed, channels: number, { stops }: Window): number[] {
  return node.sized([shape[0], channels, ...stops.slice(2 - shape.length)]);
}

function conv(node: Node): Tensor {
  node.ignore("kernel_shape");
  const [x, { shape, numbers }, groups] = [planesOf(node), node.constant(1), node.integer("group", 1)];
  if (x.shape[0] !== 1) node.lacks("on several images in one record");
  const [[channels, depth], window] = [shape, windowOf(node, x, shape.slice(2), false)];
  const [bias, [rows, columns]] = [
    node.inputs[2] ? node.constant(2).numbers : listOf(channels, () => 0),
    window.kernel,
  ];
  node.require(
    depth * groups === x.shape[1] && channels % groups === 0 && bias.length === channels,
    "has kernels that do not fit its channels",
  );
  const rowAt = (index: number): number[] => numbers.slice(index * columns, (index + 1) * columns);
  const kernels = listOf(channels, (out) =>
    listOf(depth, (i) => listOf(rows, (row) => rowAt((out * depth + i) * rows + row))),
  );
  return layerOn([x], shapeAfter(node, x, channels, window), { kind: "convolve", window, kernels, bias });
}

function pool(node: Node, takes: LayerOf<"pool">["takes"]): Tensor {
  const x = planesOf(node);
  const window = windowOf(node, x, node.integers("kernel_shape") ?? [], node.integer("ceil_mode", 0) !== 0);
  node.require(
    cellsOf(window).every((cells) => cells.some(({ at }) => at >= 0)),
    "has a window that lies wholly in the padding",
  );
  return layerOn([x], shapeAfter(node, x, x.shape[1], window), { kind: "pool", window, takes });
}

function overPlanes(kind: "sums" | "maxima", x: Tensor): Tensor {
  return reduced(kind, x, [...x.shape.keys()].slice(2));
}

export const WINDOW_OPERATORS: Record<string, Operator> = {
  Conv: conv,
  AveragePool: (node) => pool(node, node.integer("count_include_pad", 0) ? "meanWithPadding" : "mean"),
  MaxPool(node) {
    node.ignore("storage_order");
    return pool(node, "max");
  },
  GlobalAveragePool: (node) =>
    combined(node, "/", overPlanes("sums", node.input(0)), scalar(sizeOf(node.input(0).shape.slice(2)))),
  GlobalMaxPool: (node) => overPlanes("maxima", node.input(0)),
};
