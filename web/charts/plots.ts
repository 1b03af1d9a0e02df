import * as Plot from "@observablehq/plot";
import type { NoisePoint } from "#dsl";
import { COLOURS, keyOf, type Look, lookOf, type Room, scaleFor } from "./looks.ts";
import type { CurveSpec, DotsSpec, Spec } from "./specs.ts";

function dots({ points, format, base, isSpread }: DotsSpec, room: Room): Plot.PlotOptions {
  const [rows, series] = [
    [...new Set(points.map(({ row }) => row))],
    [...new Set(points.map((point) => point.series))],
  ];
  const { em, width } = room;
  const marginLeft = Math.min(0.45 * width, (0.64 * Math.max(...rows.map((row) => row.length)) + 1.2) * em);
  const isAlone = series.length === 1 && !isSpread;
  const key = keyOf(series.length > 1 ? series.map((name, i) => [name, lookOf(i)]) : [], room, marginLeft);
  const x = scaleFor(
    points.flatMap(({ value, least = value, most = value }) => [least, most]),
    format,
    base,
    width < 36 * em ? 2 : 4,
  );
  const at = {
    x: "value",
    y: "row",
    title: ({ series: name, value }: (typeof points)[number]) => `${name}: ${format(value)}`,
  };
  const marks = series.map((name, i) => {
    const own = points.filter((point) => point.series === name);
    return isSpread
      ? Plot.tickX(own, { ...at, stroke: COLOURS[0], strokeWidth: 2, inset: em / 3 })
      : [
          Plot.ruleY(own, { y: "row", x1: "least", x2: "most", stroke: lookOf(i).stroke, strokeWidth: 2 }),
          Plot.dot(own, { ...at, ...lookOf(i), r: em / 3 }),
        ];
  });
  return {
    marginLeft,
    marginRight: (isAlone ? 6.5 : 2.5) * em,
    marginTop: key.height,
    marginBottom: (x.type === "log" ? 3.4 : 2.2) * em,
    height: key.height + (x.type === "log" ? 3.4 : 2.2) * em + 1.9 * em * rows.length,
    x: { ...x, label: x.type === "log" ? "logarithmic scale" : null, labelArrow: "none", insetLeft: em / 2 },
    y: { domain: rows, type: "band" },
    marks: [
      Plot.axisY({ tickSize: 0, label: null, textOverflow: "ellipsis", lineWidth: marginLeft / em }),
      Plot.ruleY(rows, { y: (row) => row, strokeOpacity: 0.15 }),
      ...marks,
      isAlone
        ? Plot.text(points, {
            ...at,
            x: ({ value, most = value }) => most,
            text: ({ value }) => format(value),
            textAnchor: "start",
            dx: 0.8 * em,
          })
        : null,
      ...key.marks,
    ],
  };
}

function curve({ points, format, base, across, up }: CurveSpec, room: Room): Plot.PlotOptions {
  const [{ em }, series, xs] = [
    room,
    [...new Set(points.map((point) => point.series))],
    [...new Set(points.map(({ x }) => x))],
  ];
  const key = keyOf(
    series.map((name, i) => [name, lookOf(i)]),
    room,
    6 * em,
    1.8 * em,
  );
  const y = scaleFor(
    points.flatMap(({ value, least = value, most = value }) => [least, most]),
    format,
    base,
  );
  const isWide = Math.min(...xs) > 0 && Math.max(...xs) / Math.min(...xs) >= 16 && xs.length <= 12;
  const at = {
    x: "x",
    y: "value",
    title: ({ x, value }: (typeof points)[number]) => `${across} ${x}: ${format(value)}`,
  };
  const marks = series.flatMap((name, i) => {
    const own = points.filter((point) => point.series === name);
    return [
      Plot.line(own, { x: "x", y: "value", stroke: lookOf(i).stroke }),
      Plot.ruleX(own, { x: "x", y1: "least", y2: "most", stroke: lookOf(i).stroke }),
      Plot.dot(own, { ...at, ...lookOf(i), r: em / 3 }),
    ];
  });
  return {
    marginLeft: 6 * em,
    marginRight: 2 * em,
    marginTop: key.height,
    marginBottom: 3.4 * em,
    height: key.height + 19 * em,
    x: { type: isWide ? "log" : "linear", label: isWide ? `${across}, logarithmic` : across, inset: em },
    y: { ...y, axis: null },
    marks: [
      // A logarithmic scale would leave some ticks without a label, if this were a `tickFormat`.
      Plot.axisX({ ticks: xs.length <= 12 ? xs : 8, text: (x: number) => String(x) }),
      Plot.gridY(y.ticks as number[]),
      Plot.axisY(y.ticks as number[], { tickFormat: format, label: null }),
      Plot.text([y.type === "log" ? `${up}, logarithmic` : up], {
        frameAnchor: "top-left",
        dx: -5.8 * em,
        dy: -1.9 * em,
      }),
      ...marks,
      ...key.marks,
    ],
  };
}

const MAINTENANCE = ["relinearisation", "rescale", "bootstrap"] as const;

function noise(points: NoisePoint[], up: string, room: Room): Plot.PlotOptions {
  const { em } = room;
  const bitsOf = ({ measuredBits, predictedBits }: NoisePoint): number =>
    Math.max(0, measuredBits ?? predictedBits ?? 0);
  const title = (point: NoisePoint): string =>
    `Line ${point.line}, ${point.operation}: ${bitsOf(point).toFixed(1)} bits`;
  const sides = [
    {
      name: "predicted",
      of: ({ predictedBits }: NoisePoint) => predictedBits,
      fill: "var(--surface)",
      stroke: "var(--quiet)",
      dashes: "4 3",
    },
    {
      name: "measured",
      of: ({ measuredBits }: NoisePoint) => measuredBits && Math.max(0, measuredBits),
      fill: COLOURS[0],
      stroke: COLOURS[0],
      dashes: undefined,
    },
  ].filter(({ of }) => points.some((point) => of(point) !== undefined));
  const kinds = MAINTENANCE.map((name, i) => ({ name, look: { ...lookOf(i + 1), fill: "none" } })).filter(({ name }) =>
    points.some(({ maintenance }) => maintenance === name),
  );
  const entries = sides.map(({ name, fill, stroke }): [string, Look] => [name, { symbol: "circle", fill, stroke }]);
  const key = keyOf(
    [...entries, ...kinds.map(({ name, look }): [string, Look] => [name, look])],
    room,
    3 * em,
    1.8 * em,
  );
  const r = em / (points.length > 80 ? 7 : 4);
  return {
    marginLeft: 3 * em,
    marginRight: 1.5 * em,
    marginTop: key.height,
    marginBottom: 3.4 * em,
    height: key.height + 21 * em,
    x: {
      label: "Operation",
      tickFormat: (step: number) => (Number.isInteger(step) ? step.toLocaleString("en-US") : ""),
      ticks: Math.min(points.length, room.width / (7 * em)),
      inset: em,
    },
    y: { zero: true, nice: true, grid: true, label: null },
    marks: [
      Plot.ruleY([0], { stroke: "var(--bad)" }),
      Plot.text([up], { frameAnchor: "top-left", dx: -2.8 * em, dy: -1.9 * em }),
      ...sides.flatMap(({ of, fill, stroke, dashes }) => [
        Plot.line(points, { x: "step", y: of, stroke, strokeDasharray: dashes, strokeWidth: 1.2 }),
        Plot.dot(points, { x: "step", y: of, fill, stroke, r, title }),
      ]),
      ...kinds.map(({ name, look }) =>
        Plot.dot(
          points.filter(({ maintenance }) => maintenance === name),
          { x: "step", y: bitsOf, ...look, r: 2.4 * r, title },
        ),
      ),
      ...key.marks,
    ],
  };
}

export function plot(spec: Spec, room: Room): SVGSVGElement {
  const options =
    spec.kind === "dots"
      ? dots(spec, room)
      : spec.kind === "curve"
        ? curve(spec, room)
        : noise(spec.points, spec.up, room);
  const style = { fontSize: `${room.em}px`, background: "var(--surface)" };
  const svg = Plot.plot({ width: room.width, figure: false, style, ...options }) as SVGSVGElement;
  // It is one image to a screen reader. Its numbers are in a table beside it.
  for (const part of svg.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", spec.title);
  return svg;
}
