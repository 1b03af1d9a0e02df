import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./components/App.tsx";
import { compileAsTyped } from "./state/compilation.ts";
import { watchEngines } from "./state/engines.ts";
import { makeKeysAhead } from "./state/keys.ts";
import { followLinks } from "./state/links.ts";
import { keepDraft } from "./state/program.ts";
import { keepSession } from "./state/session.ts";
import { watchShelf } from "./state/shelf.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/report.css";
import "./styles/overlays.css";
import "./styles/gallery.css";

watchShelf();
keepDraft();
keepSession();
followLinks();
compileAsTyped();
makeKeysAhead();
void watchEngines();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
