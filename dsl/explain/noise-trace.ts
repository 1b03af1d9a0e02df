/** The noise along a computation, as a chart takes it. */

import { spanOf } from "../circuit/circuit.ts";
import type { Compiled } from "../compile/compile.ts";
import { Opcode } from "../plan/plan.ts";
import type { NoiseSample } from "../schemas/report.ts";
import { type Maintenance, maintenanceOf, operationWords } from "./operations.ts";

export interface NoisePoint {
  /** From 1, in the order of a probed run: the inputs, and then the rest. */
  step: number;
  line: number;
  operation: string;
  maintenance: Maintenance | undefined;
  predictedBits?: number | undefined;
  measuredBits?: number | undefined;
}

export interface NoiseTrace {
  steps: number;
  /** A long computation keeps only the worst of each stretch, and of each kind of maintenance in it. */
  points: NoisePoint[];
}

const MOST_POINTS = 400;

/** A scheme whose bootstraps reset its noise has no model, and gives undefined. A double has 53 bits. */
export function predictedBitsOf({ prediction, plan }: Compiled, value: number): number | undefined {
  const most = plan?.header.encoding.kind === "real" ? 53 : 1e4;
  return prediction && Math.min(Math.max(0, prediction.bits[value]) || 0, most);
}

function thinned(steps: number, pointAt: (position: number) => NoisePoint): NoiseTrace {
  const stretch = steps <= MOST_POINTS ? 1 : Math.ceil((2 * steps) / MOST_POINTS);
  const bitsOf = (point: NoisePoint): number => point.measuredBits ?? point.predictedBits ?? 0;
  const points: NoisePoint[] = [];
  for (let first = 0; first < steps; first += stretch) {
    const worst = new Map<NoisePoint["maintenance"], NoisePoint>();
    for (let position = first; position < Math.min(first + stretch, steps); position++) {
      const point = pointAt(position);
      if (bitsOf(point) <= bitsOf(worst.get(point.maintenance) ?? point)) worst.set(point.maintenance, point);
    }
    points.push(...[...worst.values()].sort((a, b) => a.step - b.step));
  }
  return { steps, points };
}

function pointOf(position: number, opcode: Opcode, line: number): NoisePoint {
  return { step: position + 1, line, operation: operationWords(opcode).title, maintenance: maintenanceOf(opcode) };
}

export function predictedNoise(compiled: Compiled): NoiseTrace | undefined {
  const { plan, prediction, circuit, lines } = compiled;
  if (!plan || !prediction) return undefined;
  const { opcodes, nodes, resultStarts } = plan.operations;
  const [all, isInput] = [[...opcodes.keys()], (index: number): boolean => opcodes[index] === Opcode.input];
  const order = all.filter(isInput).concat(all.filter((index) => !isInput(index)));
  return thinned(order.length, (position) => {
    const index = order[position];
    const point = pointOf(position, opcodes[index], lines.lineOf(spanOf(circuit, nodes[index]).start));
    return { ...point, predictedBits: predictedBitsOf(compiled, resultStarts[index]) };
  });
}

export function measuredNoise(samples: NoiseSample[]): NoiseTrace {
  return thinned(samples.length, (position) => {
    const { operation, line, predictedBits, measuredBits } = samples[position];
    // A report can come from a newer playground, with operations that this one has not heard of.
    const opcode: unknown = Opcode[operation as keyof typeof Opcode];
    const point =
      typeof opcode === "number"
        ? pointOf(position, opcode, line)
        : { step: position + 1, line, operation, maintenance: undefined };
    return { ...point, predictedBits, measuredBits };
  });
}
