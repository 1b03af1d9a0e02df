import { BROWSER_LIMITS, inputsTooLarge } from "#dsl";
import { announce } from "./notice.ts";
import { setField } from "./program.ts";

export async function loadInputs(file: File | undefined): Promise<void> {
  if (!file) return;
  if (file.size > BROWSER_LIMITS.inputsBytes) return announce(inputsTooLarge(BROWSER_LIMITS));
  setField("inputs", await file.text());
}
