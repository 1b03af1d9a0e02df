import { create } from "zustand";
import type { Lesson } from "#workloads";

export type Tab = Lesson["view"];
export type DialogName = "gallery" | "studies" | "shelf" | "lesson";

/** Which of the panels beside the editor is in front, and which dialog is over the page. */
export const useView = create<{ tab: Tab; dialog?: DialogName | undefined; areInputsOpen: boolean }>(() => ({
  tab: "result",
  areInputsOpen: false,
}));

export function showTab(tab: Tab): void {
  useView.setState({ tab });
}

export function openDialog(dialog: DialogName): void {
  useView.setState({ dialog });
}

export function closeDialog(): void {
  useView.setState({ dialog: undefined });
}
