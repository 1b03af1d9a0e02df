import type { ReactElement } from "react";
import { useIsCompiling } from "../state/compilation.ts";
import { analysis } from "../stores/index.ts";
import type { Tab } from "../stores/ui.ts";

/** It marks a view that still shows the program as it was. The style sheet dims what comes from the compiler. */
export function Compiling({ tab }: { tab: Tab }): ReactElement | null {
  const isCompiling = useIsCompiling();
  const isRedrawing = analysis.use(({ graph, code }) =>
    tab === "circuit" ? graph.isBusy && !!graph.drawing : tab === "code" && code.isBusy && !!code.code,
  );
  if (tab === "steps" || !(isCompiling || isRedrawing)) return null;
  return (
    <div className="compiling">
      <p>Compiling. What is dimmed is from before your last change.</p>
    </div>
  );
}
