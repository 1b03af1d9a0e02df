import { lazy, type ReactElement, Suspense } from "react";
import { EngineStatus } from "./EngineStatus.tsx";
import { Forecast } from "./Forecast.tsx";
import { Gallery } from "./Gallery.tsx";
import { Header } from "./Header.tsx";
import { Inputs } from "./Inputs.tsx";
import { Notice } from "./Notice.tsx";
import { ParameterForm } from "./ParameterForm.tsx";
import { Problems } from "./Problems.tsx";
import { Result } from "./Result.tsx";
import { RunBar } from "./RunBar.tsx";
import { WorkloadCard } from "./WorkloadCard.tsx";

const Editor = lazy(() => import("../editor/Editor.tsx"));

export function App(): ReactElement {
  return (
    <>
      <Header />
      <Gallery />
      <Notice />
      <main>
        <section className="source" aria-label="Source">
          <Suspense fallback={<p className="editor loading">Loading the editor…</p>}>
            <Editor />
          </Suspense>
          <Problems />
        </section>
        <div className="side">
          <RunBar />
          <div className="cards">
            <EngineStatus />
            <WorkloadCard />
            <Inputs />
            <ParameterForm />
            <Result />
            <Forecast />
          </div>
        </div>
      </main>
    </>
  );
}
