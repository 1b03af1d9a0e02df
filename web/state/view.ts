import { create } from "zustand";

export type Tab = "result" | "compare";
export type DialogName = "shelf";

/** Which of the panels beside the editor is in front, and which dialog is over the page. */
export const useView = create<{ tab: Tab; dialog?: DialogName | undefined }>(() => ({ tab: "result" }));

export function showTab(tab: Tab): void {
  useView.setState({ tab });
}

export function openDialog(dialog: DialogName): void {
  useView.setState({ dialog });
}

export function closeDialog(): void {
  useView.setState({ dialog: undefined });
}
