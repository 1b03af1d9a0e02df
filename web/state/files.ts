/** Files that are chosen or dropped on the page, and the program's own. */

import { BROWSER_LIMITS, inputsTooLarge, MOST_REPORT_BYTES, REPORTS_TOO_LARGE, sourceTooLarge } from "#dsl";
import { messageOf } from "#runtime";
import { LESSON_TOO_LARGE, MOST_LESSON_BYTES } from "#workloads";
import { chooseFile, download } from "./download.ts";
import { openLesson } from "./lesson.ts";
import { openReports } from "./links.ts";
import { announce } from "./notice.ts";
import { currentProgram, inEditorForm, openProgram, setField } from "./program.ts";
import { showTab, useView } from "./view.ts";

let programName = "program.t2";

async function withText(file: File, most: number, tooLarge: string, take: (text: string) => void): Promise<void> {
  try {
    if (file.size > most) throw new Error(tooLarge);
    take(await file.text());
  } catch (error) {
    announce(`${file.name}: ${messageOf(error)}`);
  }
}

export function loadInputs(file: File): Promise<void> {
  return withText(file, BROWSER_LIMITS.inputsBytes, inputsTooLarge(BROWSER_LIMITS), (text) => {
    setField("inputs", text);
    useView.setState({ areInputsOpen: true });
    showTab("result");
  });
}

/** The last program's inputs and constants would not fit this one. */
function loadProgram(file: File): Promise<void> {
  return withText(file, BROWSER_LIMITS.sourceBytes, sourceTooLarge(BROWSER_LIMITS), (source) => {
    openProgram({ ...currentProgram(), source: inEditorForm(source), form: {} });
    programName = file.name;
  });
}

export function loadReports(file: File): Promise<void> {
  return withText(file, MOST_REPORT_BYTES, REPORTS_TOO_LARGE, openReports);
}

export function loadLesson(file: File): Promise<void> {
  return withText(file, MOST_LESSON_BYTES, LESSON_TOO_LARGE, openLesson);
}

async function loadAny(file: File): Promise<void> {
  if (/\.t2(\.txt)?$/i.test(file.name)) return loadProgram(file);
  if (/\.(md|markdown)(\.txt)?$/i.test(file.name)) return loadLesson(file);
  if (!/\.(jsonl?|csv|tsv|txt)$/i.test(file.name))
    return announce(
      `${file.name}: the page opens programs (.t2), lessons (.md), inputs (.csv or .json) and reports (.json).`,
    );
  const start = await file.slice(0, 200).text();
  return /"format"\s*:\s*\d+\s*,\s*"status"/.test(start) ? loadReports(file) : loadInputs(file);
}

export function chooseProgram(): void {
  chooseFile(".t2,.txt", loadProgram);
}

export function programTitle(): string {
  return programName.replace(/\..*/, "");
}

export function saveProgram(): void {
  download(programName, currentProgram().source);
}

export function acceptDrops(): void {
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") ?? false;
  const drop = async (event: DragEvent): Promise<void> => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    // A program clears the inputs, so it goes before those that came with it.
    const isProgram = ({ name }: File): number => Number(/\.t2$/i.test(name));
    for (const file of [...(event.dataTransfer?.files ?? [])].sort((a, b) => isProgram(b) - isProgram(a)))
      await loadAny(file);
  };
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault(), true);
  addEventListener("drop", drop, true);
}
