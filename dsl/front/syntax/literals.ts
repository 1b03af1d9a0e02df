import type { Problems } from "../../common/problem.ts";
import type { Token } from "./lexer.ts";

const ESCAPES: Record<string, number> = { n: 10, r: 13, t: 9, "0": 0, "\\": 92, "'": 39, '"': 34 };

function characterValue(token: Token, problems: Problems): bigint | undefined {
  const inside = [...token.text.slice(1, -1)];
  const code = inside[0] === "\\" ? ESCAPES[inside.slice(1).join("")] : inside.length === 1 && inside[0].codePointAt(0);
  if (typeof code === "number") return BigInt(code);
  problems.error(token, "Single quotes hold one character, such as 'a' or '\\n'.");
  return undefined;
}

/** An integer as a bigint and a real as a number. Undefined, once reported, for a malformed literal. */
export function literalValue(token: Token, problems: Problems): bigint | number | undefined {
  const { text } = token;
  if (token.kind === "character") return characterValue(token, problems);
  if (/^(\d+|0x[\da-f]+)$/i.test(text)) {
    if (/^0+[1-9]\d*$/.test(text) && Number(text) > 7) {
      problems.warn(token, `This is read as decimal ${Number(text)}, where C would read octal. Drop the leading zero.`);
    }
    if (text.length < 100 && BigInt(text) < 2n ** 64n) return BigInt(text);
    problems.error(token, "This integer needs more than 64 bits. For a real number, add a decimal point.");
  } else if (Number.isFinite(Number(text)) && !/^0[bo]/i.test(text)) {
    return Number(text);
  } else {
    problems.error(token, `\`${text.slice(0, 40)}\` is not a number that fits. Write it like 42, 0x2A, 1.5 or 1e-3.`);
  }
  return undefined;
}
