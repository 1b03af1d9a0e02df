import { lazy, type ReactElement, Suspense } from "react";
import { Gallery } from "./Gallery.tsx";
import { Header } from "./Header.tsx";
import { Notice } from "./Notice.tsx";
import { Panels } from "./Panels.tsx";
import { Problems } from "./Problems.tsx";
import { RunBar } from "./RunBar.tsx";
import { Shelf } from "./Shelf.tsx";
import { TokenPrompt } from "./TokenPrompt.tsx";

const Editor = lazy(() => import("../editor/Editor.tsx"));

export function App(): ReactElement {
  return (
    <>
      <Header />
      <Gallery />
      <Shelf />
      <TokenPrompt />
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
          <Panels />
        </div>
      </main>
    </>
  );
}
