import * as Tabs from "@radix-ui/react-tabs";
import { lazy, type ReactElement } from "react";
import { ui } from "../stores/index.ts";
import type { Tab } from "../stores/ui.ts";
import { Boundary } from "./Boundary.tsx";
import { Measured } from "./compare/Measured.tsx";
import { Ranking } from "./compare/Ranking.tsx";
import { Sweep } from "./compare/Sweep.tsx";
import { EngineStatus } from "./EngineStatus.tsx";
import { Forecast } from "./Forecast.tsx";
import { Inputs } from "./Inputs.tsx";
import { NoisePanel } from "./NoisePanel.tsx";
import { ParameterForm } from "./ParameterForm.tsx";
import { Result } from "./Result.tsx";
import { StepsPanel } from "./StepsPanel.tsx";
import { WorkloadCard } from "./WorkloadCard.tsx";

const CircuitPanel = lazy(() => import("./circuit/CircuitPanel.tsx"));
const CodePanel = lazy(() => import("./code/CodePanel.tsx"));

const PANELS: Record<Tab, [title: string, content: ReactElement]> = {
  result: [
    "Result",
    <>
      <EngineStatus />
      <WorkloadCard />
      <Inputs />
      <ParameterForm />
      <Result />
      <Forecast />
    </>,
  ],
  compare: [
    "Compare",
    <>
      <Ranking />
      <Measured />
      <Sweep />
    </>,
  ],
  circuit: ["Circuit", <CircuitPanel key="circuit" />],
  noise: ["Noise", <NoisePanel key="noise" />],
  steps: ["Steps", <StepsPanel key="steps" />],
  code: ["Code", <CodePanel key="code" />],
};

export function Panels(): ReactElement {
  const tab = ui.use((state) => state.tab);
  return (
    <Tabs.Root className="panels" value={tab} onValueChange={(chosen) => ui.choose({ tab: chosen as Tab })}>
      <Tabs.List className="tabs" aria-label="Views">
        {Object.entries(PANELS).map(([name, [title]]) => (
          <Tabs.Trigger key={name} value={name}>
            {title}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {Object.entries(PANELS).map(([name, [, content]]) => (
        <Tabs.Content key={name} className={`cards ${name}-panel`} value={name}>
          <Boundary>{content}</Boundary>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
