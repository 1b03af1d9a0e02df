import { whyNoEngines, whyNoPage } from "../../features.ts";

function explain(text: string): void {
  (document.querySelector("#root p") as HTMLElement).textContent = text;
}

const lack = whyNoPage() ?? whyNoEngines();
if (lack) explain(lack);
else import("./start.tsx").catch((error) => explain(`The room could not be loaded. Reload the page. ${error}`));
