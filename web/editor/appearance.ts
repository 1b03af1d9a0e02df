import { settings } from "../stores/index.ts";
import { monaco } from "./monaco.ts";

/** Keeps the editor's theme and type size those of the page. Returns how to stop. */
export function followAppearance(editor: monaco.editor.IStandaloneCodeEditor): () => void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const { theme, isPresenting } = settings.get().preferences;
    monaco.editor.setTheme(theme === "system" ? (dark.matches ? "dark" : "light") : theme);
    const size = Number.parseFloat(getComputedStyle(document.body).fontSize);
    editor.updateOptions({ fontSize: size, padding: { top: size }, lineNumbersMinChars: isPresenting ? 2 : 3 });
  };
  dark.onchange = apply;
  apply();
  return settings.watch(({ preferences }) => preferences, apply);
}
