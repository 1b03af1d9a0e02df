import { create } from "zustand";
import { PREFERENCES_KEY, type Preferences, preferencesSchema } from "./preferences-format.ts";
import { readStored, store } from "./storage.ts";

export const usePreferences = create<Preferences>(() => ({
  format: 1,
  theme: "system",
  isPresenting: false,
  split: 48,
  done: [],
}));

function apply({ theme, isPresenting }: Preferences): void {
  const { dataset, classList } = document.documentElement;
  dataset.theme = theme;
  classList.toggle("presenting", isPresenting);
}

function reload(): void {
  const { data } = preferencesSchema.safeParse(readStored("localStorage", PREFERENCES_KEY, JSON.parse));
  if (data) usePreferences.setState(data);
}

export function prefer(change: Partial<Preferences>): void {
  usePreferences.setState(change);
  store("localStorage", PREFERENCES_KEY, JSON.stringify(usePreferences.getState()));
}

export function keepPreferences(): void {
  usePreferences.subscribe(apply);
  addEventListener("storage", ({ key }) => key === PREFERENCES_KEY && reload());
  reload();
}
