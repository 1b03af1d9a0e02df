import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type KeyboardEvent, type RefObject, useCallback, useEffect, useMemo, useRef } from "react";
import type { Drawing, Placed } from "./layout.ts";

export interface Viewport {
  svg: RefObject<SVGSVGElement | null>;
  zoomBy(factor: number): void;
  fit(): void;
  /** Pans only if it is out of view. */
  reveal(box: Placed): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** A graph opens no smaller than this, where its text can still be read. */
const LEGIBLE = 0.7;
const PAN = 60;
const KEYS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [PAN, 0],
  ArrowRight: [-PAN, 0],
  ArrowUp: [0, PAN],
  ArrowDown: [0, -PAN],
};

/** Pan and zoom move one group, and React draws nothing again. */
export function useViewport(drawing: Drawing | undefined): Viewport {
  const svg = useRef<SVGSVGElement>(null);
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([0.02, 4])
        .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) =>
          svg.current?.lastElementChild?.setAttribute("transform", `${transform}`),
        ),
    [],
  );
  const frame = useCallback(
    (least = 0): void => {
      if (!svg.current || !drawing) return;
      const { clientWidth, clientHeight } = svg.current;
      const natural = Number.parseFloat(getComputedStyle(document.body).fontSize) / 13;
      const scale = Math.max(
        least * natural,
        Math.min(natural, clientWidth / drawing.width, clientHeight / drawing.height),
      );
      const [x, y] = [
        (clientWidth - scale * drawing.width) / 2,
        Math.max(0, (clientHeight - scale * drawing.height) / 2),
      ];
      select(svg.current).call(behaviour.transform, zoomIdentity.translate(x, y).scale(scale));
    },
    [behaviour, drawing],
  );
  useEffect(() => {
    if (svg.current) select(svg.current).call(behaviour).on("dblclick.zoom", null);
    frame(LEGIBLE);
  }, [behaviour, frame]);

  return useMemo(() => {
    const zoomBy = (factor: number): void => void (svg.current && select(svg.current).call(behaviour.scaleBy, factor));
    return {
      svg,
      zoomBy,
      fit: () => frame(),
      reveal({ x, y, width, height }) {
        if (!svg.current) return;
        const [left, top] = zoomTransform(svg.current).apply([x + width / 2, y + height / 2]);
        const isInView = left > 0 && top > 0 && left < svg.current.clientWidth && top < svg.current.clientHeight;
        if (!isInView) select(svg.current).call(behaviour.translateTo, x + width / 2, y + height / 2);
      },
      onKeyDown(event) {
        const [pan, factor] = [KEYS[event.key], { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key]];
        if (!svg.current || event.ctrlKey || event.metaKey || !(pan || factor)) return;
        event.preventDefault();
        const { k } = zoomTransform(svg.current);
        if (factor) zoomBy(factor);
        else select(svg.current).call(behaviour.translateBy, pan[0] / k, pan[1] / k);
      },
    };
  }, [behaviour, frame]);
}
