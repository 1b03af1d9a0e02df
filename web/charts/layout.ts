import Elk, { type ELK, type ElkExtendedEdge } from "elkjs/lib/elk-api.js";
import ElkWorker from "elkjs/lib/elk-worker.min.js?worker";
import type { Arrow, Box, Folded } from "#dsl";

export interface Placed extends Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing extends Folded {
  boxes: Placed[];
  arrows: (Arrow & { path: string })[];
  width: number;
  height: number;
}

const LONGEST_LABEL = 28;

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.edgeRouting": "POLYLINE",
  "elk.spacing.nodeNode": "12",
  "elk.layered.spacing.nodeNodeBetweenLayers": "26",
  "elk.layered.cycleBreaking.strategy": "MODEL_ORDER",
  "elk.separateConnectedComponents": "false",
};

/** The best placement takes many seconds on a large graph. */
const QUICK = { "elk.layered.thoroughness": "1", "elk.layered.nodePlacement.strategy": "SIMPLE" };
const MOST_CAREFUL_ARROWS = 250;

let elk: ELK | undefined;

function sized(box: Box): Box & { width: number; height: number } {
  const label = box.label.length > LONGEST_LABEL ? `${box.label.slice(0, LONGEST_LABEL - 1)}…` : box.label;
  const isGroup = box.role === "group";
  return {
    ...box,
    label,
    width: 22 + Math.max(7 * (label.length + 2 * Number(isGroup)), 5.8 * box.detail.length),
    height: 38,
  };
}

/** This runs in a worker. If the signal aborts, it never settles. */
export async function layOut(folded: Folded, signal: AbortSignal): Promise<Drawing> {
  elk ??= new Elk({ workerFactory: () => new ElkWorker() });
  const stop = (): void => {
    elk?.terminateWorker();
    elk = undefined;
  };
  signal.addEventListener("abort", stop);
  const boxes = folded.boxes.map(sized);
  const {
    children = [],
    edges,
    width = 0,
    height = 0,
  } = await elk
    .layout({
      id: "graph",
      width: 0,
      height: 0,
      layoutOptions: { ...OPTIONS, ...(folded.arrows.length > MOST_CAREFUL_ARROWS && QUICK) },
      children: boxes.map((box, i) => ({ id: `${i}`, width: box.width, height: box.height })),
      edges: folded.arrows.map(
        ({ from, to }, i): ElkExtendedEdge => ({ id: `arrow ${i}`, sources: [`${from}`], targets: [`${to}`] }),
      ),
    })
    .finally(() => signal.removeEventListener("abort", stop));
  const pathOf = ({ sections = [] }: ElkExtendedEdge): string =>
    sections
      .flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint])
      .map(({ x, y }, i) => `${i === 0 ? "M" : "L"}${x.toFixed(1)} ${y.toFixed(1)}`)
      .join("");
  return {
    ...folded,
    boxes: boxes.map((box, i) => ({ ...box, x: children[i].x ?? 0, y: children[i].y ?? 0 })),
    arrows: folded.arrows.map((arrow, i) => ({ ...arrow, path: pathOf(edges[i]) })),
    width,
    height,
  };
}
