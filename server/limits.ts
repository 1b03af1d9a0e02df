/** What an operator can change with `--limit NAME=VALUE`. */

import { formatBytes, formatMs, type Limits, NATIVE_LIMITS } from "#dsl";

const UNITS = {
  count: { "": 1, k: 1e3, m: 1e6 },
  bytes: { b: 1, kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30, tib: 2 ** 40, kb: 1e3, mb: 1e6, gb: 1e9, tb: 1e12 },
  time: { ms: 1, s: 1000, min: 60_000, h: 3_600_000 },
} satisfies Record<string, Record<string, number>>;

const EXAMPLES = { count: "500", bytes: "512MiB", time: "90s or 15min" };

/** A timer waits for at most 2^31 − 1 ms. */
const LONGEST_MS = 500 * 3_600_000;

type Rule = [kind: keyof typeof UNITS, standard: number, most?: number];

const RULES = {
  source: ["bytes", NATIVE_LIMITS.sourceBytes, 2 ** 25],
  inputs: ["bytes", NATIVE_LIMITS.inputsBytes, 2 ** 27],
  // The compiler recurses this deep, and has the stack for no more.
  nesting: ["count", NATIVE_LIMITS.nesting, NATIVE_LIMITS.nesting],
  steps: ["count", NATIVE_LIMITS.steps],
  elements: ["count", NATIVE_LIMITS.arrayElements],
  nodes: ["count", NATIVE_LIMITS.nodes],
  // The server's own thread writes each report.
  prints: ["count", 100_000],
  time: ["time", 15 * 60_000, LONGEST_MS],
  memory: ["bytes", 8 * 2 ** 30],
  "compile-time": ["time", 120_000, LONGEST_MS],
  "compile-memory": ["bytes", 4 * 2 ** 30],
  queue: ["count", 1000],
  "address-queue": ["count", 500],
  "client-queue": ["count", 20],
  "address-posts": ["count", 1200],
  "client-posts": ["count", 120],
  "address-requests": ["count", 30_000],
  "client-requests": ["count", 1200],
  "address-streams": ["count", 1000],
  // A connection on which nothing moves for this long is closed.
  stall: ["time", 60_000, LONGEST_MS],
  store: ["bytes", 2 ** 30],
  links: ["bytes", 2 ** 30],
  link: ["bytes", 2 ** 21, 2 ** 27],
  // The server's own thread reads each interface of a private run.
  interface: ["bytes", 2 ** 22, 2 ** 27],
  // A runner holds one set of keys, or one request, in one buffer.
  upload: ["bytes", 2 ** 30, 2 ** 31 - 2 ** 20],
  "client-uploads": ["bytes", 2 ** 31],
  "address-uploads": ["bytes", 2 ** 32],
  uploads: ["bytes", 2 ** 33],
  "upload-age": ["time", 24 * 3_600_000, LONGEST_MS],
  rooms: ["count", 200],
  "address-rooms": ["count", 50],
  "client-rooms": ["count", 10],
  "room-capacity": ["count", 1000, 10_000],
  "room-age": ["time", 24 * 3_600_000, LONGEST_MS],
  "room-program": ["bytes", 2 ** 18, 2 ** 25],
  // This is for one address, which a whole class can be behind.
  "room-streams": ["count", 2000],
  answer: ["bytes", 2 ** 24],
} satisfies Record<string, Rule>;

export type LimitName = keyof typeof RULES;
export type ServerLimits = Record<LimitName, number>;

export const LIMIT_NAMES = Object.keys(RULES) as LimitName[];
export const STANDARD_LIMITS = Object.fromEntries(LIMIT_NAMES.map((name) => [name, RULES[name][1]])) as ServerLimits;

export function limitText(limits: ServerLimits, name: LimitName): string {
  const formats = { count: (count: number) => count.toLocaleString("en-US"), bytes: formatBytes, time: formatMs };
  return formats[RULES[name][0]](limits[name]);
}

/** Throws a message for the operator. */
export function withLimit(limits: ServerLimits, setting: string): ServerLimits {
  const [given, text = ""] = setting.toLowerCase().split(/=(.*)/s);
  const name = LIMIT_NAMES.find((each) => each === given.trim());
  if (!name) throw new Error(`There is no such limit. The limits are ${LIMIT_NAMES.join(", ")}.`);
  const [kind, , most = Number.MAX_SAFE_INTEGER]: Rule = RULES[name];
  const [, amount, unit] = /^\s*(\d+(?:\.\d+)?)\s*([a-z]*)\s*$/.exec(text) ?? [];
  const value = Math.floor(Number(amount) * (UNITS[kind] as Record<string, number>)[unit]);
  if (!(value >= 1)) throw new Error(`Write ${name} as in ${name}=${EXAMPLES[kind]}.`);
  if (value > most) throw new Error(`${name} is at most ${limitText({ ...limits, [name]: most }, name)}.`);
  return { ...limits, [name]: value };
}

export function compilerLimits(limits: ServerLimits): Limits {
  const { source, inputs, nesting, steps, elements, nodes, prints, memory } = limits;
  return {
    sourceBytes: source,
    inputsBytes: inputs,
    nesting,
    steps,
    arrayElements: elements,
    nodes,
    printedValues: prints,
    memoryBytes: memory,
  };
}
