/** Highlighting, from the compiler's own lists of words. */

import { builtinNames, CONTEXTUAL_WORDS, KEYWORDS, TYPE_NAMES } from "#dsl";
import { monaco } from "./monaco.ts";

export const LANGUAGE = "t2";

monaco.languages.register({ id: LANGUAGE });

monaco.languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: "//", blockComment: ["/*", "*/"] },
  brackets: [
    ["{", "}"],
    ["[", "]"],
    ["(", ")"],
  ],
});

monaco.languages.setMonarchTokensProvider(LANGUAGE, {
  unicode: true,
  keywords: [...KEYWORDS, ...CONTEXTUAL_WORDS, ...TYPE_NAMES.filter((name) => !name.startsWith("Enc"))],
  encrypted: TYPE_NAMES.filter((name) => name.startsWith("Enc")),
  builtins: builtinNames(),
  tokenizer: {
    root: [
      [/\/\/.*/, "comment"],
      [/\/\*/, "comment", "@comment"],
      [/"(?:\\.|[^"\\])*"?/, "number"],
      [/#\s*pragma\s+\w*/, "keyword"],
      [
        /[\p{ID_Start}_$][\p{ID_Continue}$]*/u,
        { cases: { "@keywords": "keyword", "@encrypted": "encrypted", "@builtins": "builtin", "@default": "" } },
      ],
      [/0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|'(?:\\.\w*|[^'\\])'/, "number"],
    ],
    comment: [
      [/\*\//, "comment", "@pop"],
      [/[^*]+|\*/, "comment"],
    ],
  },
});

function defineTheme(name: string, base: "vs" | "vs-dark", background: string, colours: Record<string, string>): void {
  const rules = Object.entries(colours).map(([token, foreground]) => ({
    token,
    foreground,
    fontStyle: token === "encrypted" ? "bold" : "",
  }));
  monaco.editor.defineTheme(name, { base, inherit: true, rules, colors: { "editor.background": background } });
}

defineTheme("light", "vs", "#ffffff", {
  comment: "66707f",
  keyword: "0b5cad",
  encrypted: "5b3fd0",
  builtin: "8a4b00",
  number: "0b7050",
});
defineTheme("dark", "vs-dark", "#181a21", {
  comment: "929bad",
  keyword: "7ab8ff",
  encrypted: "b7a8ff",
  builtin: "f0bd7a",
  number: "7fd8b3",
});
