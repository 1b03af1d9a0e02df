/** Fuzzers of what people write or bring: programs, inputs, links, lessons, reports, studies and messages. */

import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, Script } from "node:vm";
import { deflateSync, strToU8 } from "fflate";
import { requestFor, WORKLOADS } from "#catalogue";
import {
  BACKENDS,
  type CompileRequest,
  compile,
  decodeLink,
  encodeLink,
  JsonPastLimit,
  readReports,
  reportDigest,
  resultsOf,
  type SeededRandom,
} from "#dsl";
import { packageRoot } from "#engines";
import { readStudyFile } from "#studies";
import { EXAMPLES, LESSONS, marksOf, readLesson } from "#workloads";
import { type Fuzzer, HANG_MS } from "./fuzzer.ts";
import { interfaceTexts, messageFuzzer, readInterface } from "./messages.ts";
import { mutatedBytes, mutatedText } from "./mutations.ts";

const [context, callWork] = [createContext({}), new Script("work()")];

/** Only the timeout of a script can interrupt code that never yields. */
function interruptible(work: (random: SeededRandom) => boolean): Fuzzer {
  return {
    attempt: (random) =>
      callWork.runInContext(Object.assign(context, { work: () => work(random) }), { timeout: HANG_MS }),
  };
}

/** These are V8's words for a mistake in the code, which a reader may have wrapped in a message of its own. */
const INTERNAL =
  /call stack|Cannot (read|convert|destructure)|is not (a function|iterable)|Invalid (array|string) length/;

/** A reader refuses with a plain error, whose message is a sentence for the user. Anything else is a fault. */
function isAccepted(read: () => unknown): boolean {
  try {
    read();
    return true;
  } catch (error) {
    const { constructor: kind, message } = error as Error;
    if ((kind === Error || kind === JsonPastLimit) && /[.?]$/.test(message) && !INTERNAL.test(message)) return false;
    throw error;
  }
}

/** Under these limits a program that merely asks for much work is refused at once. */
const LIMITS = { steps: 20_000, nodes: 5000, arrayElements: 20_000, printedValues: 2000 };

/** `compile` throws only on a fault of its own. */
function compiles(request: CompileRequest): boolean {
  const { status, diagnostics } = compile(request, { runtime: "native", limits: LIMITS, suggests: false }).summary;
  if (status !== "ok" && !diagnostics.some(({ severity }) => severity === "error"))
    throw new Error("The program was refused without a cause.");
  const internal = diagnostics.find(({ message }) => INTERNAL.test(message));
  if (internal) throw new Error(internal.message);
  return status === "ok";
}

function language(): Fuzzer {
  const manual = readFileSync(join(packageRoot, "docs", "language.md"), "utf8");
  const requests: CompileRequest[] = [
    ...WORKLOADS.map((workload) => requestFor(workload, "small", "clear")),
    ...EXAMPLES.map(({ source }) => ({ source, backend: "clear" })),
    ...LESSONS.map((file) => readLesson(file).program),
    ...[...manual.matchAll(/^```\w*\n([^`]*\bmain\b[^`]*)^```/gm)].map(([, source]) => ({ source, backend: "clear" })),
  ];
  const sources = requests.map(({ source }) => source.replace(/\/\/.*/g, ""));
  return interruptible((random) => {
    const which = random.between(0, requests.length - 1);
    const backend = random.oneIn(4) ? random.pick(BACKENDS).id : "clear";
    return compiles({ ...requests[which], source: mutatedText(random, sources[which], sources), backend });
  });
}

const TAKERS = [
  "input EncInt[] age in [0, 120] = {1}; input int[] pay = {2}; int main() { print(age[0] * pay[0]); }",
  "input EncDouble age = 1, pay = 2; int main() { print(age * pay); }",
  "input EncUint<8>[][] age = {{1}}; input EncFixed<8, 4> pay = 2; int main() { print(age[0][0]); print(pay); }",
  "#pragma modulus 257\ninput EncInt[][] age = {{1}}; int main() { print(age[0][0]); }",
];
const INPUTS = [
  '{"age": [34, 61, 29], "pay": [1200, 9007199254740993, -4]}',
  '{"Age": [[1, 2], [3, 4]], "pay": 2.5e0}',
  '{"age": "text", "pay": ["7", true]}',
  '[{"age": 34, "pay": 12}, {"age": 61, "pay": 7}]',
  "age,pay\n34,1200\n61,7\n",
  '\uFEFF"Age";"Pay"\r\n34;"1,5"\r\n61;2\r\n',
  "name\tage\tpay\nAda\t36\t1e3\n\n",
  "1,2,3\n4,5,6\n",
];

function inputs(): Fuzzer {
  return interruptible((random) => {
    const text = mutatedText(random, random.pick(INPUTS), INPUTS);
    let given: unknown = text;
    try {
      if (random.oneIn(3)) given = JSON.parse(text);
    } catch {
      // It is no JSON, so it goes as text.
    }
    return compiles({ source: random.pick(TAKERS), backend: "clear", options: { inputs: given } });
  });
}

function fixture(folder: string, name: string): string {
  return readFileSync(join(packageRoot, folder, "test", "fixtures", name), "utf8");
}

function links(): Fuzzer {
  const states = [fixture("dsl", "link-1.json"), fixture("dsl", "report-1.json")];
  const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64url");
  const deflated = deflateSync(strToU8(states[0]));
  return interruptible((random) => {
    const fragment = random.pick([
      () => `v1.${base64(deflateSync(strToU8(mutatedText(random, states[0], states))))}`,
      () => `v1.${base64(mutatedBytes(random, deflated))}`,
      () => mutatedText(random, `#v1.${base64(deflated)}`, states),
    ])();
    return isAccepted(() => {
      const state = decodeLink(fragment);
      if (!state) throw new Error("It is no link.");
      // What opens can be shown and shared again.
      resultsOf(state).map(reportDigest);
      deepStrictEqual(JSON.stringify(decodeLink(encodeLink(state))), JSON.stringify(state));
    });
  });
}

function fileReader(files: readonly string[], read: (text: string) => unknown): Fuzzer {
  return interruptible((random) => {
    const text = mutatedText(random, random.pick(files), files);
    return isAccepted(() => read(text));
  });
}

export const TEXT_FUZZERS: Record<string, () => Fuzzer> = {
  language,
  inputs,
  links,
  lessons: () =>
    fileReader([...LESSONS, fixture("workloads", "lesson-1.md")], (text) => marksOf(readLesson(text).checks)),
  reports: () => fileReader([fixture("dsl", "report-1.json")], (text) => readReports(text).map(reportDigest)),
  interfaces: () => fileReader(interfaceTexts(), readInterface),
  messages: messageFuzzer,
  studies: () =>
    fileReader([fixture("workloads", "study-1.json"), fixture("workloads", "study-results-1.json")], readStudyFile),
};
