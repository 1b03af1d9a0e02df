import { create } from "zustand";

/** One message across the top of the page, until it is dismissed. */
export const useNotice = create<{ message?: string; link?: string }>(() => ({}));

export function announce(message: string, link?: string): void {
  useNotice.setState({ message, link });
}

export function dismissNotice(): void {
  useNotice.setState({}, true);
}
