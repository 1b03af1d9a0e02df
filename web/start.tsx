import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./components/App.tsx";
import { whyNoEngines } from "./features.ts";
import { compileAsTyped } from "./state/compilation.ts";
import { SHELF_KEY } from "./state/draft.ts";
import { watchEngines } from "./state/engines.ts";
import { acceptDrops } from "./state/files.ts";
import { makeKeysAhead } from "./state/keys.ts";
import { markAttempts } from "./state/lesson.ts";
import { followLinks } from "./state/links.ts";
import { IS_EMBEDDED } from "./state/mode.ts";
import { keepOffline } from "./state/offline.ts";
import { keepPreferences } from "./state/preferences.ts";
import { rankAsTyped } from "./state/ranking.ts";
import { keepSession } from "./state/session.ts";
import { listenForShortcuts } from "./state/shortcuts.ts";
import { documents, ui } from "./stores/index.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/report.css";
import "./styles/overlays.css";
import "./styles/gallery.css";
import "./styles/editor.css";
import "./styles/views.css";
import "./styles/lesson.css";
import "./styles/studies.css";

const lack = whyNoEngines();
if (lack) ui.announce(lack);
keepPreferences();
// A course page's frames must not take over the visitor's own draft, nor each other's.
if (!IS_EMBEDDED) {
  documents.keep();
  addEventListener("storage", ({ key }) => key === SHELF_KEY && documents.reloadShelf());
  keepSession();
}
followLinks();
compileAsTyped();
rankAsTyped();
markAttempts();
makeKeysAhead();
listenForShortcuts();
acceptDrops();
keepOffline();
void watchEngines();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
// It is the largest part of the page, and need not wait for the first drawing.
void import("./editor/Editor.tsx");
