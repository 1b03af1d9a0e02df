/** Every operator of a model becomes a few of these layers. Each turns flat lists of one record's numbers into another. */

/** A window slides over planes of `height` × `width`. Each of its pairs is for the rows and then for the columns. */
export interface Window {
  height: number;
  width: number;
  kernel: number[];
  stride: number[];
  dilation: number[];
  /** So many rows and columns are added before a plane, and after it. */
  before: number[];
  after: number[];
  /** The window stops at so many rows and columns. */
  stops: number[];
}

/** A record goes to `yes` if its feature passes the test against the threshold. A leaf has scores instead. */
export type TreeNode =
  { feature: number; test: "<=" | "<"; threshold: number; yes: number; no: number } | { scores: number[] };

export type Branch = Exclude<TreeNode, { scores: number[] }>;

export interface Forest {
  nodes: TreeNode[];
  roots: number[];
  base: number[];
  /** The features are rounded to 32-bit floats before they are compared. */
  isSingle: boolean;
}

export const FUNCTION_OF = {
  relu: (x: number): number => Math.max(x, 0),
  sigmoid: (x: number): number => 1 / (1 + Math.exp(-x)),
  tanh: Math.tanh,
  abs: Math.abs,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
};

export type FunctionName = keyof typeof FUNCTION_OF;
export type Sign = "+" | "-" | "*" | "/";

export const ARITHMETIC: Record<Sign, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

export type Work =
  | { kind: "record" }
  | { kind: "pick"; order: number[] }
  | { kind: "join" }
  | { kind: "affine"; scale: number[]; shift: number[] }
  /** There is a row of weights for each output. A longer input is several vectors, one after another. */
  | { kind: "dense"; weights: number[][]; bias: number[] }
  | { kind: "pairs"; sign: Sign }
  | { kind: "function"; name: FunctionName }
  | { kind: "power"; exponent: number }
  /** Each output is of an equally long run of the input. */
  | { kind: "sums" | "maxima" }
  | { kind: "argmax" }
  /** The kernels are by output channel, input channel of its group, row and column. */
  | { kind: "convolve"; window: Window; kernels: number[][][][]; bias: number[] }
  | { kind: "pool"; window: Window; takes: "max" | "mean" | "meanWithPadding" }
  | ({ kind: "forest" } & Forest);

export type Layer = Work & {
  size: number;
  inputs: Layer[];
  /** These are the model's operators that it does the work of. */
  operators?: string[];
};

export type LayerOf<Kind extends Layer["kind"]> = Layer & { kind: Kind };

/** Gives the layers that `last` is computed from, each after its inputs. It looks no further than where `goesOn` fails. */
export function layersUpTo(last: Layer, goesOn: (layer: Layer) => boolean = () => true): Layer[] {
  const [ordered, pending] = [new Set<Layer>(), [last]];
  while (pending.length > 0) {
    const layer = pending[pending.length - 1];
    const next = goesOn(layer) ? layer.inputs.find((input) => !ordered.has(input)) : undefined;
    if (next) pending.push(next);
    else ordered.add(pending.pop() as Layer);
  }
  return [...ordered];
}
