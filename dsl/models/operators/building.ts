/** The operators are put together from these. */

import { ARITHMETIC, type FunctionName, type Layer, type Sign, type Work } from "../layers.ts";
import type { Node } from "../node.ts";
import {
  broadcast,
  broadcastShape,
  type Computed,
  type Constant,
  isConstant,
  listOf,
  sizeOf,
  type Tensor,
} from "../tensors.ts";

export function layerOn(inputs: Computed[], shape: number[], work: Work): Computed {
  return { shape, layer: { ...work, size: sizeOf(shape), inputs: inputs.map(({ layer }) => layer) } };
}

export function scalar(value: number): Constant {
  return { shape: [], numbers: [value] };
}

export function applied(name: FunctionName, x: Computed): Computed {
  return layerOn([x], x.shape, { kind: "function", name });
}

/** A shift after a dense layer is its bias, and two of these in a row are one. */
export function affine(x: Computed, scale: number[], shift: number[], operator?: string): Computed {
  const { layer, shape } = x;
  const fused = (work: Partial<Layer>): Computed => {
    const operators = layer.operators && [...layer.operators, ...(operator ? [operator] : [])];
    return { shape, layer: { ...layer, ...work, ...(operators && { operators }) } as Layer };
  };
  const onlyShifts = scale.every((factor) => factor === 1);
  if (onlyShifts && shift.every((addend) => addend === 0)) return x;
  if (layer.kind === "dense" && onlyShifts && layer.bias.length === layer.size)
    return fused({ bias: layer.bias.map((bias, i) => bias + shift[i]) });
  if (layer.kind !== "affine") return layerOn([x], shape, { kind: "affine", scale, shift });
  return fused({
    scale: layer.scale.map((factor, i) => factor * scale[i]),
    shift: layer.shift.map((addend, i) => addend * scale[i] + shift[i]),
  });
}

const NAMES: Record<Sign, string> = { "+": "Add", "-": "Sub", "*": "Mul", "/": "Div" };

function withConstant(sign: Sign, x: Computed, { numbers }: Constant, isFirst: boolean): Computed {
  const all = (value: number): number[] => listOf(numbers.length, () => value);
  const mapped = (scale: number[], shift: number[], base = x): Computed => affine(base, scale, shift, NAMES[sign]);
  if (sign === "+") return mapped(all(1), numbers);
  if (sign === "*") return mapped(numbers, all(0));
  if (sign === "-")
    return isFirst
      ? mapped(all(-1), numbers)
      : mapped(
          all(1),
          numbers.map((number) => -number),
        );
  if (isFirst) return mapped(numbers, all(0), layerOn([x], x.shape, { kind: "power", exponent: -1 }));
  return mapped(
    numbers.map((number) => 1 / number),
    all(0),
  );
}

/** Applies an operator element by element, with NumPy's broadcasting. */
export function combined(node: Node, sign: Sign, left: Tensor, right: Tensor): Tensor {
  const shape = broadcastShape(left.shape, right.shape);
  node.require(shape, `has the shapes [${left.shape}] and [${right.shape}], which do not fit`);
  const [a, b] = [left, right].map((tensor) => broadcast(tensor, node.sized(shape)));
  if (isConstant(a)) {
    if (!isConstant(b)) return withConstant(sign, b, a, true);
    const [isWhole, numbers] = [
      a.isWhole && b.isWhole,
      a.numbers.map((number, i) => ARITHMETIC[sign](number, b.numbers[i])),
    ];
    return { shape, numbers: isWhole ? numbers.map(Math.trunc) : numbers, isWhole };
  }
  if (isConstant(b)) return withConstant(sign, a, b, false);
  if (sign === "*" && a.layer === b.layer) return layerOn([a], shape, { kind: "power", exponent: 2 });
  return layerOn([a, b], shape, { kind: "pairs", sign });
}

/** `numbers` has a row of weights for each output, and the last dimension of `x` is what each is multiplied with. */
export function dense(node: Node, x: Computed, numbers: number[], bias: number[]): Computed {
  const width = x.shape[x.shape.length - 1];
  node.require(
    bias.length > 0 && numbers.length === bias.length * width,
    `has weights that do not fit an input of ${width}`,
  );
  const weights = bias.map((_, row) => numbers.slice(row * width, (row + 1) * width));
  return layerOn([x], node.sized([...x.shape.slice(0, -1), bias.length]), { kind: "dense", weights, bias });
}
