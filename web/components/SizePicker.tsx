import type { ReactElement } from "react";
import type { Size, SizeName } from "#catalogue";
import { HAS_SERVER } from "../state/mode.ts";
import { Segments } from "./Segments.tsx";

const SIZES = [
  ["small", "Small"],
  ["server", "Server size"],
  ["published", "Published"],
] as const;

export function SizePicker(props: { value: SizeName | undefined; onChoose(size: SizeName): void }): ReactElement {
  return <Segments label="Size" choices={SIZES.filter(([name]) => HAS_SERVER || name !== "server")} {...props} />;
}

export function SizeSummary({ size: { summary, estimate } }: { size: Size }): ReactElement {
  return (
    <span className="size">
      {summary}
      {estimate && <span className="outdated"> · estimate only</span>}
    </span>
  );
}
