/** The noise along a computation, as a chart takes it. */

import type { Compiled } from "../compile/compile.ts";
import { Opcode, operandsAt } from "../plan/plan.ts";
import type { NoiseSample } from "../schemas/report.ts";
import { operationSpans } from "./attribution.ts";
import { type Maintenance, maintenanceOf, operationWords } from "./operations.ts";

export interface NoisePoint {
  /** From 1, in the order of a probed run: the inputs, and then the rest. */
  step: number;
  line: number;
  operation: string;
  maintenance: Maintenance | undefined;
  /** This is the step before it on the path of its noisiest operand. */
  after?: number | undefined;
  expectedBits?: number | undefined;
  predictedBits?: number | undefined;
  measuredBits?: number | undefined;
}

export interface NoiseTrace {
  steps: number;
  /** A long computation keeps only the worst of each stretch, and of each kind of maintenance in it. */
  points: NoisePoint[];
}

const MOST_POINTS = 400;

/** Gives a value's bits as they are reported. A scheme whose bootstraps reset its noise has no model, and gives none. */
export function noiseForecast({
  prediction,
  plan,
}: Compiled): (value: number) => Pick<NoiseSample, "predictedBits" | "expectedBits"> {
  if (!prediction) return () => ({});
  // A double has 53 bits.
  const [most, expected] = [plan?.header.encoding.kind === "real" ? 53 : 1e4, prediction.expectedBits()];
  const shown = (bits: number): number => Math.min(Math.max(0, bits) || 0, most);
  return (value) => ({ predictedBits: shown(prediction.bits[value]), expectedBits: shown(expected[value]) });
}

/** Where points are left out, each that stays follows on from the nearest one that stays on its own path. */
function rejoined(all: NoisePoint[], kept: Set<NoisePoint>): NoisePoint[] {
  const nearest = new Map<number | undefined, number | undefined>();
  for (const point of all) nearest.set(point.step, kept.has(point) ? point.step : nearest.get(point.after));
  return [...kept].map((point) => ({ ...point, after: nearest.get(point.after) }));
}

function thinned(all: NoisePoint[]): NoiseTrace {
  const steps = all.length;
  const stretch = steps <= MOST_POINTS ? 1 : Math.ceil((2 * steps) / MOST_POINTS);
  const bitsOf = (point: NoisePoint): number => point.measuredBits ?? point.predictedBits ?? 0;
  const points: NoisePoint[] = [];
  for (let first = 0; first < steps; first += stretch) {
    const worst = new Map<NoisePoint["maintenance"], NoisePoint>();
    for (const point of all.slice(first, first + stretch)) {
      if (bitsOf(point) <= bitsOf(worst.get(point.maintenance) ?? point)) worst.set(point.maintenance, point);
    }
    points.push(...[...worst.values()].sort((a, b) => a.step - b.step));
  }
  return { steps, points: rejoined(all, new Set(points)) };
}

function pointOf(position: number, opcode: Opcode, line: number): NoisePoint {
  return { step: position + 1, line, operation: operationWords(opcode).title, maintenance: maintenanceOf(opcode) };
}

export function predictedNoise(compiled: Compiled): NoiseTrace | undefined {
  const { plan, prediction, circuit, lines } = compiled;
  if (!plan || !prediction) return undefined;
  // An operation of a levelled plan has one result, so its index is that value.
  const [{ opcodes }, spans, forecast] = [plan.operations, operationSpans(circuit, plan), noiseForecast(compiled)];
  const [all, isInput] = [[...opcodes.keys()], (index: number): boolean => opcodes[index] === Opcode.input];
  const order = all.filter(isInput).concat(all.filter((index) => !isInput(index)));
  const steps = new Int32Array(order.length);
  return thinned(
    order.map((index, position) => {
      steps[index] = position + 1;
      const [noisiest] = operandsAt(plan.operations, index).sort((a, b) => prediction.bits[a] - prediction.bits[b]);
      const point = pointOf(position, opcodes[index], lines.lineOf(spans[index].start));
      return Object.assign(point, forecast(index), { after: noisiest === undefined ? undefined : steps[noisiest] });
    }),
  );
}

export function measuredNoise(samples: NoiseSample[]): NoiseTrace {
  return thinned(
    samples.map(({ operation, line, from, ...bits }, position) => {
      // A report can come from a newer playground, with operations that this one has not heard of.
      const opcode: unknown = Opcode[operation as keyof typeof Opcode];
      const point =
        typeof opcode === "number"
          ? pointOf(position, opcode, line)
          : { step: position + 1, line, operation, maintenance: undefined };
      return { ...point, ...bits, after: from === undefined ? undefined : from + 1 };
    }),
  );
}
