/** Writes the body of a model's `main`: a statement for each layer, which calls one of the functions. */

import type { Branch, Forest, Layer, Window } from "../layers.ts";
import { type Range, widened, widenedFromZero } from "../ranges.ts";
import { PAIR_FUNCTIONS } from "./functions.ts";
import { shortened, type Weights } from "./weights.ts";

/** A function's domain is dear, so it gets this share of the margin. A polynomial's costs only a few bits. */
const FUNCTION_MARGIN = 1 / 2;
const MOST_INLINE_PLACES = 8;

const isUniform = (numbers: number[]): boolean => numbers.every((number) => number === numbers[0]);

function windowText({ height, width, ...pairs }: Window): string {
  const usual: Record<string, string> = { stride: "1,1", dilation: "1,1", before: "0,0", after: "0,0" };
  const fields = (["kernel", "stops", "stride", "dilation", "before", "after"] as const)
    .filter((name) => `${pairs[name]}` !== usual[name])
    .map((name) => `.${name} = {${pairs[name].join(", ")}}`);
  return `{.height = ${height}, .width = ${width}, ${fields.join(", ")}}`;
}

export class Statements {
  readonly lines: string[] = [];
  readonly called = new Set<string>();
  /** The trees of all the ensembles are in one table. */
  private readonly nodes: Forest["nodes"] = [];
  private readonly variables = new Map<Layer, string>();
  private readonly readersLeft = new Map<Layer, number>();
  private declared = 0;
  private numbered = 0;

  /** `seen` is left out on fixed-point numbers, whose type is their range. */
  constructor(
    private readonly weights: Weights,
    private readonly margin: number,
    private readonly seen: ReadonlyMap<Layer, Range> | undefined,
  ) {}

  private call(name: string, ...args: (string | number)[]): string {
    this.called.add(name);
    return `${name}(${args.join(", ")})`;
  }

  /** Gives a layer's variable, with the range that is declared for it here. */
  bounded(layer: Layer, widen: (seen: Range, margin: number) => Range): string {
    const [variable, seen] = [this.variables.get(layer) as string, this.seen?.get(layer)];
    return seen ? this.call("bounded", variable, ...widen(seen, this.margin)) : variable;
  }

  variableOf(layer: Layer): string {
    return this.variables.get(layer) as string;
  }

  private window(window: Window): string {
    const name = `window${++this.numbered}`;
    this.called.add("placeOf");
    this.lines.push(`Window ${name} = ${windowText(window)};`);
    return name;
  }

  private forest(x: string, { nodes, roots, base }: Forest): string {
    const [start, number] = [this.nodes.length, ++this.numbered];
    for (const node of nodes)
      this.nodes.push("yes" in node ? { ...node, yes: start + node.yes, no: start + node.no } : node);
    const firsts = this.weights.add(
      `roots${number}`,
      roots.map((root) => start + root),
      "int",
    );
    return this.call("forest", x, firsts, this.weights.add(`base${number}`, base, "exact"));
  }

  private expressionOf(layer: Layer): string {
    const [{ weights }, [first, second]] = [this, layer.inputs];
    const x = this.variableOf(first);
    const inDomain = (): string => this.bounded(first, (seen, margin) => widened(seen, FUNCTION_MARGIN * margin));
    const offZero = (input: Layer, takesZero: boolean): string =>
      this.bounded(input, (seen, margin) => widenedFromZero(seen, margin, takesZero));
    const stored = (lists: Record<string, Parameters<Weights["add"]>[1]>): string[] => {
      const number = ++this.numbered;
      return Object.entries(lists).map(([name, numbers]) => weights.add(`${name}${number}`, numbers));
    };
    switch (layer.kind) {
      case "pick": {
        const { order } = layer;
        if (order.length > MOST_INLINE_PLACES || order.includes(-1))
          return this.call("pick", x, weights.add(`places${++this.numbered}`, order, "int"));
        return `{${order.map((place) => `${x}[${place}]`).join(", ")}}`;
      }
      case "join":
        return layer.inputs.map((input) => this.variableOf(input)).reduce((a, b) => this.call("join", a, b));
      case "affine": {
        const { scale, shift } = layer;
        if (isUniform(scale) && isUniform(shift))
          return this.call("scaled", x, shortened(scale[0]), shortened(shift[0]));
        return this.call("affine", x, ...stored({ scale, shift }));
      }
      case "dense":
        return this.call(
          layer.size === layer.bias.length ? "dense" : "denseRows",
          x,
          ...stored({ weights: layer.weights, bias: layer.bias }),
        );
      case "pairs": {
        const name = PAIR_FUNCTIONS[layer.sign];
        if (layer.sign === "*") return this.call(name, this.bounded(first, widened), this.bounded(second, widened));
        return this.call(name, x, layer.sign === "/" ? offZero(second, false) : this.variableOf(second));
      }
      case "function":
        return this.call(
          `${layer.name}Each`,
          ["log", "sqrt"].includes(layer.name) ? offZero(first, layer.name === "sqrt") : inDomain(),
        );
      case "power": {
        const { exponent } = layer;
        const isProduct = Number.isInteger(exponent) && exponent >= 0;
        return this.call(
          "powers",
          isProduct ? this.bounded(first, widened) : offZero(first, exponent > 0),
          shortened(exponent),
        );
      }
      case "sums":
      case "maxima":
        return this.call(layer.kind, layer.kind === "sums" ? x : inDomain(), first.size / layer.size);
      case "convolve":
        return this.call(
          "convolve",
          x,
          ...stored({ kernels: layer.kernels, bias: layer.bias }),
          this.window(layer.window),
        );
      case "pool":
        if (layer.takes === "max") return this.call("maxPool", inDomain(), this.window(layer.window));
        return this.call("averagePool", x, this.window(layer.window), `${layer.takes === "meanWithPadding"}`);
      case "forest":
        return this.forest(x, layer);
      default:
        throw new Error(`A layer of the kind ${layer.kind} has no statement.`);
    }
  }

  /** A layer takes over the variable of its input, where nothing else will read that. */
  write([record, ...layers]: Layer[], recordName: string): void {
    const { variables, readersLeft, lines } = this;
    variables.set(record, recordName);
    for (const input of layers.flatMap(({ inputs }) => inputs))
      readersLeft.set(input, 1 + (readersLeft.get(input) ?? 0));
    for (const layer of layers) {
      const value = this.expressionOf(layer);
      for (const input of layer.inputs) readersLeft.set(input, (readersLeft.get(input) as number) - 1);
      const spent = layer.inputs.find((input) => input !== record && readersLeft.get(input) === 0);
      const name = spent ? this.variableOf(spent) : `layer${this.declared++ || ""}`;
      variables.set(layer, name);
      const remark = layer.operators?.length ? ` // ${[...new Set(layer.operators)].join(", ")}` : "";
      lines.push(`${spent ? "" : "Real[] "}${name} = ${value};${remark}`);
    }
    if (this.nodes.length > 0) this.storeTrees();
  }

  /** The table of nodes becomes a list for each of its columns. */
  private storeTrees(): void {
    const { nodes, weights } = this;
    const column = (field: Exclude<keyof Branch, "test">): number[] =>
      nodes.map((node) => ("yes" in node ? node[field] : -1));
    const scores = nodes.map((node) => ("scores" in node ? node.scores : [0]));
    weights.add("nodeFeature", column("feature"), "int");
    weights.add("nodeYes", column("yes"), "int");
    weights.add("nodeNo", column("no"), "int");
    weights.add("nodeThreshold", column("threshold"), "exact");
    weights.add("nodeScores", scores, "exact");
  }
}
