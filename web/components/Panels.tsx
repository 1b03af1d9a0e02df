import * as Tabs from "@radix-ui/react-tabs";
import type { ReactElement } from "react";
import { showTab, type Tab, useView } from "../state/view.ts";
import { Measured } from "./compare/Measured.tsx";
import { EngineStatus } from "./EngineStatus.tsx";
import { Forecast } from "./Forecast.tsx";
import { Inputs } from "./Inputs.tsx";
import { ParameterForm } from "./ParameterForm.tsx";
import { Result } from "./Result.tsx";
import { WorkloadCard } from "./WorkloadCard.tsx";

const TITLES: Record<Tab, string> = { result: "Result", compare: "Compare" };

export function Panels(): ReactElement {
  const tab = useView((view) => view.tab);
  return (
    <Tabs.Root className="panels" value={tab} onValueChange={(chosen) => showTab(chosen as Tab)}>
      <Tabs.List className="tabs" aria-label="Views">
        {Object.entries(TITLES).map(([name, title]) => (
          <Tabs.Trigger key={name} value={name}>
            {title}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content className="cards" value="result">
        <EngineStatus />
        <WorkloadCard />
        <Inputs />
        <ParameterForm />
        <Result />
        <Forecast />
      </Tabs.Content>
      <Tabs.Content className="cards" value="compare">
        <Measured />
      </Tabs.Content>
    </Tabs.Root>
  );
}
