import type { ReactElement } from "react";
import type { Spec } from "../charts/specs.ts";
import { downloadSvg } from "../charts/svg-file.ts";
import { usePlot } from "../charts/use-plot.ts";

export function Chart({ spec }: { spec: Spec }): ReactElement {
  const holder = usePlot(spec);
  const save = (): void => {
    const svg = holder.current?.querySelector("svg");
    if (svg) downloadSvg(svg, spec.title);
  };
  return (
    <section className="chart" aria-label={spec.title}>
      <div className="title">
        <h3 className="grows">{spec.title}</h3>
        <button type="button" className="link" aria-label={`Download ${spec.title} as SVG`} onClick={save}>
          SVG
        </button>
      </div>
      <div ref={holder} />
    </section>
  );
}
