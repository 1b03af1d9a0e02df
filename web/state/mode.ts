/** How the page is being served. None of it changes while it is open. */

import type { Program } from "../storage/records.ts";

/** It is true in a course page's frame. */
export const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

/** `npm run build` marks the page. */
export const IS_STATIC = document.querySelector('meta[name="fhe-playground"][content="static"]') !== null;

/** A frame has none, so that another site cannot trick its visitor into using this server. */
export const HAS_SERVER = !IS_STATIC && !IS_EMBEDDED;

/** A private program stays one, so that its secrets stay out of links. The page says why it cannot run. */
export function runnableHere(program: Program): Program {
  return HAS_SERVER || program.isPrivate || program.runtime === "wasm" ? program : { ...program, runtime: "wasm" };
}
