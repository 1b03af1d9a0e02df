/** Seeded programs with structs, references, switches and jumps. What they should print comes from taking every jump. */

import { SeededRandom } from "#dsl";
import { type Cell, LIST_LENGTH, type Memory, type Term, Terms } from "./c-terms.ts";
import type { RandomProgram } from "./programs.ts";

type Jump = "break" | "continue" | "return";
type Statement = Term<Jump | undefined>;

function sequence(statements: Statement[]): Statement {
  return {
    text: statements.map(({ text }) => text).join("\n"),
    at: (m) => statements.reduce<Jump | undefined>((jump, statement) => jump ?? statement.at(m), undefined),
  };
}

function effect(text: string, change: (memory: Memory) => unknown): Statement {
  return { text, at: (m) => void change(m) };
}

class Author {
  /** It is the body of `change(Word& p, Word& q)`, once that is written. */
  callee: Statement | undefined;

  constructor(
    private readonly random: SeededRandom,
    private readonly terms: Terms,
  ) {}

  block(depth: number, jumps: Jump[]): Statement {
    return sequence(Array.from({ length: this.random.between(1, 3) }, () => this.statement(depth, jumps)));
  }

  private simple(): Statement {
    const { random, terms, callee } = this;
    const [target, other, value, index] = [terms.place(), terms.place(), terms.value(), terms.index(2)];
    const store = (cell: Cell, next: bigint): void => {
      cell.value = terms.wrapped(next);
    };
    if (callee && random.oneIn(3))
      return effect(`change(${target.text}, ${other.text});`, (m) =>
        callee.at({ ...m, words: { p: target.at(m), q: other.at(m) }, counters: [] }),
      );
    const [word, test] = [terms.word(), terms.secretTest()];
    return random.pick([
      effect(`${target.text} = ${value.text};`, (m) => store(target.at(m), value.at(m))),
      effect(`${target.text} += ${value.text};`, (m) => store(target.at(m), target.at(m).value + value.at(m))),
      effect(`list[${word.text}++ & 3]--;`, (m) => {
        const cell = m.list[Number(word.at(m).value % 4n)];
        store(word.at(m), word.at(m).value + 1n);
        store(cell, cell.value - 1n);
      }),
      effect(`list[0] = ${test.text} ? ++${word.text} : list[1];`, (m) => {
        const holds = test.at(m);
        if (holds) store(word.at(m), word.at(m).value + 1n);
        store(m.list[0], (holds ? word.at(m) : m.list[1]).value);
      }),
      effect(`pairs[${index.text}] = flipped(pairs[1]);`, (m) => {
        const [pair, x, y] = [m.pairs[index.at(m)], m.pairs[1].y.value, m.pairs[1].x.value];
        store(pair.x, x);
        store(pair.y, y);
      }),
    ]);
  }

  private loop(depth: number, jumps: Jump[]): Statement {
    const { random, terms } = this;
    const [level, turns] = [terms.loops++, random.between(1, 3)];
    const test = random.oneIn(2) ? terms.secretTest() : undefined;
    const body = this.block(depth - 1, [...jumps.filter((jump) => jump === "return"), "break", "continue"]);
    terms.loops--;
    const parts = [`i${level} < ${turns}`, ...(test ? [test.text] : [])];
    return {
      text: `for (int i${level} = 0; ${(random.oneIn(4) ? parts.reverse() : parts).join(" && ")}; i${level}++) {\n${body.text}\n}`,
      at(m) {
        for (m.counters[level] = 0; m.counters[level] < turns && (test?.at(m) ?? true); m.counters[level]++) {
          const jump = body.at(m);
          if (jump === "return") return jump;
          if (jump === "break") break;
        }
        return undefined;
      },
    };
  }

  private switch(depth: number, jumps: Jump[]): Statement {
    const { random } = this;
    const subject = this.terms.index(4);
    const labels = ["case two", "case 0", "default", "case 3"].filter(() => !random.oneIn(4));
    const bodies = labels.map(() => {
      const leaves: Statement[] = random.oneIn(3) ? [] : [{ text: "break;", at: () => "break" }];
      return sequence(random.oneIn(5) ? [] : [this.block(depth - 1, [...jumps, "break"]), ...leaves]);
    });
    return {
      text: `switch (${subject.text}) {\n${labels.map((label, i) => `${label}:\n${bodies[i].text}\n`).join("")}}`,
      at(m) {
        const found = labels.indexOf(`case ${subject.at(m) === 2 ? "two" : subject.at(m)}`);
        const first = found < 0 ? labels.indexOf("default") : found;
        const jump = first < 0 ? undefined : sequence(bodies.slice(first)).at(m);
        return jump === "break" ? undefined : jump;
      },
    };
  }

  private statement(depth: number, jumps: Jump[]): Statement {
    const { random, terms } = this;
    if (jumps.length > 0 && random.oneIn(4)) {
      const [jump, test] = [random.pick(jumps), random.oneIn(5) ? undefined : terms.test()];
      return {
        text: `${test ? `if (${test.text}) ` : ""}${jump};`,
        at: (m) => ((test?.at(m) ?? true) ? jump : undefined),
      };
    }
    if (depth === 0 || random.oneIn(4)) return this.simple();
    if (random.oneIn(2)) return this.loop(depth, jumps);
    if (random.oneIn(2)) return this.switch(depth, jumps);
    const [test, yes, no] = [terms.test(), this.block(depth - 1, jumps), this.block(depth - 1, jumps)];
    return {
      text: `if (${test.text}) {\n${yes.text}\n} else {\n${no.text}\n}`,
      at: (m) => (test.at(m) ? yes : no).at(m),
    };
  }
}

/** Its words have `width` bits, which is 2 or more, and its statements nest `depth` deep. */
export function randomCProgram(seed: number, width: number, depth: number): RandomProgram {
  const random = new SeededRandom(seed);
  const terms = new Terms(random, width);
  const author = new Author(random, terms);
  const cell = (): Cell => ({
    value: BigInt(`0b${Array.from({ length: width }, () => random.between(0, 1)).join("")}`),
  });
  const [a, b, list] = [cell(), cell(), Array.from({ length: LIST_LENGTH }, cell)];
  const pairs = [0, 1].map(() => ({ x: cell(), y: cell() }));
  terms.names = ["p", "q"];
  author.callee = author.block(depth - 1, ["return"]);
  terms.names = ["a", "b"];
  const main = author.block(depth, []);
  const source = `typedef EncUint<${width}> Word;
enum { one = 1, two };
struct Pair { Word x, y; };
input Word[] list = {${list.map(({ value }) => value).join(", ")}};
Pair pairs[2] = {${pairs.map(({ x, y }) => `{${x.value}, ${y.value}}`).join(", ")}};
Pair flipped(Pair pair) { return {pair.y, pair.x}; }
void change(Word& p, Word& q) {
${author.callee.text}
}
int main() {
input Word a = ${a.value}, b = ${b.value};
${main.text}
print(a); print(b); print(list); print(pairs);
}
`;
  main.at({ words: { a, b }, list, pairs, counters: [] });
  const printed = [[a], [b], list, pairs.flatMap(({ x, y }) => [x, y])];
  return { source, options: {}, expected: printed.map((cells) => cells.map(({ value }) => value)) };
}
