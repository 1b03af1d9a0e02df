import { PREFERENCES_KEY, type Preferences } from "../storage/preferences-format.ts";
import { settings } from "../stores/index.ts";

export function usePreferences(): Preferences {
  return settings.use(({ preferences }) => preferences);
}

function apply({ theme, isPresenting }: Preferences): void {
  const { dataset, classList } = document.documentElement;
  dataset.theme = theme;
  classList.toggle("presenting", isPresenting);
}

export function keepPreferences(): void {
  settings.watch(({ preferences }) => preferences, apply);
  addEventListener("storage", ({ key }) => key === PREFERENCES_KEY && settings.reload());
  settings.reload();
}
