import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { StudentPage } from "./StudentPage.tsx";
import { student } from "./store.ts";
import "../../styles/base.css";
import "../rooms.css";
import "./student.css";

// The link of another room differs only in its fragment.
addEventListener("hashchange", () => location.reload());
void student.join(/\w+/.exec(location.hash)?.[0].toLowerCase() ?? "-");

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <StudentPage />
  </StrictMode>,
);
