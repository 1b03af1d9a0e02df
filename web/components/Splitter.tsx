import type { KeyboardEvent, PointerEvent, ReactElement } from "react";
import { settings } from "../stores/index.ts";

const [LEAST, MOST, STEP] = [20, 70, 3];

function moveTo(percent: number): void {
  settings.prefer({ split: Math.round(10 * Math.max(LEAST, Math.min(percent, MOST))) / 10 });
}

function drag({ currentTarget, pointerId, clientX }: PointerEvent): void {
  const room = currentTarget.parentElement?.getBoundingClientRect();
  if (room && currentTarget.hasPointerCapture(pointerId)) moveTo((100 * (clientX - room.left)) / room.width);
}

export function Splitter(): ReactElement {
  const split = settings.use(({ preferences }) => preferences.split);
  const press = ({ key }: KeyboardEvent): void => moveTo(split + ({ ArrowLeft: -STEP, ArrowRight: STEP }[key] ?? 0));
  return (
    <hr
      className="splitter"
      tabIndex={0}
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuenow={split}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={drag}
      onKeyDown={press}
    />
  );
}
