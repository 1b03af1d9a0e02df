import { create } from "zustand";

export interface Notice {
  message?: string;
  link?: string;
  action?: { title: string; act(): void };
}

/** One message across the top of the page, until it is dismissed. */
export const useNotice = create<Notice>(() => ({}));

export function announce(message: string, extras: Omit<Notice, "message"> = {}): void {
  useNotice.setState({ message, ...extras }, true);
}

export function dismissNotice(): void {
  useNotice.setState({}, true);
}
