import { whyNoPage } from "./features.ts";

function explain(text: string): void {
  (document.querySelector("#root p") as HTMLElement).textContent = text;
}

const lack = whyNoPage();
if (lack) explain(lack);
else import("./start.tsx").catch((error) => explain(`The playground could not be loaded. Reload the page. ${error}`));
