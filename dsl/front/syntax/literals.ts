import { WIDEST_INTEGER } from "../../common/meaning.ts";
import type { Problems } from "../../common/problem.ts";
import { NOT_UTF8, type Token } from "./lexer.ts";

const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, "\\": 92, "'": 39, '"': 34 };
const PIECES = /\\x[\da-fA-F]{1,2}|\\[0-3][0-7]{2}|\\[0-7]{1,2}|\\.|[^\\]+/gsu;

/** Gives the codes between a token's quotation marks, or undefined if an escape is unknown. */
function codesIn({ text }: Token, encode: (plain: string) => number[]): number[] | undefined {
  const codes = (text.slice(1, -1).match(PIECES) ?? []).flatMap((piece) => {
    if (piece[0] !== "\\") return encode(piece);
    if (/^\\[0-7]/.test(piece)) return Number.parseInt(piece.slice(1), 8);
    return piece[1] === "x" ? Number.parseInt(piece.slice(2), 16) : ESCAPES[piece[1]];
  });
  return codes.every(Number.isInteger) ? codes : undefined;
}

function characterValue(token: Token, problems: Problems): bigint | undefined {
  const codes = codesIn(token, (plain) => [...plain].map((letter) => letter.codePointAt(0) as number));
  if (codes?.length === 1) return BigInt(codes[0]);
  problems.error(token, "Single quotes hold one character, such as 'a' or '\\n'. Text goes in double quotes.");
  return undefined;
}

export function stringBytes(token: Token, problems: Problems): number[] {
  const bytes = codesIn(token, (plain) => [...new TextEncoder().encode(plain)]);
  if (token.text.includes("\uFFFD")) problems.error(token, NOT_UTF8);
  if (!bytes)
    problems.error(token, "This string has an unknown escape. Write one like \\n or \\x41, or \\\\ for a backslash.");
  return bytes ?? [];
}

/** An integer as a bigint and a real as a number. Undefined, once reported, for a malformed literal. */
export function literalValue(token: Token, problems: Problems): bigint | number | undefined {
  const { text } = token;
  if (token.kind === "character") return characterValue(token, problems);
  if (/^(\d+|0x[\da-f]+)$/i.test(text)) {
    if (/^0+[1-9]\d*$/.test(text) && Number(text) > 7) {
      problems.warn(token, `This is read as decimal ${Number(text)}, where C would read octal. Drop the leading zero.`);
    }
    if (text.length < 100 && BigInt(text) < 2n ** BigInt(WIDEST_INTEGER)) return BigInt(text);
    problems.error(
      token,
      `This integer needs more than ${WIDEST_INTEGER} bits. For a real number, add a decimal point.`,
    );
  } else if (Number.isFinite(Number(text)) && !/^0[bo]/i.test(text)) {
    return Number(text);
  } else {
    problems.error(token, `\`${text.slice(0, 40)}\` is not a number that fits. Write it like 42, 0x2A, 1.5 or 1e-3.`);
  }
  return undefined;
}
