/**
 * The program's lines as the evaluator may see them. Any comment or literal could be a secret, or become one through a
 * plain variable. So comments go, and a literal stays only where it is plainly part of the computation.
 */

import { type Circuit, Op, spanOf } from "../circuit/circuit.ts";
import type { Lines } from "../common/lines.ts";
import { Problems, type Span } from "../common/problem.ts";
import { type Program, TYPE_NAMES } from "../front/syntax/ast.ts";
import { type Token, tokenize } from "../front/syntax/lexer.ts";

const HIDDEN = "…";
const LONGEST_QUOTE = 100;

/** By offset: how many of the spans cover it. */
function coverage(length: number, spans: Iterable<Span>): Int32Array {
  const counts = new Int32Array(length + 1);
  for (const { start, end } of spans) [counts[start], counts[end]] = [counts[start] + 1, counts[end] - 1];
  for (let offset = 1; offset < counts.length; offset++) counts[offset] += counts[offset - 1];
  return counts;
}

function* spansWhere(circuit: Circuit, test: (op: Op) => boolean): Generator<Span> {
  for (let node = 0; node < circuit.ops.length; node++) if (test(circuit.ops[node])) yield spanOf(circuit, node);
}

/** An enum's label gives its value away as a number would. */
function isLiteral({ kind, text }: Token, { labels }: Program): boolean {
  return ["number", "character", "string"].includes(kind) || labels.has(text) || text === "true" || text === "false";
}

/** An index on its own, or a size in a type. */
function isShape(tokens: Token[], at: number): boolean {
  const near = (step: number): string => tokens[at + step]?.text ?? "";
  const isSize = (step: number): boolean => near(step) === "<" && TYPE_NAMES.includes(near(step - 1));
  return (near(-1) === "[" && near(1) === "]") || isSize(-1) || (near(-1) === "," && isSize(-3));
}

/** Gives the text to quote for each line. */
export function quotesOf(source: string, program: Program, circuit: Circuit, lines: Lines): Map<number, string> {
  const tokens = tokenize(source, new Problems()) ?? [];
  const functions = new Set(program.functions.map(({ name }) => name.text));
  const computed = coverage(source.length, [
    ...spansWhere(circuit, (op) => op > Op.list),
    ...circuit.prints.filter((print) => "node" in print).map(({ span }) => span),
  ]);
  const encrypted = coverage(
    source.length,
    spansWhere(circuit, (op) => op === Op.input),
  );
  const quotes = new Map<number, string>();
  /** What stands before each open parenthesis. A function of the program's own could encrypt any argument. */
  const openers: string[] = [];
  tokens.forEach((token, at) => {
    if (token.text === "(") openers.push(tokens[at - 1].text);
    if (token.text === ")") openers.pop();
    const isPublic = (): boolean =>
      (computed[token.start] > 0 || openers[0] === "for") &&
      encrypted[token.start] === 0 &&
      !openers.some((opener) => functions.has(opener));
    const text = !isLiteral(token, program) || isShape(tokens, at) || isPublic() ? token.text : HIDDEN;
    const line = lines.lineOf(token.start);
    const before = quotes.get(line);
    quotes.set(line, before === undefined ? text : `${before}${tokens[at - 1].end < token.start ? " " : ""}${text}`);
  });
  for (const [line, quote] of quotes) {
    const short = quote.replace(/(?<=[=,{(] ?)-…/g, HIDDEN).replace(/…(, ?…)+/g, HIDDEN);
    quotes.set(line, short.length > LONGEST_QUOTE ? `${[...short].slice(0, LONGEST_QUOTE).join("")} ${HIDDEN}` : short);
  }
  return quotes;
}
