import type { Problems, Span } from "../../common/problem.ts";

export interface Token extends Span {
  /** An `invalid` token has been reported already. */
  kind: "name" | "number" | "character" | "string" | "symbol" | "invalid" | "end";
  text: string;
  startsLine: boolean;
}

export const KEYWORDS: readonly string[] = "if else while for break continue return new const void true false".split(
  " ",
);

/** These have a meaning only where no name could stand, so a program is free to use them as names. */
export const CONTEXTUAL_WORDS: readonly string[] = "input in struct enum typedef switch case default do".split(" ");

const RULES = [
  // Text pasted from a web page or a word processor brings invisible characters along.
  ["blank", /[\s\p{Cf}]+|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//uy],
  ["number", /0[xX]\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*/y],
  ["name", /[\p{ID_Start}_$][\p{ID_Continue}$]*/uy],
  // Without a bound, each of a line's unclosed quotes would be followed to the line's end.
  ["character", /'(?:\\.|[^'\\\r\n]){1,64}'/uy],
  ["string", /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"/y],
  ["symbol", />>>=?|<<=?|>>=?|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\/(?!\*)|[-+*%&|^<>=!~?:;,.(){}[\]#]/y],
  ["invalid", /\/\*[\s\S]*|"[^\r\n]*|[\s\S]/uy],
] as const;

/** What a typesetter or a keyboard layout puts in place of an operator. */
const LOOKALIKES: Record<string, string> = {
  "−": "-",
  "–": "-",
  "—": "-",
  "×": "*",
  "÷": "/",
  "≤": "<=",
  "≥": ">=",
  "≠": "!=",
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
};

export const NOT_UTF8 = "The file is not UTF-8 text. Save it again with the UTF-8 encoding.";

function complaint(text: string): string {
  if (text.startsWith("/*")) return "This comment never ends. Close it with */.";
  if (text.startsWith('"')) return 'This string never ends. Close it with `"` on the same line.';
  if (text === "\uFFFD") return NOT_UTF8;
  const plain = LOOKALIKES[text] ?? text.normalize("NFKC");
  const code = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  const shown = /\p{C}/u.test(text) ? `U+${code}` : `\`${text}\` (U+${code})`;
  return `The character ${shown} is not part of the language. ${plain === text ? "Remove it." : `Type \`${plain}\`.`}`;
}

/** The tokens of a source, then one `end` token. Undefined if it is not text at all. */
export function tokenize(source: string, problems: Problems): Token[] | undefined {
  if (source.includes("\0")) {
    problems.error({ start: 0, end: 1 }, NOT_UTF8);
    return undefined;
  }
  const tokens: Token[] = [];
  let startsLine = true;
  for (let start = 0; start < source.length; ) {
    for (const [kind, pattern] of RULES) {
      pattern.lastIndex = start;
      const text = pattern.exec(source)?.[0];
      if (text === undefined) continue;
      const end = start + text.length;
      if (kind === "invalid") problems.error({ start, end }, complaint(text));
      // macOS can save an accented letter as two code points.
      if (kind !== "blank") tokens.push({ kind, text: text.normalize(), start, end, startsLine });
      startsLine = kind === "blank" && (startsLine || /[\r\n]/.test(text));
      start = end;
      break;
    }
  }
  const end = tokens.at(-1)?.end ?? 0;
  return [...tokens, { kind: "end", text: "", start: end, end, startsLine: true }];
}
