import { type RefObject, useEffect, useRef } from "react";
import { settings } from "../stores/index.ts";
import type { Spec } from "./specs.ts";

/** Keeps the chart in an element, as wide as that is. The plotting library is loaded for the first one. */
export function usePlot(spec: Spec): RefObject<HTMLDivElement | null> {
  const holder = useRef<HTMLDivElement>(null);
  const em = settings.use(({ preferences: { isPresenting } }) => (isPresenting ? 17 : 12));
  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    let [drawnWidth, isCurrent] = [0, true];
    const observer = new ResizeObserver(async () => {
      const { plot } = await import("./plots.ts");
      if (!isCurrent || [0, drawnWidth].includes(element.clientWidth)) return;
      drawnWidth = element.clientWidth;
      requestAnimationFrame(() => isCurrent && element.replaceChildren(plot(spec, { width: drawnWidth, em })));
    });
    observer.observe(element);
    return () => {
      isCurrent = false;
      observer.disconnect();
    };
  }, [spec, em]);
  return holder;
}
