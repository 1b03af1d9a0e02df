import { memo, type ReactElement, useEffect } from "react";
import type { Drawing, Placed } from "../../charts/layout.ts";
import type { Viewport } from "../../charts/use-viewport.ts";
import { ui } from "../../stores/index.ts";

function isOnLine({ lines: [first, last] }: Placed, line = 0): boolean {
  return first <= line && line <= last;
}

function Node({ box, viewport }: { box: Placed; viewport: Viewport }): ReactElement {
  const { key, label, detail, role, x, y, width, height, span } = box;
  const isMarked = ui.use(({ caret: line }) => isOnLine(box, line));
  const point = (): void => {
    ui.choose({ highlight: span });
    viewport.reveal(box);
  };
  const act = (): void => {
    point();
    if (role !== "group") return;
    ui.openGroup(key);
    // This box is about to go, and the keyboard's place with it.
    viewport.svg.current?.focus();
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      className={`node ${role}${isMarked ? " marked" : ""}`}
      transform={`translate(${x},${y})`}
      role="button"
      tabIndex={0}
      aria-expanded={role === "group" ? false : undefined}
      onFocus={point}
      onPointerEnter={() => ui.choose({ highlight: span })}
      onClick={act}
      onKeyDown={(event) => ["Enter", " "].includes(event.key) && act()}
    >
      {role === "group" && <rect x={3} y={3} width={width} height={height} rx={4} />}
      <rect width={width} height={height} rx={["cheap", "costly", "maintenance"].includes(role) ? height / 2 : 4} />
      <text x={width / 2} y={17}>
        {role === "group" ? `⊕ ${label}` : label}
      </text>
      <text className="detail" x={width / 2} y={30}>
        {detail}
      </text>
    </g>
  );
}

export const Graph = memo(function Graph({
  drawing,
  viewport,
}: {
  drawing: Drawing | undefined;
  viewport: Viewport;
}): ReactElement {
  useEffect(
    () =>
      ui.watch(
        ({ caret }) => caret,
        (line) => {
          const first = drawing?.boxes.find((box) => isOnLine(box, line));
          if (first) viewport.reveal(first);
        },
      ),
    [drawing, viewport],
  );
  return (
    <svg
      ref={viewport.svg}
      className="graph"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys pan it.
      tabIndex={0}
      aria-label="Circuit. Arrow keys pan, and plus and minus zoom"
      onKeyDown={viewport.onKeyDown}
    >
      <defs>
        <marker
          id="head"
          viewBox="0 0 8 8"
          refX={8}
          refY={4}
          markerWidth={7}
          markerHeight={7}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
      </defs>
      <g>
        <g className="arrows">
          {drawing?.arrows.map(({ from, to, path, count }) => (
            <path
              key={`${from} ${to}`}
              d={path}
              strokeWidth={Math.min(3.5, 1 + Math.log10(count))}
              markerEnd="url(#head)"
            />
          ))}
        </g>
        {drawing?.boxes.map((box) => (
          <Node key={box.key} box={box} viewport={viewport} />
        ))}
      </g>
    </svg>
  );
});
